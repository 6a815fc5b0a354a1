cli = executable(
  'warpsheet-cli',
  'calc.c',
  'console.c',
  'describe.c',
  'devices.c',
  'input.c',
  'main.c',
  'stats.c',
  dependencies: engine,
  install: true,
)
