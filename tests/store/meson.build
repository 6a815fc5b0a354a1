foreach name : ['column', 'row-mask', 'row-set', 'strings']
  test('store-' + name, executable('test-' + name, 'test-' + name + '.c', dependencies: engine), kwargs: test_options)
endforeach
