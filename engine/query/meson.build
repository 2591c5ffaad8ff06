core_sources += files('draw.c', 'draw_joints.c', 'query.c', 'search.c', 'touching_start.c')
