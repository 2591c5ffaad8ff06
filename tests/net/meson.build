foreach name : ['wire', 'simnet']
  suites += {'name': 'net-' + name, 'sources': files(name + '.c'), 'dependencies': retick_net_dep}
endforeach

rig_dep = declare_dependency(
  link_with: static_library(
    'net-rig',
    files('park.c', 'rig.c', 'tap.c', 'yard.c'),
    dependencies: [check_main_dep, match_dep, retick_net_dep],
  ),
  dependencies: [match_dep, retick_net_dep],
)
foreach name : [
  'play',
  'roster',
  'admission',
  'scale',
  'borrowing',
  'nonsense',
  'state',
  'schema',
  'events',
  'secrets',
  'audit',
  'corners', 'joints',
  'chance',
  'soak',
]
  suites += {'name': 'net-' + name, 'sources': files(name + '.c'), 'dependencies': rig_dep}
endforeach

suites += {
  'name': 'net-instant-replay',
  'sources': files('instant_replay.c'),
  'dependencies': rig_dep,
}

suites += {
  'name': 'net-geometry',
  'sources': files('geometry.c'),
  'dependencies': [rig_dep, geometry_dep],
}

foreach name : ['migration', 'migration_sweep']
  suites += {
    'name': 'net-' + name.replace('_', '-'),
    'sources': files(name + '.c', 'party.c'),
    'dependencies': [retick_net_dep, geometry_dep],
  }
endforeach

transport_flags = retick_secure_dep.found() ? ['-DWITH_SECURE'] : []
transport_flags += retick_enet_dep.found() ? ['-DWITH_ENET'] : []
suites += {
  'name': 'net-shortage',
  'sources': files('shortage.c'),
  'dependencies': declare_dependency(
    compile_args: transport_flags,
    dependencies: [retick_net_dep, retick_secure_dep, retick_enet_dep],
  ),
}

if retick_secure_dep.found() and retick_enet_dep.found()
  suites += {
    'name': 'net-redial',
    'sources': files('redial.c', 'yard.c'),
    'dependencies': [retick_secure_dep, retick_enet_dep],
  }
endif

subdir('fuzz')

if retick_secure_dep.found()
  foreach name : ['secure', 'noise']
    suites += {
      'name': 'net-' + name,
      'sources': files(name + '.c'),
      'dependencies': [retick_secure_dep, sodium_dep, retick_threads_dep],
    }
  endforeach
endif

if retick_enet_dep.found()
  suites += {
    'name': 'net-enet',
    'sources': files('enet.c', 'yard.c'),
    'dependencies': retick_enet_dep,
  }
  suites += {
    'name': 'net-udp-faults',
    'sources': files('udp_faults.c', 'yard.c'),
    'dependencies': [retick_enet_dep, enet_dep],
  }
endif

if get_option('tools') and not meson.is_cross_build()
  command_groups = {'net-inputs-command': 'InputMode', 'net-state-command': 'StateMode'}
  if retick_enet_dep.found() and retick_secure_dep.found()
    command_groups += {'net-udp-commands': 'Udp'}
  endif
  foreach name, group : command_groups
    test(
      name,
      find_program('commands.py'),
      args: [retick_command, generated_scenes[0], group],
      timeout: 3600,
    )
  endforeach
  if retick_enet_dep.found() and host_machine.system() != 'windows'
    test(
      'net-udp-match',
      find_program('udp_match.sh'),
      args: [meson.project_build_root(), meson.project_build_root()],
      depends: udp_peer,
      timeout: 300,
    )
  endif
endif
