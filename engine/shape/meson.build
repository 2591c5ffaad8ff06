core_sources += files(
  'baked.c',
  'baked_file.c',
  'baked_set.c',
  'box.c',
  'capsule.c',
  'points_float.c',
  'shape.c',
  'sphere.c',
  'triangle.c',
)
