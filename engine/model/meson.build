engine_sources += files(
  'model-edit.c',
  'model-fetch.c',
  'model-steady.c',
  'model.c',
  'slider.c',
  'table.c',
  'watch.c',
)
