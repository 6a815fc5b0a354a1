foreach name : ['column', 'row-mask', 'row-set', 'strings', 'workers']
  test('store-' + name, executable('test-' + name, 'test-' + name + '.c', dependencies: engine), kwargs: test_options)
endforeach
