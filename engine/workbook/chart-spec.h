/* What a chart shows. Plain data. */

#pragma once

#include "store/value.h"

typedef enum {
  WS_CHART_LINE,
  WS_CHART_SCATTER,
  WS_CHART_BAR,
  WS_CHART_HISTOGRAM,
} WsChartKind;

#define WS_CHART_MAX_COLUMNS 64

/* In place of an X column. Automatically, it is the first of several columns if that holds text or
 * dates; for a scatter chart, the first of several with numbers. */
#define WS_CHART_X_AUTOMATIC (-2)
#define WS_CHART_X_ROW_NUMBERS (-1)

typedef struct {
  WsChartKind kind;
  WsRows rows; /* they may include the header, and go on past the data */
  int x_column;
  int n_columns;
  int columns[WS_CHART_MAX_COLUMNS];
} WsChartSpec;

WsChartSpec ws_chart_spec_for_area (WsChartKind kind, WsArea area);

/* Adds the column in its place, or takes it out if it is there. */
void ws_chart_spec_toggle_column (WsChartSpec *spec, int column);
gboolean ws_chart_spec_has_column (const WsChartSpec *spec, int column);

/* Follows its cells when `distance` rows or columns are inserted at `at`, or deleted from there if
 * it is negative. */
void ws_chart_spec_shift_rows (WsChartSpec *spec, WsRow at, WsRow distance);
void ws_chart_spec_shift_columns (WsChartSpec *spec, int at, int distance);

/* "line", "scatter", "bar" and "histogram". */
const char *ws_chart_kind_get_name (WsChartKind kind);
gboolean ws_chart_kind_parse (const char *name, WsChartKind *kind);
