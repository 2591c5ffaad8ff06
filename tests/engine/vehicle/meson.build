suites += {'name': 'vehicles', 'sources': [files('test_vehicles.c'), lab]}
