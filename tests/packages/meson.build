test(
  'packages',
  find_program('test-recipes'),
  args: [meson.project_source_root(), app_id, meson.project_version()],
  kwargs: test_options,
)
