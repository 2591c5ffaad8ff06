suites += {'name': 'fields', 'sources': files('fields.c')}
suites += {'name': 'records', 'sources': files('records.c')}
suites += {'name': 'snapshot', 'sources': files('snapshot.c', 'sample.c')}
suites += {'name': 'snapshot-damage', 'sources': files('damage.c', 'sample.c')}
suites += {'name': 'snapshot-revision', 'sources': files('revision.c', 'sample.c')}
suites += {'name': 'snapshot-forged-contacts', 'sources': [files('forged_contacts.c'), lab]}
fuzzers += {
  'name': 'snapshot',
  'sources': files('fuzz_snapshot.c'),
  'corpus': 'tests/engine/snapshot/corpus',
}
