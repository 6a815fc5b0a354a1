foreach name : ['format-code', 'number-text']
  test('text-' + name, executable('test-' + name, 'test-' + name + '.c', dependencies: engine), kwargs: test_options)
endforeach
