embed = find_program('assets/embed.py')

# The rules need nothing but Retick, so they are built and tested even where the demo is not.
rules_dep = declare_dependency(
  link_with: static_library(
    'rules',
    custom_target(
      'meshes.c',
      input: files('assets/bowl.baked', 'assets/cage.baked'),
      output: 'meshes.c',
      command: [embed, '@OUTPUT@', '@INPUT@'],
    ),
    files(
      'game/football/car.c',
      'game/football/driver.c',
      'game/football/fields.c',
      'game/football/pitch.c',
      'game/football/rules.c',
      'game/party/arena.c',
      'game/party/bot.c',
      'game/party/fields.c',
      'game/party/rules.c',
      'game/rules.c',
      'play/hosting.c',
      'play/names.c',
      'play/offline.c',
    ),
    include_directories: private_includes,
    dependencies: [retick_dep, retick_net_dep],
  ),
  include_directories: private_includes,
  dependencies: [retick_dep, retick_net_dep],
)

wanted = get_option('demo').require(
  retick_enet_dep.found() and retick_secure_dep.found() and utf8proc_dep.found(),
  error_message: 'the demo needs ENet, libsodium and utf8proc',
)
demo_deps = [rules_dep, match_dep, importer_dep, options_dep]
demo_deps += [retick_enet_dep, retick_secure_dep, invitations_dep, math_dep]
build_demo = not is_disabler(options_dep)
foreach name : ['sdl2', 'epoxy', 'cglm', 'freetype2', 'libpng']
  library_dep = dependency(name, required: wanted, include_type: 'system')
  demo_deps += library_dep
  build_demo = build_demo and library_dep.found()
endforeach
if not build_demo
  message('Building without the demo: it needs SDL2, libepoxy, cglm, FreeType, libpng, utf8proc, ENet and libsodium')
  subdir_done()
endif
demo_deps += text_dep

assets = custom_target(
  'assets.c',
  input: files(
    'assets/Quicksand-Bold.ttf',
    'draw/shaders/canvas.frag',
    'draw/shaders/canvas.vert',
    'draw/shaders/common.glsl',
    'draw/shaders/shadow.frag',
    'draw/shaders/sky.frag',
    'draw/shaders/sky.vert',
    'draw/shaders/solid.frag',
    'draw/shaders/solid.vert',
  ),
  output: 'assets.c',
  command: [embed, '@OUTPUT@', '@INPUT@'],
)

demo_lib = static_library(
  'demo',
  assets,
  files(
    'app/app.c',
    'app/controls.c',
    'app/loop.c',
    'app/meter.c',
    'app/options.c',
    'app/window.c',
    'draw/canvas.c',
    'draw/font.c',
    'draw/list.c',
    'draw/mesh.c',
    'draw/models.c',
    'draw/program.c',
    'draw/renderer.c',
    'draw/shot.c',
    'draw/target.c',
    'gallery/catalog.c',
    'gallery/display.c',
    'gallery/exhibit.c',
    'lab/bench.c',
    'lab/experiment.c',
    'play/commentary.c',
    'play/crew.c',
    'play/network.c',
    'play/recording.c',
    'play/ticker.c',
    'screens/connection.c',
    'screens/gallery.c',
    'screens/lab.c',
    'screens/lobby.c',
    'screens/local.c',
    'screens/menu.c',
    'screens/online.c',
    'screens/replay.c',
    'show/banner.c',
    'show/bodies.c',
    'show/effects.c',
    'show/football/camera.c',
    'show/football/effects.c',
    'show/football/garage.c',
    'show/football/hud.c',
    'show/football/rerun.c',
    'show/football/show.c',
    'show/football/stadium.c',
    'show/help.c',
    'show/particles.c',
    'show/party/effects.c',
    'show/party/hud.c',
    'show/party/scenery.c',
    'show/party/show.c',
    'show/sound.c',
    'show/stage.c',
    'ui/events.c',
    'ui/graph.c',
    'ui/widgets.c',
  ),
  c_args: [
    '-DDEMO_INSTALLED_SCENES="../@0@"'.format(scene_dir),
    '-DDEMO_SCENES="@0@"'.format(meson.project_source_root() / 'scenes'),
    '-DDEMO_GENERATED_SCENES="@0@"'.format(meson.project_build_root() / 'scenes'),
  ],
  dependencies: demo_deps,
)
demo_dep = declare_dependency(link_with: demo_lib, dependencies: demo_deps)

# The gallery shows the generated scenes, so they are made along with the program.
demo_program = executable(
  'retick-demo',
  'main.c',
  dependencies: demo_dep,
  link_depends: generated_scenes,
  install: true,
)
install_data('assets/OFL.txt', install_dir: get_option('datadir') / 'doc' / 'retick')
