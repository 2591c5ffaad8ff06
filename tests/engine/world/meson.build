suites += {'name': 'bodies', 'sources': [files('test_bodies.c'), lab]}
suites += {'name': 'shortcuts', 'sources': [files('test_shortcuts.c'), lab]}
suites += {'name': 'compounds', 'sources': files('test_compounds.c')}
