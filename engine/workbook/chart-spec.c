/* Choosing a chart's columns, and the names of its kinds, which commands store. */

#include "workbook/chart-spec.h"

static const char *const kind_names[] = {
  [WS_CHART_LINE] = "line",
  [WS_CHART_SCATTER] = "scatter",
  [WS_CHART_BAR] = "bar",
  [WS_CHART_HISTOGRAM] = "histogram",
};

WsChartSpec
ws_chart_spec_for_area (WsChartKind kind, WsArea area)
{
  WsChartSpec spec = { .kind = kind, .rows = area.rows, .x_column = WS_CHART_X_AUTOMATIC };

  spec.n_columns = CLAMP (area.end_column - area.first_column, 0, WS_CHART_MAX_COLUMNS);
  for (int i = 0; i < spec.n_columns; i++)
    spec.columns[i] = area.first_column + i;
  return spec;
}

gboolean
ws_chart_spec_has_column (const WsChartSpec *spec, int column)
{
  for (int i = 0; i < spec->n_columns; i++) {
    if (spec->columns[i] == column)
      return TRUE;
  }
  return FALSE;
}

void
ws_chart_spec_toggle_column (WsChartSpec *spec, int column)
{
  WsChartSpec old = *spec;
  gboolean to_add = !ws_chart_spec_has_column (spec, column);

  if (to_add && old.n_columns == WS_CHART_MAX_COLUMNS)
    old.n_columns--;
  spec->n_columns = 0;
  for (int i = 0; i < old.n_columns; i++) {
    if (to_add && column < old.columns[i]) {
      spec->columns[spec->n_columns++] = column;
      to_add = FALSE;
    }
    if (old.columns[i] != column)
      spec->columns[spec->n_columns++] = old.columns[i];
  }
  if (to_add)
    spec->columns[spec->n_columns++] = column;
}

const char *
ws_chart_kind_get_name (WsChartKind kind)
{
  return kind_names[kind];
}

gboolean
ws_chart_kind_parse (const char *name, WsChartKind *kind)
{
  for (guint i = 0; i < G_N_ELEMENTS (kind_names); i++) {
    if (g_str_equal (name, kind_names[i])) {
      *kind = i;
      return TRUE;
    }
  }
  return FALSE;
}
