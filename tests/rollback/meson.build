games_dep = declare_dependency(
  link_with: static_library(
    'test-games',
    files('chaos.c', 'rink.c'),
    include_directories: private_includes,
    dependencies: [check_dep, retick_dep],
  ),
)

foreach name : ['desync', 'ledger', 'memory', 'replay', 'reuse', 'timeline', 'view']
  suites += {'name': 'rollback-' + name, 'sources': files(name + '.c'), 'dependencies': games_dep}
endforeach
