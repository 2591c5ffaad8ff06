if get_option('tools') and not meson.is_cross_build()
  test('command', find_program('commands.py'), args: retick_command, timeout: 900)
  if host_machine.system() != 'windows'
    test('command-files', find_program('files.py'), args: retick_command, timeout: 900)
  endif
  if is_variable('compare_command')
    test(
      'compare',
      find_program('compare.py'),
      args: compare_command,
      depends: bake_ground,
      timeout: 900,
    )
  endif
endif
