core_sources += files(
  'collide.c',
  'commit.c',
  'contact.c',
  'islands.c',
  'neighbours.c',
  'pairing.c',
  'publish.c',
  'reuse.c',
  'select.c',
  'settle.c',
  'step.c',
  'touch.c',
)
