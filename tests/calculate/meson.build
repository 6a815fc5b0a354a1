calculate_fixture = declare_dependency(
  link_with: static_library('calculate-fixture', 'fixture.c', 'random-sheet.c', dependencies: engine),
  dependencies: bench_sheets,
  include_directories: include_directories('.'),
)

calculate_tests = [
  'auto',
  'many-runs',
  'maps',
  'model',
  'opencl-calls',
  'precision',
  'random',
  'semantics',
  'serial',
  'slides',
  'spills',
  'steps',
  'storm',
]

foreach name : calculate_tests
  test(
    'calculate-' + name,
    executable(
      'test-' + name,
      'test-' + name + '.c',
      dependencies: [calculate_fixture, dependency('dl'), name in ['auto', 'opencl-calls'] ? isolated : []],
    ),
    kwargs: test_options,
  )
endforeach

tiles = executable('test-tiles', 'test-tiles.c', dependencies: calculate_fixture)
test('calculate-tiles', tiles, kwargs: test_options)
test(
  'calculate-tiles-oclgrind',
  find_program('../functions/under-oclgrind'),
  args: [tiles, '-p', '/tiles/sample'],
  suite: 'oclgrind',
  kwargs: test_options,
)
