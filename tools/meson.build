# Where these programs are not built, every test that names one is left out.
retick_command = disabler()
udp_peer = disabler()
build_rendezvous = false
if not get_option('tools')
  subdir_done()
endif

if is_disabler(options_dep) or not cjson_dep.found() or not utf8proc_dep.found()
  subdir_done()
endif

cli_dep = declare_dependency(
  link_with: static_library(
    'cli',
    files(
      'cli/clock.c',
      'cli/files.c',
      'cli/platform.c',
      'cli/report.c',
      'cli/stage.c',
      'trial.c',
    ),
    dependencies: [match_dep, cjson_dep, utf8proc_dep],
  ),
  dependencies: [match_dep, options_dep, text_dep, retick_threads_dep],
)

command_sources = files(
  'bench.c',
  'diff.c',
  'import.c',
  'junit.c',
  'main.c',
  'replay.c',
  'run.c',
  'same_scene.c',
  'verify.c',
)
command_dependencies = [cli_dep, importer_dep, math_dep]
command_arguments = []
subdir('net')
subdir('rendezvous')

retick_command = executable(
  'retick',
  command_sources,
  c_args: command_arguments,
  dependencies: command_dependencies,
  install: true,
)
install_man('retick.1')

# The comparison forks, and reads the processor time of a thread.
if host_machine.system() != 'windows' and cc.has_function('wait4')
  subdir('compare')
  compare_command = executable(
    'retick-compare',
    compare_sources,
    c_args: compare_arguments,
    link_with: peer_libraries,
    link_depends: [generated_scenes, sized_scenes],
    dependencies: [cli_dep, math_dep],
  )
endif
