engine_sources += files(
  'find.c',
  'ragged.c',
  'replace.c',
  'speller.c',
  'split.c',
)
