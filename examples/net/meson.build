test(
  'example-own-transport',
  executable('own_transport', 'own_transport.c', dependencies: retick_net_dep),
)

if retick_enet_dep.found() and retick_secure_dep.found()
  duel_example = executable('duel', 'duel.c', dependencies: [retick_enet_dep, retick_secure_dep])
endif
