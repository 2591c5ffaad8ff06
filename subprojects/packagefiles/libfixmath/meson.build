project('libfixmath', 'c', license: 'MIT', default_options: ['warning_level=0', 'werror=false'])

# Only the functions that give the same bits everywhere: no trigonometry, exponential or text.
# The name is the one that Debian gives it, so that -llibfixmath finds either.
fixmath_lib = static_library(
  'libfixmath',
  'libfixmath/fix16.c',
  'libfixmath/fix16_sqrt.c',
  c_args: '-DFIXMATH_NO_CACHE',
  pic: true,
  gnu_symbol_visibility: 'hidden',
  install: true,
)
install_headers('libfixmath/fix16.h', 'libfixmath/fix16.hpp', subdir: 'libfixmath')

fixmath_dep = declare_dependency(
  link_with: fixmath_lib,
  include_directories: include_directories('.', is_system: true),
)
