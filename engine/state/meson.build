core_sources += files('history.c', 'id_map.c', 'memory.c', 'pool.c', 'shortlist.c', 'sort.c', 'store.c')
