soup = files('../collide/reference.c', '../collide/stage.c', 'soup.c')
ordeal = soup + files('../collide/polytope.c', 'ordeal.c')

suites += {'name': 'surface-sliding', 'sources': soup + files('test_sliding.c')}
suites += {'name': 'surface-ridges', 'sources': soup + files('test_ridges.c')}
suites += {'name': 'surface-holding', 'sources': ordeal + files('test_holding.c')}
suites += {'name': 'surface-queries', 'sources': soup + files('test_queries.c')}
if get_variable('build_importer', false)
  suites += {
    'name': 'surface-levels',
    'sources': ordeal + files('test_levels.c'),
    'dependencies': importer_dep,
  }
endif
