suites += {'name': 'bodies', 'sources': [files('test_bodies.c'), lab]}
