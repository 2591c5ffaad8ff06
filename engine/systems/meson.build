core_sources += files(
  'character.c',
  'character_record.c',
  'character_steer.c',
  'ground_probe.c',
  'sensor_record.c',
  'sensor_tracker.c',
  'sensors.c',
  'surroundings.c',
  'systems.c',
  'traction.c',
  'trajectory.c',
)
