engine_sources += files(
  'grouping.c',
  'identity.c',
  'numbering.c',
  'order.c',
  'partition.c',
  'radix.c',
  'repeats.c',
  'select.c',
  'text-order.c',
  'ties.c',
  'wavelet.c',
)
