suites += {
  'name': 'compatibility',
  'sources': [files('inventory.c', 'test_stored.c'), lab],
  'dependencies': match_dep,
}
