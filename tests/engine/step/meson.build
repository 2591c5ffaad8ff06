suites += {'name': 'laws', 'sources': [files('test_laws.c'), lab]}
suites += {'name': 'events', 'sources': [files('test_events.c'), lab]}
