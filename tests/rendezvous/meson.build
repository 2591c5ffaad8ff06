if not build_rendezvous
  subdir_done()
endif

fuzzers += {
  'name': 'rendezvous',
  'sources': files('fuzz.c'),
  'corpus': 'tests/rendezvous/corpus',
  'dependencies': rendezvous_dep,
}
suites += {'name': 'switchboard', 'sources': files('switchboard.c'), 'dependencies': rendezvous_dep}
if not meson.is_cross_build()
  test('rendezvous', find_program('server.py'), args: retick_command, timeout: 900)
  if retick_webrtc_dep.found() and retick_enet_dep.found() and retick_secure_dep.found()
    test('invitations', find_program('invitations.py'), args: retick_command, timeout: 900)
  endif
endif
