check_dep = dependency('check', required: get_option('tests'))
if not check_dep.found()
  subdir_done()
endif

check_main_dep = declare_dependency(
  link_with: static_library('check-main', 'support/main.c', dependencies: [check_dep, retick_dep]),
  include_directories: private_includes,
  dependencies: [check_dep, retick_dep, math_dep],
)
test_environment = {'RETICK_SOURCE_DIR': meson.project_source_root()}

# Each folder adds {'name', 'sources'} and, where it needs them, 'dependencies'.
suites = []
subdir('fixed')
subdir('engine')
subdir('rollback')
subdir('net')
subdir('match')
subdir('demo')
subdir('tools')
subdir('golden')

foreach suite : suites
  program = executable(
    'test-' + suite['name'],
    suite['sources'],
    dependencies: [check_main_dep, suite.get('dependencies', [])],
  )
  test(suite['name'], program, env: test_environment, timeout: 900)
endforeach
