core_sources += files(
  'frame.c',
  'joint.c',
  'measure.c',
  'motor.c',
  'record.c',
  'result.c',
)
