engine_sources += files(
  'budget.c',
  'context.c',
  'crash-guard.c',
  'crash-mark.c',
  'device.c',
  'generate-call.c',
  'generate-instruction.c',
  'generate.c',
  'launcher.c',
  'library.c',
  'matrix.c',
  'mirror.c',
  'queue.c',
  'status.c',
  'verdict.c',
  'watchdog.c',
)
engine_sources += kernel_resources
