suites += {'name': 'character', 'sources': files('test_character.c')}
suites += {'name': 'character-hardship', 'sources': files('test_hardship.c')}
suites += {'name': 'character-momentum', 'sources': [lab, files('test_momentum.c')]}
suites += {'name': 'character-party', 'sources': [lab, files('test_party.c')]}
