foreach name : ['axis', 'chart']
  test('chart-' + name, executable('test-' + name, 'test-' + name + '.c', dependencies: calc_fixture), kwargs: test_options)
endforeach
