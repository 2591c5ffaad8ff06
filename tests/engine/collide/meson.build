suites += {'name': 'manifold', 'sources': files('reference.c', 'test_manifold.c')}
suites += {'name': 'cast', 'sources': files('reference.c', 'test_cast.c')}
