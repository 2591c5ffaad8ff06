core_sources += files('create.c', 'drive.c', 'humanoid.c', 'move.c', 'posture.c', 'skeleton.c')
