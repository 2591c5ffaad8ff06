suites += {'name': 'shape', 'sources': files('../collide/reference.c', 'test_shape.c')}
