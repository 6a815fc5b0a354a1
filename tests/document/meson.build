test_files = declare_dependency(sources: files('files.c'), include_directories: '.')

document_tests = [
  'bytes',
  'durability',
  'examples',
  'filters',
  'number-formats',
  'recovery',
  'round-trip',
  'saving',
  'sidecar',
  'sliders',
]

foreach name : document_tests
  test(
    'document-' + name,
    executable(
      'test-' + name,
      ['test-' + name + '.c', 'documents.c'],
      dependencies: [engine, test_files],
    ),
    kwargs: isolated_test_options,
  )
endforeach

test(
  'document-mixed-edits',
  executable(
    'test-mixed-edits',
    ['test-mixed-edits.c', 'random-edits.c', 'documents.c'],
    dependencies: [engine, test_files],
  ),
  kwargs: isolated_test_options,
)
