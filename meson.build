project(
  'retick',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0',
  default_options: [
    'c_std=c17',
    'optimization=2',
    'debug=true',
    'warning_level=2',
    'default_library=static',
  ],
)

cc = meson.get_compiler('c')
add_project_arguments(
  cc.get_supported_arguments('-Wconversion', '-Wshadow', '-Wvla', '-fvisibility=hidden'),
  language: 'c',
)
if cc.get_argument_syntax() == 'msvc'
  add_project_arguments('-D_CRT_SECURE_NO_WARNINGS', language: 'c')
endif

# The static libraries are always built. Each shared one is linked from the same objects.
build_shared = get_option('default_library') != 'static'
if build_shared
  add_project_arguments('-DRTK_BUILDING_SHARED', language: 'c')
endif

subdir('packaging/required')
math_dep = cc.find_library('libfixmath')
xxhash_dep = dependency('libxxhash').partial_dependency(compile_args: true, includes: true)
math_dep = cc.find_library('m', required: false)

public_includes = include_directories(
  'fixed/include',
  'engine/include',
  'rollback/include',
  'net/include',
)
# Private headers are named from the root, as in "engine/world.h".
private_includes = include_directories('.')

core_sources = []
core_objects = []
subdir('fixed')
subdir('engine')
subdir('rollback')

retick_lib = static_library(
  'retick',
  core_sources,
  link_whole: core_objects,
  include_directories: [public_includes, private_includes],
  dependencies: [fixmath_dep, xxhash_dep],
  install: true,
)
retick_dep = declare_dependency(
  link_with: retick_lib,
  include_directories: public_includes,
  dependencies: fixmath_dep,
)

subdir('net')
subdir('match')
subdir('demo')
subdir('tools')
subdir('examples')
subdir('tests')
