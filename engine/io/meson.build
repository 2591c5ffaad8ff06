core_sources += files('file.c')
