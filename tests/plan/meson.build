test('plan-agreement', executable('test-agreement', 'test-agreement.c', dependencies: calc_fixture), kwargs: test_options)
