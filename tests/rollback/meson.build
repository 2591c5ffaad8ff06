games_dep = declare_dependency(
  link_with: static_library(
    'test-games',
    files('chaos.c', 'rink.c'),
    include_directories: private_includes,
    dependencies: [check_dep, retick_dep],
  ),
  dependencies: geometry_dep,
)

foreach name : [
  'causes',
  'desync',
  'ledger',
  'memory',
  'replay',
  'reuse',
  'samples',
  'timeline',
  'view',
]
  suites += {'name': 'rollback-' + name, 'sources': files(name + '.c'), 'dependencies': games_dep}
endforeach

suites += {
  'name': 'rollback-geometry',
  'sources': files('geometry.c'),
  'dependencies': geometry_dep,
}

if host_machine.system() != 'windows'
  suites += {
    'name': 'rollback-files',
    'sources': [files('files.c'), scratch_folder],
    'dependencies': games_dep,
  }
endif

fuzzers += {
  'name': 'recording',
  'sources': files('fuzz_recording.c'),
  'corpus': 'tests/rollback/samples',
}
