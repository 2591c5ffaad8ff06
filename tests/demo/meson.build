foreach game : ['party', 'football']
  suites += {'name': 'demo-' + game, 'sources': files(game + '.c', 'match.c'), 'dependencies': rules_dep}
endforeach
suites += {'name': 'demo-names', 'sources': files('names.c'), 'dependencies': rules_dep}
if build_importer and is_variable('retick_command')
  test('demo-arena', find_program('arena.py'), args: retick_command)
endif
if not build_demo
  subdir_done()
endif
suites += {'name': 'demo-controls', 'sources': files('controls.c'), 'dependencies': demo_dep}
suites += {'name': 'demo-catalog', 'sources': [files('catalog.c'), scratch_folder], 'dependencies': demo_dep}

has_links = build_rendezvous and retick_webrtc_dep.found()
test(
  'demo-window',
  find_program('window.py'),
  args: demo_program,
  env: {'RETICK_RENDEZVOUS': has_links ? retick_command.full_path() : ''},
  depends: has_links ? retick_command : [],
  suite: 'window',
  timeout: 900,
)
