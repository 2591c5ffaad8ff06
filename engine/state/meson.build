core_sources += files('compound.c', 'describe.c', 'history.c', 'placement.c', 'store.c')
