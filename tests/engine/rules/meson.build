suites += {'name': 'contact-rules', 'sources': [files('test_contact_rules.c'), lab]}
