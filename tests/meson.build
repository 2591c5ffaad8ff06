check_dep = dependency('check', required: get_option('tests'))
if not check_dep.found()
  subdir_done()
endif

check_main_dep = declare_dependency(
  link_with: static_library(
    'check-main',
    files('support/main.c', 'support/meter.c'),
    include_directories: private_includes,
    dependencies: [check_dep, retick_dep],
  ),
  include_directories: private_includes,
  dependencies: [check_dep, retick_dep, math_dep],
)
geometry_dep = declare_dependency(
  link_with: static_library(
    'test-geometry',
    files('support/geometry.c'),
    include_directories: private_includes,
    dependencies: retick_dep,
  ),
)
scratch_folder = files('support/folder.c')
test_environment = {'RETICK_SOURCE_DIR': meson.project_source_root()}

# Each folder adds {'name', 'sources'} and, where it needs them, 'dependencies'.
suites = []
# The same, and a 'corpus': a folder of inputs, named from the root of the source tree. A 'sower'
# is a program, with its first arguments, that writes more of them.
fuzzers = []
subdir('fixed')
subdir('engine')
subdir('property')
subdir('rollback')
subdir('net')
subdir('match')
subdir('compatibility')
subdir('demo')
subdir('tools')
subdir('rendezvous')
subdir('webrtc')
subdir('import')
subdir('golden')

foreach suite : suites
  program = executable(
    'test-' + suite['name'],
    suite['sources'],
    dependencies: [check_main_dep, suite.get('dependencies', [])],
  )
  test(suite['name'], program, env: test_environment, timeout: 900)
endforeach

# Without libFuzzer, each fuzzer is a test that plays its corpus once.
fuzz_programs = []
foreach fuzzer : fuzzers
  program = executable(
    'fuzz-' + fuzzer['name'],
    fuzzer['sources'],
    get_option('fuzz') ? [] : 'support/fuzz_main.c',
    include_directories: private_includes,
    dependencies: [retick_dep, fuzzer.get('dependencies', [])],
    link_args: get_option('fuzz') ? '-fsanitize=fuzzer' : [],
  )
  sower = fuzzer.get('sower', [])
  fuzz_programs += [program, sower.get(0, [])]
  test(
    'fuzz-' + fuzzer['name'],
    find_program('support/play_corpus.py'),
    args: [program, meson.project_source_root() / fuzzer['corpus'], sower],
    env: test_environment,
    suite: 'fuzz',
    timeout: 900,
  )
endforeach
if fuzz_programs.length() > 0
  alias_target('fuzzers', fuzz_programs)
endif
