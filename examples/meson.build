if not get_option('examples')
  subdir_done()
endif

hello_example = executable('hello', 'hello.c', dependencies: retick_dep)
test('example-hello', hello_example)

test('example-rollback', executable('rollback', 'rollback.c', dependencies: retick_dep))
test('example-vehicle', executable('vehicle', 'vehicle.c', dependencies: retick_dep))

example_check_dep = dependency('check', required: get_option('tests'))
if example_check_dep.found()
  determinism_example = executable(
    'determinism',
    'determinism.c',
    dependencies: [retick_dep, example_check_dep],
  )
  test('example-determinism', determinism_example)
  shell = find_program('sh', required: false)
  if shell.found() and not meson.is_cross_build()
    # The first run writes a trace, and the second compares itself with it.
    twice = 'rm -f example.trace && "$0" example.trace && "$0" example.trace'
    test('example-trace', shell, args: ['-c', twice, determinism_example])
  endif
endif

subdir('net')
