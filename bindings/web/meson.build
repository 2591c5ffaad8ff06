# Other platforms can compile the glue too, which lets their tools check it.
web_glue = static_library('web-glue', 'glue.c', dependencies: match_dep, build_by_default: false)
if host_machine.cpu_family() != 'wasm32'
  subdir_done()
endif

web_exports = [
  'free',
  'malloc',
  'rtk_status_message',
  'rtk_timeline_advance',
  'rtk_timeline_confirm',
  'rtk_timeline_hash',
  'rtk_timeline_resimulate',
  'rtk_timeline_save',
  'rtk_timeline_set_input',
  'rtk_version_string',
  'rtk_web_create',
  'rtk_web_destroy',
  'rtk_web_error',
  'rtk_web_frames',
  'rtk_web_hz',
  'rtk_web_restore',
  'rtk_web_script',
  'rtk_web_seats',
  'rtk_web_shapes',
  'rtk_web_stats',
  'rtk_web_timeline',
  'rtk_web_triangles',
  'rtk_web_update_view',
]

executable(
  'retick',
  name_suffix: 'wasm',
  objects: web_glue.extract_all_objects(recursive: false),
  dependencies: match_dep,
  link_args: [
    '-mexec-model=reactor',
    '-Wl,--strip-all,--export=' + ',--export='.join(web_exports),
  ],
)
