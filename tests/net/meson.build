foreach name : ['wire', 'simnet']
  suites += {'name': 'net-' + name, 'sources': files(name + '.c'), 'dependencies': retick_net_dep}
endforeach

rig_dep = declare_dependency(
  link_with: static_library(
    'net-rig',
    files('rig.c', 'yard.c'),
    dependencies: [check_main_dep, match_dep, retick_net_dep],
  ),
  dependencies: [match_dep, retick_net_dep],
)
foreach name : ['play']
  suites += {'name': 'net-' + name, 'sources': files(name + '.c'), 'dependencies': rig_dep}
endforeach

if retick_secure_dep.found()
  suites += {'name': 'net-secure', 'sources': files('secure.c'), 'dependencies': retick_secure_dep}
endif
