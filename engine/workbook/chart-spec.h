/* What a chart shows. Plain data, which a sheet's view holds. */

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
  guint32 id; /* among the charts of its sheet */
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

/* "line", "scatter", "bar" and "histogram". */
const char *ws_chart_kind_get_name (WsChartKind kind);
gboolean ws_chart_kind_parse (const char *name, WsChartKind *kind);
