engine_sources += files(
  'axis.c',
  'bars.c',
  'chart-spec.c',
  'chart.c',
  'figure.c',
  'marks.c',
  'statistics.c',
  'formula-column.c',
  'extent.c',
  'place.c',
  'table.c',
  'visible.c',
)
