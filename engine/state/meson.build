core_sources += files('history.c', 'id_map.c', 'memory.c', 'pool.c', 'sort.c', 'store.c')
