foreach name : ['agreement', 'criteria', 'rewrites', 'unrolling']
  test('plan-' + name, executable('test-' + name, 'test-' + name + '.c', dependencies: calc_fixture), kwargs: test_options)
endforeach
