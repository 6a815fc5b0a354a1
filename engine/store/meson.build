engine_sources += files(
  'column.c',
  'place.c',
  'row-mask.c',
  'row-set.c',
  'strings-batch.c',
  'strings.c',
  'value.c',
)
