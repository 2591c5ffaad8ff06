project('xxhash', 'c', license: 'BSD-2-Clause')

# Retick compiles xxHash inline, so it needs only the header.
xxhash_dep = declare_dependency(include_directories: include_directories('.', is_system: true))
