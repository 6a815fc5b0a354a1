test(
  'cli',
  executable(
    'test-cli',
    'test-cli.c',
    c_args: '-DCLI_PATH="@0@"'.format(cli.full_path()),
    dependencies: [engine, test_files],
  ),
  depends: cli,
  kwargs: test_options,
)
