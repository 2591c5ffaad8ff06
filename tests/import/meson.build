if build_importer and not is_disabler(retick_command) and not meson.is_cross_build()
  scene_probe = executable('scene-probe', 'probe.c', dependencies: [retick_dep, cjson_dep])
  foreach name : ['obj', 'gltf', 'physics', 'terrain', 'files', 'real_levels', 'blender']
    test(
      'import-' + name.replace('_', '-'),
      find_program('test_@0@.py'.format(name)),
      args: [retick_command, scene_probe],
      env: {'PYTHONDONTWRITEBYTECODE': '1'},
      timeout: 900,
    )
  endforeach
endif
