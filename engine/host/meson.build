engine_sources += files(
  'aggregate.c',
  'apply.c',
  'evaluator.c',
  'frame.c',
  'host.c',
  'machine.c',
  'references.c',
  'serial.c',
  'stage.c',
  'supply.c',
  'tree.c',
  'walk.c',
)
