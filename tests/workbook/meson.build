test('workbook-table', executable('test-table', 'test-table.c', dependencies: calc_fixture), kwargs: test_options)
