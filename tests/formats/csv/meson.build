foreach name : [
  'column-reader',
  'columns',
  'fields',
  'large',
  'records',
  'refusals',
  'regional',
  'splitter',
  'syntax',
]
  test(
    'csv-' + name,
    executable('test-' + name, ['test-' + name + '.c', 'reading.c'], dependencies: engine),
    kwargs: test_options,
  )
endforeach
