test_files = declare_dependency(sources: files('files.c'), include_directories: '.')

foreach name : ['bytes', 'durability', 'filters', 'recovery', 'round-trip', 'saving', 'sidecar']
  test(
    'document-' + name,
    executable(
      'test-' + name,
      ['test-' + name + '.c', 'documents.c'],
      dependencies: [engine, test_files],
    ),
    kwargs: test_options,
  )
endforeach
