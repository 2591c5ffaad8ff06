command_sources += files('accounts.c', 'allow_list.c', 'common.c', 'host.c', 'host_log.c', 'join.c')
command_sources += files('netsim.c', 'own_error.c')
command_dependencies += [retick_net_dep, retick_enet_dep, retick_secure_dep, invitations_dep]
command_arguments += '-DRETICK_NET_COMMANDS'
command_sources += retick_enet_dep.found() ? files('socket.c', 'ticket_file.c') : files('no_socket.c')
if retick_secure_dep.found()
  command_arguments += '-DRETICK_WITH_SODIUM'
endif

# Built here because it must also build where Check is missing, such as under a cross compiler.
if retick_enet_dep.found()
  udp_peer = executable(
    'udp-peer',
    files('../../tests/net/udp_peer.c', '../../tests/net/yard.c'),
    include_directories: private_includes,
    dependencies: retick_enet_dep,
  )
endif
