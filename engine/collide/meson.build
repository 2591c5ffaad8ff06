core_sources += files(
  'box.c',
  'cast.c',
  'clip.c',
  'collide.c',
  'pair.c',
  'ray.c',
  'round.c',
  'sweep.c',
  'turning.c',
)
