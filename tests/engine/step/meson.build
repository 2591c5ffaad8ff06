suites += {'name': 'laws', 'sources': [files('test_laws.c'), lab], 'dependencies': retick_threads_dep}
suites += {'name': 'events', 'sources': [files('test_events.c'), lab]}
