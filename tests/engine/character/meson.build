suites += {'name': 'character', 'sources': files('test_character.c')}
suites += {'name': 'character-hardship', 'sources': files('test_hardship.c')}
