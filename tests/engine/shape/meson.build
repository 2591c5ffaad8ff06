suites += {'name': 'shape', 'sources': files('../collide/convex.c', '../collide/polytope.c', '../collide/reference.c', 'test_shape.c')}

models = files('../collide/reference.c', 'models.c')
suites += {'name': 'mesh-bake', 'sources': [models, files('test_mesh_bake.c')]}
suites += {'name': 'mesh-search', 'sources': [models, files('test_mesh_search.c')]}
