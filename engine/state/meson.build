core_sources += files('describe.c', 'history.c', 'placement.c', 'store.c')
