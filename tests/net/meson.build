foreach name : ['wire', 'simnet']
  suites += {'name': 'net-' + name, 'sources': files(name + '.c'), 'dependencies': retick_net_dep}
endforeach

if retick_secure_dep.found()
  suites += {'name': 'net-secure', 'sources': files('secure.c'), 'dependencies': retick_secure_dep}
endif
