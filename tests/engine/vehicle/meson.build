suites += {'name': 'vehicles', 'sources': [files('test_vehicles.c'), lab]}
suites += {'name': 'suspension', 'sources': [files('test_suspension.c'), lab]}
