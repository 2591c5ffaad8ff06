if not get_option('examples')
  subdir_done()
endif

hello_example = executable('hello', 'hello.c', dependencies: retick_dep)
test('example-hello', hello_example)

subdir('net')
