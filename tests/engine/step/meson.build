suites += {'name': 'laws', 'sources': [files('test_laws.c'), lab]}
suites += {'name': 'events', 'sources': [files('test_events.c'), lab]}
suites += {'name': 'crowds', 'sources': [files('test_crowds.c'), lab]}
suites += {
  'name': 'threads',
  'sources': [files('test_threads.c'), lab],
  'dependencies': retick_threads_dep,
}
suites += {'name': 'pool', 'sources': files('test_pool.c'), 'dependencies': retick_threads_dep}
