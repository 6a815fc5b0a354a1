engine_sources += files(
  'model-edit.c',
  'model-fetch.c',
  'model-slider.c',
  'model.c',
  'watch.c',
)
