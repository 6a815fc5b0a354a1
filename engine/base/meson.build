engine_sources += files(
  'eager-stream.c',
  'error.c',
  'file-bytes.c',
  'memory.c',
  'progress.c',
  'replacement.c',
  'workers.c',
)
