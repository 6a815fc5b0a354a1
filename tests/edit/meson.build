sheet_fixture = static_library('sheet-fixture', 'fixture.c', dependencies: engine)

foreach name : ['commands', 'drop', 'fill', 'format', 'naive', 'put', 'sort', 'transform']
  test(
    'edit-' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: engine, link_with: sheet_fixture),
    kwargs: test_options,
  )
endforeach

foreach name : ['change']
  test('edit-' + name, executable('test-' + name, 'test-' + name + '.c', dependencies: calc_fixture), kwargs: test_options)
endforeach
