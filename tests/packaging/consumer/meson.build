project('consumer', 'c')

executable('consumer', 'main.c', dependencies: dependency('retick', fallback: 'retick'))
executable(
  'transports',
  'transports.c',
  dependencies: [dependency('retick-enet'), dependency('retick-secure'), dependency('retick-webrtc')],
)
