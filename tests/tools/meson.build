foreach name : ['find', 'many-rows', 'nuances', 'tables']
  test(
    'tools-' + name,
    executable('test-' + name, ['test-' + name + '.c', 'cells.c'], dependencies: test_documents),
    kwargs: test_options,
  )
endforeach

foreach name : ['beside', 'margins', 'records', 'records-random']
  test(
    'tools-' + name,
    executable('test-' + name, ['test-' + name + '.c', 'cells.c', 'records.c'], dependencies: test_documents),
    kwargs: test_options,
  )
endforeach

foreach name : ['arrange', 'extent', 'remarks', 'statistics', 'tally']
  test('tools-' + name, executable('test-' + name, 'test-' + name + '.c', dependencies: calc_fixture), kwargs: test_options)
endforeach
