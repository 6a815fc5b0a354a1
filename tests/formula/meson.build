foreach name : ['address', 'parser', 'runs', 'typing']
  test('formula-' + name, executable('test-' + name, 'test-' + name + '.c', dependencies: engine), kwargs: test_options)
endforeach
