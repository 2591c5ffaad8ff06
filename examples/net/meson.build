test(
  'example-own-transport',
  executable('own_transport', 'own_transport.c', dependencies: retick_net_dep),
)

if retick_enet_dep.found() and retick_secure_dep.found()
  duel = executable('duel', 'duel.c', dependencies: [retick_enet_dep, retick_secure_dep])
  if not meson.is_cross_build()
    test('example-duel', find_program('duel.sh'), args: duel, timeout: 90)
  endif
endif
