core_sources += files(
  'collision.c',
  'damping.c',
  'graph.c',
  'impact.c',
  'lcp.c',
  'load.c',
  'overlap.c',
  'schedule.c',
  'solver.c',
  'tumble.c',
)
core_sources += files(
  'assembly.c',
  'assembly_bounce.c',
  'assembly_contacts.c',
  'assembly_correction.c',
  'assembly_friction.c',
  'assembly_geometry.c',
  'assembly_groups.c',
  'assembly_impulses.c',
  'assembly_mass.c',
  'assembly_matrix.c',
  'assembly_nodes.c',
  'assembly_parting.c',
  'assembly_plan.c',
  'assembly_plan_loops.c',
  'assembly_plan_matrix.c',
  'assembly_rows.c',
  'assembly_settling.c',
  'assembly_turning.c',
  'assembly_web.c',
  'cholesky.c',
  'joint_blow.c',
  'joint_energy.c',
  'joint_graph.c',
  'joint_lanes.c',
  'joint_lanes_fit.c',
  'joint_lanes_load.c',
  'joint_lanes_strain.c',
  'joints.c',
)

# Each set of kernels is compiled for its own instruction set, and simd.c chooses at run time.
family = host_machine.cpu_family()
solver_units = {'kernels_scalar': [], 'simd': []}
if family in ['x86', 'x86_64']
  msvc = cc.get_id() == 'msvc'
  solver_units += {
    'kernels_sse41': msvc ? [] : ['-msse4.1'],
    'kernels_avx2': msvc ? ['/arch:AVX2'] : ['-mavx2'],
    'kernels_avx2_eight': msvc ? ['/arch:AVX2'] : ['-mavx2'],
    'simd': ['-DRTK_WITH_X86_KERNELS'],
  }
  if family == 'x86_64'
    avx512 = msvc ? ['/arch:AVX512'] : ['-mavx512cd', '-mavx512dq', '-mavx512vl', '-mavx512vbmi', '-mavx512bw']
    solver_units += {
      'kernels_avx512': avx512,
      'kernels_avx512_sixteen': avx512,
      'simd': ['-DRTK_WITH_X86_KERNELS', '-DRTK_WITH_AVX512_KERNELS'],
    }
  endif
elif family == 'aarch64' and host_machine.endian() == 'little'
  solver_units += {'kernels_neon': [], 'simd': ['-DRTK_WITH_NEON_KERNELS']}
elif family == 'wasm32' and cc.get_define('__wasm_simd128__') != ''
  solver_units = {'kernels_wasm': [], 'simd': ['-DRTK_WITH_WASM_KERNELS']}
endif

# Tracking every variable of the flattened kernels would take most of the build's time.
line_numbers_only = get_option('debug') ? cc.get_supported_arguments('-g1') : []
foreach name, flags : solver_units
  core_objects += static_library(
    name,
    name + '.c',
    c_args: [flags, line_numbers_only],
    include_directories: [public_includes, private_includes],
    dependencies: fixmath_dep.partial_dependency(compile_args: true, includes: true),
  )
endforeach
