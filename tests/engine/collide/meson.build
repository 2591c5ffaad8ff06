suites += {'name': 'manifold', 'sources': files('reference.c', 'test_manifold.c')}
suites += {'name': 'cast', 'sources': files('reference.c', 'test_cast.c')}
suites += {'name': 'fast', 'sources': files('reference.c', 'stage.c', 'test_fast.c')}
suites += {'name': 'seams', 'sources': files('polytope.c', 'reference.c', 'stage.c', 'test_seams.c')}
suites += {'name': 'hull-pairs', 'sources': files('polytope.c', 'reference.c', 'test_hull_pairs.c')}
suites += {
  'name': 'cylinder-pairs',
  'sources': files('convex.c', 'polytope.c', 'reference.c', 'test_cylinder_pairs.c'),
}
suites += {'name': 'triangles', 'sources': files('polytope.c', 'reference.c', 'test_triangles.c')}
