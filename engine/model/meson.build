engine_sources += files(
  'model-edit.c',
  'model-fetch.c',
  'model-format.c',
  'model-slider.c',
  'model.c',
  'watch.c',
)
