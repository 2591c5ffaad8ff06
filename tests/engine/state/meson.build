suites += {'name': 'pool', 'sources': files('test_pool.c')}
