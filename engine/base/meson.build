core_sources += files(
  'bitset.c',
  'bytes.c',
  'file.c',
  'heap.c',
  'id_map.c',
  'memory.c',
  'output_file.c',
  'pool.c',
  'shortlist.c',
  'sort.c',
)

if host_machine.system() == 'windows'
  core_sources += files('file_system_windows.c')
else
  core_sources += files('file_system_posix.c')
endif

if host_machine.cpu_family().startswith('wasm')
  retick_threads_dep = declare_dependency()
  core_sources += files('no_threads.c')
else
  retick_threads_dep = dependency('threads')
  core_sources += files('thread_pool.c')
endif
