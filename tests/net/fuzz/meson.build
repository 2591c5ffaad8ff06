stage_dep = declare_dependency(
  link_with: static_library(
    'net-stage',
    files('ear.c', 'heap.c', 'plot.c', 'script.c', 'stage.c', '../yard.c'),
    include_directories: private_includes,
    dependencies: retick_net_dep,
  ),
  include_directories: private_includes,
  dependencies: [retick_net_dep, geometry_dep],
)
capture = executable('capture', 'capture.c', dependencies: stage_dep)

foreach name : ['host', 'client']
  fuzzers += {
    'name': name,
    'sources': files(name + '.c'),
    'corpus': 'tests/net/fuzz/corpus' / name,
    'dependencies': stage_dep,
    'sower': [capture, name],
  }
endforeach

if retick_secure_dep.found()
  fuzzers += {
    'name': 'secure',
    'sources': files('script.c', 'secure.c'),
    'corpus': 'tests/net/fuzz/corpus/secure',
    'dependencies': [retick_secure_dep, sodium_dep],
  }
endif
