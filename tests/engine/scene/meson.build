suites += {'name': 'scene', 'sources': files('scene.c', 'text.c')}
fuzzers += {
  'name': 'scene',
  'sources': files('fuzz.c'),
  'corpus': 'tests/engine/scene/corpus',
  'dependencies': match_dep,
}
