# What is installed. libretick is all that needs no other library: the core and the match logic of
# net/. The transports that do need one are libraries of their own.
packages = [
  {
    'name': 'retick',
    'description': 'Deterministic fixed-point 3D physics with rollback and netcode',
    'parts': [retick_lib, retick_net_lib],
    'uses': [],
  },
]
left_out_headers = []

if retick_enet_dep.found()
  packages += {
    'name': 'retick-enet',
    'description': 'The UDP transport for Retick',
    'parts': [retick_enet_lib],
    'uses': [enet_dep],
  }
else
  left_out_headers += 'enet.h'
endif

if retick_secure_dep.found()
  packages += {
    'name': 'retick-secure',
    'description': 'The encrypting transport for Retick',
    'parts': [retick_secure_lib],
    'uses': [sodium_dep],
  }
else
  left_out_headers += 'secure.h'
endif

if retick_webrtc_dep.found()
  packages += {
    'name': 'retick-webrtc',
    'description': 'The WebRTC transport for Retick',
    'parts': [retick_webrtc_lib],
    'uses': webrtc_deps,
  }
else
  left_out_headers += 'webrtc.h'
endif

pkgconfig = import('pkgconfig')
core_links = ['-llibfixmath', build_shared ? [] : retick_threads_dep]
shared_libraries = []

foreach package : packages
  is_core = package['name'] == 'retick'
  objects = []
  foreach part : package['parts']
    objects += part.extract_all_objects(recursive: true)
  endforeach

  if get_option('default_library') != 'shared'
    static_library(package['name'], objects: objects, install: true)
  endif

  # A transport takes the public functions from libretick, and its own hidden copy of the few
  # private helpers that it calls. They have no state.
  if build_shared
    shared_libraries += shared_library(
      package['name'],
      objects: objects,
      link_with: is_core ? [] : [shared_libraries[0], retick_net_lib, retick_lib],
      link_args: cc.get_supported_link_arguments('-Wl,--exclude-libs,ALL'),
      dependencies: [fixmath_dep, retick_threads_dep, package['uses']],
      version: meson.project_version(),
      soversion: meson.project_version().split('.')[0],
      install: true,
    )
  endif

  pkgconfig.generate(
    name: package['name'],
    description: package['description'],
    libraries: ['-L${libdir}', '-l' + package['name'], is_core ? core_links : []],
    libraries_private: is_core ? retick_threads_dep : [],
    requires: [is_core ? [] : 'retick', build_shared ? [] : package['uses']],
    requires_private: package['uses'],
  )
endforeach

foreach folder : ['fixed', 'engine', 'rollback', 'net']
  install_subdir(
    meson.project_source_root() / folder / 'include' / 'retick',
    install_dir: get_option('includedir'),
    exclude_files: left_out_headers,
  )
endforeach
install_data('../LICENSE', install_dir: get_option('datadir') / 'doc' / 'retick')

cmake_folder = get_option('libdir') / 'cmake' / 'retick'
up_to_prefix = []
foreach step : cmake_folder.split('/')
  up_to_prefix += '..'
endforeach

foreach name : ['retick-config.cmake', 'retick-config-version.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    format: 'cmake@',
    configuration: {
      'VERSION': meson.project_version(),
      'PREFIX': '/'.join(up_to_prefix),
      'INCLUDEDIR': get_option('includedir'),
    },
    install_dir: cmake_folder,
  )
endforeach
