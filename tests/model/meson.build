foreach name : ['model', 'storm']
  test('model-' + name, executable('test-' + name, 'test-' + name + '.c', dependencies: calc_fixture), kwargs: test_options)
endforeach
