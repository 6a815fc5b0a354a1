sheet_fixture = static_library('sheet-fixture', 'fixture.c', dependencies: engine)

foreach name : ['commands', 'drop', 'fill', 'naive', 'put', 'sort', 'style']
  test(
    'sheet-' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: engine, link_with: sheet_fixture),
    kwargs: test_options,
  )
endforeach
