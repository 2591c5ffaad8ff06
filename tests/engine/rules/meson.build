suites += {'name': 'contact-rules', 'sources': [files('test_contact_rules.c'), lab]}
suites += {'name': 'rules-on-meshes', 'sources': [files('test_rules_on_meshes.c'), lab]}
