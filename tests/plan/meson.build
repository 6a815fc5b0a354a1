test('plan-style', executable('test-style', 'test-style.c', dependencies: engine, link_with: sheet_fixture), kwargs: test_options)
