core_sources += files('history.c', 'store.c')
