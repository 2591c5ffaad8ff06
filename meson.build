project(
  'retick',
  'c',
  version: '1.1.0',
  license: 'MIT',
  meson_version: '>=1.0',
  default_options: [
    'c_std=c17',
    'optimization=2',
    'debug=true',
    'warning_level=2',
    'default_library=both',
  ],
)

cc = meson.get_compiler('c')
add_project_arguments(
  cc.get_supported_arguments('-Wconversion', '-Wshadow', '-Wvla', '-fvisibility=hidden'),
  language: 'c',
)
# clang 14 and 15 can move a SIMD128 load past a store: see docs/determinism.md.
if host_machine.cpu_family() == 'wasm32' and cc.get_define('__clang_major__').version_compare('<16')
  add_project_arguments(
    ['-fno-slp-vectorize', '-fno-vectorize', '-DRTK_NOT_VECTORIZED'],
    language: 'c',
  )
endif
if cc.get_argument_syntax() == 'msvc'
  add_project_arguments('-D_CRT_SECURE_NO_WARNINGS', language: 'c')
endif

# Each folder makes a static library. packaging/ links the shared ones from the same objects.
build_shared = get_option('default_library') != 'static' and not meson.is_subproject()
if build_shared and host_machine.system() == 'windows'
  add_project_arguments('-DRTK_BUILDING_SHARED', language: 'c')
endif

subdir('packaging/required')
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
)
retick_dep = declare_dependency(
  link_with: retick_lib,
  include_directories: public_includes,
  dependencies: fixmath_dep,
)

subdir('net')

# Another Meson project gets the static libraries, and nothing else is built or installed.
if meson.is_subproject()
  meson.override_dependency('retick', retick_net_dep)
  meson.override_dependency('retick-enet', retick_enet_dep)
  meson.override_dependency('retick-secure', retick_secure_dep)
  meson.override_dependency('retick-webrtc', retick_webrtc_dep)
  subdir_done()
endif

subdir('packaging')
subdir('scenes')
subdir('match')
subdir('tools/cli')
subdir('tools/import')
subdir('demo')
subdir('tools')
subdir('bindings/web')
subdir('examples')
subdir('tests')

# Each optional part: its option, whether it is built, and the Debian packages that it needs.
foreach part : [
  ['enet', retick_enet_dep.found(), 'libenet-dev'],
  ['sodium', retick_secure_dep.found(), 'libsodium-dev'],
  [
    'webrtc',
    retick_webrtc_dep.found(),
    'libnice-dev, libusrsctp-dev, libssl-dev, libwebsockets-dev and libcjson-dev',
  ],
  [
    'demo',
    build_demo,
    'enet, sodium, libsdl2-dev, libepoxy-dev, libcglm-dev, libfreetype-dev and libpng-dev',
  ],
  ['tools', not is_disabler(retick_command), 'libcjson-dev and libutf8proc-dev'],
  [
    'importer',
    build_importer,
    'libtinygltf-dev, libtinyobjloader-dev, libpng-dev, libcjson-dev, libutf8proc-dev and g++',
  ],
  ['tests', check_dep.found(), 'check'],
  [
    'bullet',
    '-DCOMPARE_BULLET' in get_variable('compare_arguments', []),
    'tools, libbullet-dev and g++',
  ],
]
  unwanted = part[0] == 'tools' ? not get_option('tools') : get_option(part[0]).disabled()
  off = unwanted ? 'off' : 'off, as it needs ' + part[2]
  summary(part[0], part[1] ? 'on' : off, section: 'Optional parts')
endforeach
