engine_sources += files(
  'axis.c',
  'bars.c',
  'chart.c',
  'marks.c',
)
