cli = executable(
  'warpsheet-cli',
  'calc.c',
  'console.c',
  'describe.c',
  'devices.c',
  'input.c',
  'main.c',
  'stats.c',
  messages,
  catalogues,
  dependencies: engine,
  install: true,
)
