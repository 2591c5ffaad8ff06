suites += {'name': 'fields', 'sources': files('fields.c')}
