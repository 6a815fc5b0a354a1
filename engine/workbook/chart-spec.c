#include "workbook/chart-spec.h"

#include <string.h>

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

/* Where `index` goes. A deleted one goes to the first that follows. */
static int
shift_index (int index, int at, int distance, int limit)
{
  return index < at ? index : CLAMP (index + distance, at, limit);
}

static gboolean
is_deleted (int index, int at, int distance)
{
  return index >= at && index < at - distance;
}

void
ws_chart_spec_shift_rows (WsChartSpec *spec, WsRow at, WsRow distance)
{
  WsRows *rows = &spec->rows;

  if (rows->first > 0 || rows->end < WS_MAX_ROWS)
    rows->first = shift_index (rows->first, at, distance, WS_MAX_ROWS);
  if (rows->end > at && rows->end < WS_MAX_ROWS)
    rows->end = shift_index (rows->end, at, distance, WS_MAX_ROWS);
}

void
ws_chart_spec_shift_columns (WsChartSpec *spec, int at, int distance)
{
  int n_kept = 0;

  for (int i = 0; i < spec->n_columns; i++) {
    if (!is_deleted (spec->columns[i], at, distance))
      spec->columns[n_kept++] = shift_index (spec->columns[i], at, distance, WS_MAX_COLUMNS - 1);
  }
  spec->n_columns = n_kept;
  spec->x_column = is_deleted (spec->x_column, at, distance)
                       ? WS_CHART_X_ROW_NUMBERS
                       : shift_index (spec->x_column, at, distance, WS_MAX_COLUMNS - 1);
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
