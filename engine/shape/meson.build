core_sources += files('box.c', 'capsule.c', 'shape.c', 'sphere.c')
