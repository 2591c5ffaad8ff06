# The command line, which the demo shares. Microsoft's is the one C library without getopt_long.
getopt_dep = declare_dependency()
if cc.get_argument_syntax() == 'msvc'
  getopt_dep = cc.find_library('getopt', has_headers: 'getopt.h', required: false, disabler: true)
endif

options_dep = declare_dependency(
  link_with: static_library(
    'options',
    files('failure.c', 'options.c'),
    include_directories: private_includes,
    dependencies: getopt_dep,
    build_by_default: false,
  ),
  include_directories: private_includes,
  dependencies: getopt_dep,
)

invitations_dep = declare_dependency(
  link_with: static_library(
    'invitations',
    'invitations.c',
    retick_webrtc_dep.found() ? [] : 'no_webrtc.c',
    include_directories: private_includes,
    dependencies: [retick_net_dep, retick_webrtc_dep],
    build_by_default: false,
  ),
  dependencies: [retick_net_dep, retick_webrtc_dep],
)

# Text and JSON, for the command and the importer.
cjson_dep = dependency('libcjson', required: false, include_type: 'system')
utf8proc_dep = dependency('libutf8proc', required: false, include_type: 'system')
if utf8proc_dep.found()
  text_dep = declare_dependency(
    link_with: static_library(
      'text',
      'text.c',
      dependencies: [options_dep, utf8proc_dep],
      build_by_default: false,
    ),
  )
endif
