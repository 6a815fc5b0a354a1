project(
  'warpsheet',
  'c', 'cpp',
  version: '0.1.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu11', 'cpp_std=c++17', 'warning_level=2', 'buildtype=debugoptimized'],
)

app_id = 'io.github.warpsheet.Warpsheet'

cc = meson.get_compiler('c')
gnome = import('gnome')
i18n = import('i18n')

config = configuration_data()
config.set_quoted('APP_ID', app_id)
config.set_quoted('APP_PATH', '/warpsheet/app')
config.set_quoted('VERSION', meson.project_version())
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
config.set_quoted('LOCALEDIR', get_option('prefix') / get_option('localedir'))
configure_file(output: 'config.h', configuration: config)

add_project_arguments(
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DCL_TARGET_OPENCL_VERSION=120',
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="Warpsheet"',
  # Callbacks have their parameters chosen for them.
  '-Wno-unused-parameter',
  # A fused multiply-add rounds once, so the host would differ from the device.
  '-ffp-contract=off',
  # These two let loops vectorise and change no result.
  '-fno-math-errno',
  '-fno-trapping-math',
  language: ['c', 'cpp'],
)

if get_option('fuzzers')
  assert(cc.get_id() == 'clang', 'The fuzzers need clang')
  # GLib's way is to cast callbacks, which clang would count as calls of another type.
  add_project_arguments(
    '-fsanitize=fuzzer-no-link',
    '-fno-sanitize=function',
    '-fno-sanitize-recover=all',
    language: ['c', 'cpp'],
  )
endif

subdir('kernels')
subdir('engine')
subdir('data')
subdir('po')
subdir('app')
if get_option('tests')
  subdir('tests')
endif
