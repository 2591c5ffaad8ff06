core_sources += files('draw.c', 'query.c', 'search.c', 'touching_start.c')
