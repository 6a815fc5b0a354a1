bench_sheets = declare_dependency(
  link_with: static_library('bench-sheets', 'sheets.c', 'traffic.c', dependencies: engine),
  dependencies: engine,
  include_directories: include_directories('.', '..'),
)

test(
  'bench-sheets',
  executable('test-bench-sheets', 'test-sheets.c', dependencies: bench_sheets),
  kwargs: test_options,
)

warpsheet_bench = executable(
  'warpsheet-bench',
  'bench.c',
  'export.c',
  'file-run.c',
  'fragments.c',
  'main.c',
  'measure.c',
  'table-arrange.c',
  'table-auto.c',
  'table-device.c',
  'table-files.c',
  'table-overheads.c',
  'table-scaling.c',
  'table-tools.c',
  'table.c',
  dependencies: bench_sheets,
)

test(
  'bench-tables',
  executable('test-bench-tables', 'test-tables.c', dependencies: bench_sheets),
  depends: warpsheet_bench,
  kwargs: test_options,
)

test(
  'bench-everyday',
  find_program('everyday/test-compare'),
  args: cli,
  kwargs: test_options + {'protocol': 'exitcode'},
)
