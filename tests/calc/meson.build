calc_fixture = declare_dependency(
  link_with: static_library('calc-fixture', 'fixture.c', 'random-sheet.c', dependencies: engine),
  dependencies: bench_sheets,
  include_directories: include_directories('.'),
)

calc_tests = [
  'auto',
  'cause',
  'comparison',
  'device-groups',
  'device-texts',
  'many-runs',
  'maps',
  'needs',
  'notations',
  'opencl-calls',
  'precision',
  'random',
  'semantics',
  'serial',
  'slides',
  'spills',
  'steps',
  'styles',
]

foreach name : calc_tests
  test(
    'calc-' + name,
    executable(
      'test-' + name,
      'test-' + name + '.c',
      dependencies: [calc_fixture, dependency('dl'), name in ['auto', 'comparison', 'opencl-calls'] ? isolated : []],
    ),
    kwargs: test_options,
  )
endforeach

tiles = executable('test-tiles', 'test-tiles.c', dependencies: calc_fixture)
test('calc-tiles', tiles, kwargs: test_options)
test(
  'calc-tiles-oclgrind',
  find_program('../functions/under-oclgrind'),
  args: [tiles, '-p', '/tiles/sample'],
  suite: 'oclgrind',
  kwargs: test_options,
)
