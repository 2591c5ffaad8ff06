core_sources += files(
  'box.c',
  'cast.c',
  'clip.c',
  'collide.c',
  'ray.c',
  'round.c',
  'solid.c',
  'sweep.c',
  'turning.c',
)
