engine_sources += files(
  'clip.c',
  'paste-text.c',
  'paste.c',
  'strip.c',
)
