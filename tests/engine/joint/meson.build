joint_rig_dep = declare_dependency(
  link_with: static_library('joint-rig', 'rig.c', dependencies: check_main_dep),
)
foreach topic : [
  'assembly',
  'calls',
  'changes',
  'drives',
  'extremes',
  'nets',
  'physics',
  'random',
  'stiffness',
  'touch',
]
  suites += {
    'name': 'joint-' + topic,
    'sources': files(topic + '.c'),
    'dependencies': joint_rig_dep,
  }
endforeach
