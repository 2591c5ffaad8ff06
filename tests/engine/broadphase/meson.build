suites += {'name': 'tree', 'sources': files('tree_test.c')}
