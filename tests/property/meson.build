random_calls_dep = declare_dependency(
  link_with: static_library(
    'test-calls',
    files('calls.c', 'dice.c', 'ragdolls.c', 'readings.c', 'rules.c'),
    include_directories: private_includes,
    dependencies: retick_dep,
  ),
  dependencies: geometry_dep,
)

foreach name : ['allocation', 'limits', 'lives']
  suites += {'name': name, 'sources': files(name + '.c'), 'dependencies': random_calls_dep}
endforeach
