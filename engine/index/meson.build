engine_sources += files(
  'grouping.c',
  'identity.c',
  'key-table.c',
  'order.c',
  'radix.c',
)
