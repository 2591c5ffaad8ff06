suites += {'name': 'shape', 'sources': files('../collide/convex.c', '../collide/polytope.c', '../collide/reference.c', 'test_shape.c')}

models = files('../collide/reference.c', 'models.c')
suites += {'name': 'mesh-bake', 'sources': [models, files('test_mesh_bake.c')]}
suites += {'name': 'mesh-search', 'sources': [models, files('test_mesh_search.c')]}
suites += {'name': 'mesh-parts', 'sources': [models, files('test_mesh_parts.c')]}

hull_helpers = files('../collide/polytope.c', '../collide/reference.c')
suites += {'name': 'hull-baking', 'sources': [hull_helpers, files('test_hull_baking.c')]}
suites += {'name': 'hull-bodies', 'sources': [lab, files('test_hull_bodies.c')]}

qhull_dep = dependency('qhull_r', required: false, include_type: 'system')
if qhull_dep.found()
  suites += {
    'name': 'hull-qhull',
    'sources': [hull_helpers, files('test_hull_qhull.c')],
    'dependencies': qhull_dep,
  }
endif
suites += {'name': 'baked', 'sources': files('test_baked.c'), 'dependencies': geometry_dep}
fuzzers += {
  'name': 'baked',
  'sources': files('fuzz_baked.c'),
  'corpus': 'tests/engine/shape/corpus',
}
