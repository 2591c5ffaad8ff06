core_sources += files('kernels_scalar.c', 'load.c', 'schedule.c', 'solver.c')

# Each set of kernels is compiled for its own instruction set, and simd.c chooses at run time.
kernel_sets = {}
dispatch_args = []
if host_machine.cpu_family() in ['x86', 'x86_64']
  msvc = cc.get_argument_syntax() == 'msvc'
  kernel_sets += {'avx2': msvc ? ['/arch:AVX2'] : ['-mavx2']}
  dispatch_args += '-DRTK_WITH_X86_KERNELS'
endif

solver_units = {'simd.c': dispatch_args}
foreach name, flags : kernel_sets
  solver_units += {'kernels_' + name + '.c': flags}
endforeach
foreach source, flags : solver_units
  core_objects += static_library(
    source.split('.')[0],
    source,
    c_args: flags,
    include_directories: [public_includes, private_includes],
    gnu_symbol_visibility: 'hidden',
  )
endforeach
