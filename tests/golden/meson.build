# `./dev golden` takes from this program the hash that `./dev package` expects of an installation.
executable('consumer', '../packaging/consumer/main.c', dependencies: retick_dep)

if get_option('tools')
  test(
    'golden',
    find_program('golden.py'),
    args: ['check', retick_command],
    depends: generated_scenes,
    priority: 1,
    timeout: 1800,
  )
endif
