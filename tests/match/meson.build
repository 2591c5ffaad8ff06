suites += {'name': 'match', 'sources': files('match.c'), 'dependencies': match_dep}
