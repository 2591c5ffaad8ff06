suites += {'name': 'tree', 'sources': files('test_tree.c')}
