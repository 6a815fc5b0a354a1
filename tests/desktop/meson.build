foreach name : ['files', 'commands']
  test(
    'desktop-' + name,
    find_program('test_' + name + '.py'),
    args: meson.project_build_root(),
    depends: [desktop_file, metainfo, warpsheet, cli],
    suite: 'desktop',
    kwargs: test_options,
  )
endforeach
