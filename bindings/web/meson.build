# module.py links this into retick.wasm. Other platforms can compile it too, for their tools.
static_library(
  'web-glue',
  files('glue/basics.c', 'glue/generated.c', 'glue/instances.c', 'glue/match.c'),
  dependencies: match_dep,
  build_by_default: false,
)

# What `./dev node` compares a tick in TypeScript with.
executable(
  'twin',
  meson.project_source_root() / 'tests/node/twin.c',
  dependencies: retick_dep,
  build_by_default: false,
)

# `./dev web` compiles these itself. They are listed for the same reason.
static_library(
  'party-page',
  files('../../demo/web/page.c', '../../tests/web/spy.c'),
  dependencies: match_dep,
  build_by_default: false,
)
