suites += {'name': 'mechanics', 'sources': [files('test_mechanics.c'), lab]}
suites += {'name': 'stacks', 'sources': [files('test_stacks.c'), lab]}
