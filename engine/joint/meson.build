core_sources += files(
  'block.c',
  'frame.c',
  'joint.c',
  'measure.c',
  'motor.c',
  'record.c',
  'rows.c',
  'solver.c',
)
