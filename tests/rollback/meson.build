rink_dep = declare_dependency(
  link_with: static_library(
    'rink',
    files('rink.c'),
    include_directories: private_includes,
    dependencies: [check_dep, retick_dep],
  ),
)

foreach name : ['timeline', 'ledger', 'view']
  suites += {'name': name, 'sources': files(name + '.c'), 'dependencies': rink_dep}
endforeach
suites += {'name': 'reuse', 'sources': files('reuse.c', 'chaos.c'), 'dependencies': rink_dep}
