core_sources += files(
  'digest.c',
  'envelope.c',
  'fields.c',
  'fields_check.c',
  'fields_differ.c',
)
