compare_sources = files(
  'baking.c',
  'contender.c',
  'course.c',
  'large_world.c',
  'main.c',
  'measures.c',
  'memory.c',
  'meshes.c',
  'phases.c',
  'stretch.c',
  'table.c',
  'threads.c',
)
compare_arguments = [
  '-DSOURCE_SCENES="@0@"'.format(meson.project_source_root() / 'scenes'),
  '-DGENERATED_SCENES="@0@"'.format(meson.project_build_root() / 'scenes'),
  '-DSIZED_SCENES="@0@"'.format(meson.current_build_dir()),
]
peer_libraries = []

# Their headers are the system's, so that our warnings do not apply to them.
box3d_prefix = get_option('box3d')
if box3d_prefix != ''
  box3d_arguments = ['-isystem', box3d_prefix / 'include', '-DNDEBUG']
  if import('fs').exists(box3d_prefix / 'src' / 'world_snapshot.h')
    box3d_arguments += ['-isystem', box3d_prefix / 'src', '-DBOX3D_SNAPSHOTS']
  else
    message('Box3D will not be rolled back: that needs its private headers in', box3d_prefix / 'src')
  endif
  compare_arguments += '-DCOMPARE_BOX3D'
  peer_libraries += static_library(
    'peer-box3d',
    'box3d.c',
    c_args: box3d_arguments,
    include_directories: private_includes,
    dependencies: cc.find_library('box3d', dirs: [box3d_prefix / 'lib', box3d_prefix / 'lib64']),
  )
endif

# Jolt's headers must see the options that it was built with, which its CMake package holds.
jolt_prefix = get_option('jolt')
if jolt_prefix != ''
  add_languages('cpp', native: false)
  compare_arguments += '-DCOMPARE_JOLT'
  peer_libraries += static_library(
    'peer-jolt',
    'jolt.cpp',
    cpp_args: ['-fno-rtti', '-fno-exceptions', '-DNDEBUG'],
    include_directories: private_includes,
    override_options: 'cpp_std=c++17',
    dependencies: dependency(
      'Jolt',
      method: 'cmake',
      modules: 'Jolt::Jolt',
      cmake_args: '-DCMAKE_PREFIX_PATH=' + jolt_prefix,
      include_type: 'system',
    ),
  )
endif

bullet_dep = dependency('bullet', required: get_option('bullet'), include_type: 'system')
if bullet_dep.found() and add_languages('cpp', native: false, required: get_option('bullet'))
  compare_arguments += '-DCOMPARE_BULLET'
  peer_libraries += static_library(
    'peer-bullet',
    'bullet.cpp',
    include_directories: private_includes,
    override_options: 'cpp_std=c++17',
    dependencies: bullet_dep,
  )
endif

# The scenes that only the benchmark plays.
sized_scenes = []
foreach name : [
  'courts256', 'duel', 'pile250', 'pile3k', 'played_pile', 'pyramid40',
  'hub500', 'hub5k',
  'convex_pile', 'junkyard', 'washer',
  'large_pyramid', 'large_world', 'many_pyramids',
  'rafts25', 'rafts250',
  'cars',
  'rain', 'trees100', 'trees50', 'trees25',
  'hang10', 'hang20', 'hang50', 'swing10', 'swing20', 'swing50',
]
  sized_scenes += custom_target(
    name + '.scene',
    output: name + '.scene',
    command: [scene_generator, name, '@OUTPUT@'],
  )
endforeach

# Their meshes are large, so only `./dev bench` asks for them.
bake_ground = executable('bake-ground', 'bake_ground.c', dependencies: [cli_dep, math_dep])
if meson.can_run_host_binaries()
  grounds = []
  foreach name : ['tile', 'torus', 'waves100', 'waves50', 'waves25']
    grounds += custom_target(
      name + '.baked',
      output: name + '.baked',
      command: [bake_ground, name, '@OUTPUT@'],
    )
  endforeach
  alias_target('grounds', grounds)
endif
