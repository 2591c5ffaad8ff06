if not retick_webrtc_dep.found()
  subdir_done()
endif

foreach name : ['text', 'packets']
  fuzzers += {
    'name': 'webrtc-' + name,
    'sources': files('fuzz_@0@.c'.format(name)),
    'corpus': 'tests/webrtc/corpus' / name,
    'dependencies': [retick_webrtc_dep, webrtc_deps],
  }
endforeach

# wire.c stands in for functions of the C library.
if (
  not build_rendezvous
  or meson.is_cross_build()
  or host_machine.system() != 'linux'
  or cc.sizeof('long') != 8
)
  subdir_done()
endif

meeting_deps = [check_main_dep, retick_webrtc_dep, webrtc_deps]
meeting_dep = declare_dependency(
  link_with: static_library(
    'webrtc-meeting',
    files('../net/yard.c', 'meeting.c', 'mock.c', 'wire.c'),
    scratch_folder,
    dependencies: meeting_deps,
  ),
  dependencies: meeting_deps,
)

names = ['channels', 'failures', 'migration', 'trust']
names += find_program('openssl', required: false).found() ? ['tls'] : []
names += retick_enet_dep.found() and retick_secure_dep.found() ? ['loss'] : []
foreach name : names
  test(
    'webrtc-' + name,
    executable(
      'test-webrtc-' + name,
      name + '.c',
      dependencies: [meeting_dep, name == 'loss' ? [retick_enet_dep, retick_secure_dep] : []],
    ),
    env: test_environment + {'RETICK_COMMAND': retick_command.full_path()},
    depends: retick_command,
    timeout: 900,
  )
endforeach

# These need coturn and Node.js, so `./dev webrtc` runs them.
executable('test-webrtc-outsiders', 'outsiders.c', dependencies: meeting_dep)
