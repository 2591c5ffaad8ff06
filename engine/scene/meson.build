core_sources += files(
  'contents.c',
  'draft.c',
  'fill.c',
  'lines.c',
  'load.c',
  'parse.c',
  'place.c',
  'values.c',
  'words.c',
)
