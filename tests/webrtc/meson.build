if not retick_webrtc_dep.found() or not build_rendezvous or meson.is_cross_build()
  subdir_done()
endif

meeting_dep = declare_dependency(
  link_with: static_library(
    'webrtc-meeting',
    files('meeting.c'),
    dependencies: [check_main_dep, retick_webrtc_dep, webrtc_deps],
  ),
  dependencies: [check_main_dep, retick_webrtc_dep, webrtc_deps],
)
foreach name : ['channels']
  test(
    'webrtc-' + name,
    executable('test-webrtc-' + name, name + '.c', dependencies: meeting_dep),
    env: test_environment + {'RETICK_COMMAND': retick_command.full_path()},
    depends: retick_command,
    timeout: 900,
  )
endforeach
