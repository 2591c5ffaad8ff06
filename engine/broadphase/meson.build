core_sources += files('tree.c', 'tree_search.c')
