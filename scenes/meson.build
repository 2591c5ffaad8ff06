scene_dir = get_option('datadir') / 'retick' / 'scenes'
install_subdir(
  '.',
  install_dir: scene_dir,
  strip_directory: true,
  exclude_files: ['generate.py', 'meson.build'],
)

# These are large or regular, so they are made in the build directory.
scene_generator = find_program('generate.py')
generated_scenes = []
foreach name : ['city', 'pile10k', 'joint_grid', 'ragdolls']
  generated_scenes += custom_target(
    name + '.scene',
    output: name + '.scene',
    command: [scene_generator, name, '@OUTPUT@'],
    build_by_default: true,
    install: true,
    install_dir: scene_dir,
  )
endforeach
