<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/warpsheet/app">
    <file>arrange/filter-popover.ui</file>
    <file>arrange/sort-dialog.ui</file>
    <file>arrange/sort-level.ui</file>
    <file>arrange/value-list.ui</file>
    <file>bars/banner.ui</file>
    <file>bars/format-bar.ui</file>
    <file>bars/formula-bar.ui</file>
    <file>bars/job-bar.ui</file>
    <file>bars/toolbar.ui</file>
    <file>bars/status-bar.ui</file>
    <file>chart/chart-pane.ui</file>
    <file>chart/summary-window.ui</file>
    <file>edit/assistant.ui</file>
    <file>edit/column-dialog.ui</file>
    <file>grid/grid-menu.ui</file>
    <file>help/function-row.ui</file>
    <file>help/functions-window.ui</file>
    <file alias="gtk/help-overlay.ui">help/shortcuts.ui</file>
    <file>panel/comparison-window.ui</file>
    <file>panel/device-chooser.ui</file>
    <file>panel/panel.ui</file>
    <file>panel/run-row.ui</file>
    <file>settings/preferences.ui</file>
    <file>panel/timing-row.ui</file>
    <file>sliders/slider-bar.ui</file>
    <file>sliders/slider-row.ui</file>
    <file>start/recent-files.ui</file>
    <file>start/start-page.ui</file>
    <file>tools/duplicates-dialog.ui</file>
    <file>tools/find-bar.ui</file>
    <file>tools/split-dialog.ui</file>
    <file>tools/summarise-dialog.ui</file>
    <file>window/window.ui</file>
  </gresource>
</gresources>
