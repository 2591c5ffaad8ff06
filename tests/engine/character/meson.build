suites += {'name': 'character', 'sources': files('test_character.c')}
