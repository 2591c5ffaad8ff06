core_sources += files('character.c', 'steer.c', 'terrain.c')
