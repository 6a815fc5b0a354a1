test_env = environment({
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_DEBUG': 'gc-friendly',
  'LC_ALL': 'C.UTF-8',
  'XDG_CACHE_HOME': meson.current_build_dir() / 'cache',
  'POCL_CACHE_DIR': meson.current_build_dir() / 'pocl-cache',
  # Under a sanitizer or a simulator, a slow driver is not one that hangs.
  'WARPSHEET_DRIVER_TIMEOUT': '3600',
})
test_options = {'env': test_env, 'protocol': 'tap', 'timeout': 300}

subdir('store')
subdir('formula')
subdir('kernels')
subdir('sheet')
subdir('bench')
subdir('calculate')
subdir('functions')
subdir('data')
subdir('csv')
subdir('document')
subdir('tools')
subdir('cli')
subdir('faults')
subdir('app')

if get_option('fuzzers')
  subdir('fuzz')
endif
