engine_sources += files(
  'axis.c',
  'bars.c',
  'chart-tracker.c',
  'chart.c',
  'marks.c',
)
