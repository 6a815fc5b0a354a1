subdir('cli')

window_sources = files(
  'application.c',
  'bars/banner.c',
  'bars/format-bar.c',
  'bars/formula-bar.c',
  'bars/job-bar.c',
  'bars/status-bar.c',
  'bars/status-layout.c',
  'edit/assistant.c',
  'edit/column-dialog.c',
  'edit/editor-entry.c',
  'edit/editor-pointing.c',
  'edit/editor.c',
  'edit/extent.c',
  'edit/keys.c',
  'edit/reference-colors.c',
  'edit/text-range.c',
  'edit/selection.c',
  'encodings.c',
  'grid/geometry.c',
  'grid/grid-columns.c',
  'grid/grid-draw.c',
  'grid/grid-entry.c',
  'grid/grid-keys.c',
  'grid/grid-pointer.c',
  'grid/grid-rows.c',
  'grid/grid-scroll.c',
  'grid/grid.c',
  'grid/labels.c',
  'help/function-row.c',
  'help/functions-window.c',
  'panel/device-chooser.c',
  'panel/panel.c',
  'panel/run-list.c',
  'panel/run-row.c',
  'settings/preferences.c',
  'settings/settings.c',
  'window/start-page.c',
  'window/window-actions.c',
  'window/window-dialogs.c',
  'window/window-edit.c',
  'window/window-fill.c',
  'window/window-format.c',
  'window/window-notices.c',
  'window/window-open.c',
  'window/window-preview.c',
  'window/window-recovery.c',
  'window/window-save.c',
  'window/window-state.c',
  'window/window.c',
)

toolkit = declare_dependency(
  dependencies: [
    dependency('gtk4', version: '>= 4.8', include_type: 'system'),
    dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
  ],
  compile_args: [
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
    '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  ],
)

# All but main(), for the tests too. It is linked whole, as nothing refers to its resources.
app = declare_dependency(
  link_whole: static_library(
    'app',
    window_sources,
    data_resources,
    schemas,
    gnome.compile_resources('app-resources', 'app.gresource.xml', c_name: 'ws_app'),
    dependencies: [engine, toolkit],
  ),
  dependencies: [engine, toolkit],
)

warpsheet = executable('warpsheet', 'main.c', dependencies: app, install: true)
