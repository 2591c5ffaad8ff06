suites += {'name': 'bitset', 'sources': files('test_bitset.c')}
if host_machine.system() != 'windows'
  suites += {'name': 'file', 'sources': [files('test_file.c'), scratch_folder]}
endif
