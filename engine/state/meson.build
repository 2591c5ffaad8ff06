core_sources += files('borrow.c', 'compound.c', 'describe.c', 'history.c', 'placement.c', 'store.c')
