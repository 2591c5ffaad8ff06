suites += {'name': 'query', 'sources': files('../collide/reference.c', 'test_query.c')}
suites += {'name': 'sensors', 'sources': files('test_sensors.c')}
suites += {'name': 'sensor-crossings', 'sources': [lab, files('test_crossings.c')]}
suites += {'name': 'sliding', 'sources': [lab, files('test_sliding.c')]}
suites += {'name': 'draw', 'sources': files('test_draw.c'), 'dependencies': geometry_dep}
suites += {'name': 'draw-joints', 'sources': [files('test_draw_joints.c'), lab]}
