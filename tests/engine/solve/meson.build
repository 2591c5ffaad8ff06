suites += {'name': 'mechanics', 'sources': [files('test_mechanics.c'), lab]}
suites += {'name': 'stacks', 'sources': [files('test_stacks.c'), lab]}
suites += {'name': 'impacts', 'sources': [files('test_impacts.c'), sweep]}
suites += {'name': 'rest', 'sources': [files('test_rest.c'), sweep]}
suites += {'name': 'conservation', 'sources': [files('test_conservation.c'), lab]}
suites += {'name': 'cylinders', 'sources': [sweep, files('test_cylinders.c')]}
suites += {'name': 'toppling', 'sources': [files('test_toppling.c'), lab]}
