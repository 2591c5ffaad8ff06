command_sources += files('command.c')

rendezvous_deps = [cjson_dep, options_dep]
build_rendezvous = host_machine.system() != 'windows'
foreach name, version : {'libwebsockets': '>=4.1', 'libuv': '>=1', 'openssl': '>=3', 'glib-2.0': '>=2.68'}
  # Meson's other way of finding OpenSSL fails outright where there is none.
  library_dep = dependency(
    name,
    version: version,
    method: 'pkg-config',
    required: false,
    include_type: 'system',
  )
  rendezvous_deps += library_dep
  build_rendezvous = build_rendezvous and library_dep.found()
endforeach
if not build_rendezvous
  command_sources += files('no_server.c')
  subdir_done()
endif

rendezvous_dep = declare_dependency(
  link_with: static_library(
    'rendezvous',
    files('ice_servers.c', 'names.c', 'origins.c', 'server.c', 'switchboard.c', 'visitors.c'),
    dependencies: rendezvous_deps,
  ),
  dependencies: rendezvous_deps,
)
command_dependencies += rendezvous_dep
install_data('turnserver.conf', install_dir: get_option('datadir') / 'retick')
