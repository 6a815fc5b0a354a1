test(
  'lint-includes',
  find_program('test-includes'),
  args: files('../../tools/check-includes'),
  kwargs: test_options,
)
