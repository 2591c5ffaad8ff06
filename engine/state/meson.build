core_sources += files('body_box.c', 'borrow.c', 'compound.c', 'describe.c', 'history.c', 'placement.c', 'store.c')
