core_sources += files('block.c', 'frame.c', 'rows.c', 'solver.c')
