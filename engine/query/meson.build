core_sources += files(
  'draw.c',
  'query.c',
  'search.c',
  'sensor_record.c',
  'sensors.c',
)
