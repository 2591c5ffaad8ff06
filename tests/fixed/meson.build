suites += [
  {'name': 'random', 'sources': files('test_random.c')},
  {'name': 'rotation', 'sources': files('test_rotation.c')},
  {'name': 'trig', 'sources': files('test_trig.c')},
  {
    'name': 'version',
    'sources': files('test_version.c'),
    'dependencies': declare_dependency(
      compile_args: '-DPROJECT_VERSION="@0@"'.format(meson.project_version()),
    ),
  },
]

# These judge by 128-bit integers, which not every compiler has.
if cc.has_type('__int128')
  suites += [
    {'name': 'arith', 'sources': files('test_arith.c')},
    {'name': 'arith-vector', 'sources': files('test_arith_vector.c')},
    {'name': 'decimal', 'sources': files('test_decimal.c')},
    {'name': 'vector', 'sources': files('test_vector.c')},
  ]
endif

fuzzers += {'name': 'decimal', 'sources': files('fuzz_decimal.c'), 'corpus': 'tests/fixed/corpus'}
