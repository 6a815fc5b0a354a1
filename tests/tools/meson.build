foreach name : ['find', 'tables']
  test(
    'tools-' + name,
    executable(
      'test-' + name,
      ['test-' + name + '.c', 'cells.c', '../document/documents.c'],
      dependencies: [engine, test_files],
    ),
    kwargs: isolated_test_options,
  )
endforeach
