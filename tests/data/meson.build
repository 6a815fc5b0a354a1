data_tests = [
  'paste',
  'axis',
  'chart',
  'statistics',
  'cause',
  'change',
  'extent',
  'arrange',
  'comparison',
  'table',
  'tally',
]

foreach name : data_tests
  test(
    'data-' + name,
    executable(
      'test-' + name,
      'test-' + name + '.c',
      dependencies: [calculate_fixture, name == 'comparison' ? isolated : []],
    ),
    kwargs: test_options,
  )
endforeach
