# The importer, which the command and the demo share. Without its libraries, it says that it is missing.
wanted = get_option('importer').require(
  cjson_dep.found() and utf8proc_dep.found() and not is_disabler(options_dep),
  error_message: 'the importer needs cJSON, utf8proc and getopt_long',
)
gltf_dep = dependency('tinygltf', method: 'pkg-config', required: wanted, include_type: 'system')
obj_dep = dependency(
  'tinyobjloader_double',
  method: 'pkg-config',
  required: wanted,
  include_type: 'system',
)
png_dep = dependency('libpng', required: wanted, include_type: 'system')
build_importer = gltf_dep.found() and obj_dep.found() and png_dep.found()
build_importer = build_importer and add_languages('cpp', native: false, required: wanted)

importer_sources = files('no_import.c')
importer_deps = [retick_dep]
if build_importer
  importer_sources = files(
    'accessor.c',
    'bake.c',
    'bodies.c',
    'fit.c',
    'gltf.c',
    'gltf_mesh.c',
    'import.c',
    'job.c',
    'keys.c',
    'model.c',
    'names.c',
    'obj.c',
    'omi.c',
    'output.c',
    'png.c',
    'polygon.c',
    'primitives.c',
    'scene_text.c',
    'space.c',
    'tinygltf.cpp',
    'tinyobj.cpp',
  )
  importer_deps += [text_dep, cjson_dep, utf8proc_dep, gltf_dep, obj_dep, png_dep, math_dep]
endif

importer_dep = declare_dependency(
  link_with: static_library(
    'importer',
    'format.c',
    importer_sources,
    cpp_args: '-DTINYOBJLOADER_USE_DOUBLE',
    include_directories: private_includes,
    dependencies: importer_deps,
    build_by_default: false,
  ),
)
