core_sources += files('describe.c', 'history.c', 'store.c')
