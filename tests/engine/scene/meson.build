suites += {'name': 'scene', 'sources': files('scene.c', 'text.c')}
if host_machine.system() != 'windows'
  suites += {
    'name': 'scene-geometry',
    'sources': [files('geometry.c'), scratch_folder],
    'dependencies': geometry_dep,
  }
endif
fuzzers += {
  'name': 'scene',
  'sources': files('fuzz.c'),
  'corpus': 'tests/engine/scene/corpus',
  'dependencies': match_dep,
}
