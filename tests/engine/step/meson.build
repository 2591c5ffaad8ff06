suites += {'name': 'laws', 'sources': [files('test_laws.c'), lab]}
suites += {'name': 'events', 'sources': [files('test_events.c'), lab]}
suites += {'name': 'crowds', 'sources': [files('test_crowds.c'), lab]}
suites += {'name': 'neighbours', 'sources': files('test_neighbours.c')}
suites += {
  'name': 'threads',
  'sources': [files('test_threads.c'), lab],
  'dependencies': retick_threads_dep,
}
suites += {
  'name': 'thread-helpers',
  'sources': files('test_helpers.c'),
  'dependencies': retick_threads_dep,
}
suites += {'name': 'profiler', 'sources': [files('test_profiler.c'), lab]}
suites += {'name': 'struck', 'sources': [files('test_struck.c'), sweep]}
