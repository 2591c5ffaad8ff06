suites += {'name': 'demo-rules', 'sources': files('rules.c'), 'dependencies': party_dep}
if not build_demo
  subdir_done()
endif
suites += {'name': 'demo-controls', 'sources': files('controls.c'), 'dependencies': demo_dep}

test(
  'demo-window',
  find_program('window.py'),
  args: demo_program,
  suite: 'window',
  timeout: 900,
)
