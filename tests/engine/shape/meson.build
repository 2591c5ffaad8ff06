suites += {'name': 'shape', 'sources': files('../collide/convex.c', '../collide/polytope.c', '../collide/reference.c', 'test_shape.c')}
