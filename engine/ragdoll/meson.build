core_sources += files('create.c', 'humanoid.c', 'move.c', 'posture.c', 'skeleton.c')
