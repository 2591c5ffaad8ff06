core_sources += files(
  'blast.c',
  'draw.c',
  'draw_joints.c',
  'query.c',
  'search.c',
  'touching_start.c',
)
