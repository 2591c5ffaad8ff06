if not get_option('examples')
  subdir_done()
endif

hello_example = executable('hello', 'hello.c', dependencies: retick_dep)
test('example-hello', hello_example)

test('example-rollback', executable('rollback', 'rollback.c', dependencies: retick_dep))
test('example-vehicle', executable('vehicle', 'vehicle.c', dependencies: retick_dep))

example_check_dep = dependency('check', required: false)
if example_check_dep.found()
  determinism_example = executable(
    'determinism',
    'determinism.c',
    dependencies: [retick_dep, example_check_dep],
  )
  test('example-determinism', determinism_example)
endif

subdir('net')
