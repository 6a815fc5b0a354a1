foreach name : ['grouping']
  test('index-' + name, executable('test-' + name, 'test-' + name + '.c', dependencies: engine), kwargs: test_options)
endforeach
