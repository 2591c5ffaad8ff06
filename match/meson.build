match_dep = declare_dependency(
  link_with: static_library(
    'match',
    files('driver_keys.c', 'drivers.c', 'game.c', 'match.c'),
    include_directories: private_includes,
    dependencies: retick_dep,
  ),
  include_directories: private_includes,
  dependencies: retick_dep,
)
