# The two libraries that the core needs: the system's, or else the ones that subprojects/ pins.
from_source = get_option('wrap_mode') == 'forcefallback'

fixmath_dep = dependency('', required: false)
if not from_source
  # It comes with no pkg-config file.
  fixmath_dep = cc.find_library('libfixmath', has_headers: 'libfixmath/fix16.h', required: false)
endif
if not fixmath_dep.found()
  fixmath = subproject('libfixmath', required: false)
  if not fixmath.found()
    error('libfixmath is missing and could not be fetched: install the package libfixmath-dev')
  endif
  fixmath_dep = fixmath.get_variable('fixmath_dep')
endif

xxhash_dep = dependency('libxxhash', required: false).partial_dependency(compile_args: true)
if from_source or not cc.has_header('xxhash.h', dependencies: xxhash_dep)
  xxhash = subproject('xxhash', required: false)
  if not xxhash.found()
    error('xxHash is missing and could not be fetched: install the package libxxhash-dev')
  endif
  xxhash_dep = xxhash.get_variable('xxhash_dep')
endif
