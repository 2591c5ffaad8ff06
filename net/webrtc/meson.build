webrtc_deps = []
webrtc_missing = []
foreach library : [
  ['nice', '>=0.1.19'],
  ['gio-2.0', '>=2.66'],
  ['usrsctp', '>=0.9.5'],
  ['openssl', '>=3'],
  ['libwebsockets', '>=4.1'],
  ['libcjson', '>=1.7.13'],
]
  found = dependency(
    library[0],
    version: library[1],
    required: get_option('webrtc'),
    method: 'pkg-config',
    include_type: 'system',
  )
  webrtc_deps += found
  webrtc_missing += found.found() ? [] : library[0]
endforeach

if webrtc_missing.length() > 0
  retick_webrtc_dep = dependency('', required: false)
  message('Building without @0@: there is no WebRTC (option "webrtc")'.format(', '.join(webrtc_missing)))
  subdir_done()
endif

retick_webrtc_lib = static_library(
  'retick-webrtc',
  files(
    'bundler.c',
    'call.c',
    'callee.c',
    'caller.c',
    'dtls.c',
    'endpoint.c',
    'ice.c',
    'invitation.c',
    'keys.c',
    'notice.c',
    'peer.c',
    'redial.c',
    'rendezvous.c',
    'sctp.c',
    'sdp.c',
    'signals.c',
    'text.c',
    'transport.c',
    'url.c',
    'websocket.c',
  ),
  include_directories: net_includes,
  dependencies: [retick_net_dep, webrtc_deps],
)
retick_webrtc_dep = declare_dependency(link_with: retick_webrtc_lib, dependencies: retick_net_dep)
