core_sources += files(
  'contents.c',
  'draft.c',
  'fill.c',
  'lines.c',
  'load.c',
  'parse.c',
  'parse_bodies.c',
  'parse_geometry.c',
  'parse_joints.c',
  'place.c',
  'values.c',
  'words.c',
)
