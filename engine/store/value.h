/* Values, positions and limits: the words that every layer shares. */

#pragma once

#include <glib.h>

#include "kernels/platform.cl"
#include "kernels/value.cl"

#define WS_MAX_ROWS (1 << 28)
#define WS_MAX_COLUMNS 16384

typedef ws_value WsValue;

/* Rows and columns count from 0. */
typedef gint32 WsRow;

/* From first up to, but without, end. */
typedef struct {
  WsRow first, end;
} WsRows;

typedef struct {
  int first_column, end_column;
  WsRows rows;
} WsArea;

/* UTF-8 that may hold NULs, with one more after its end. It lives as long as its pool. */
typedef struct {
  const char *bytes;
  gsize length;
} WsText;

#define WS_ALL_ROWS ((WsRows){ 0, WS_MAX_ROWS })

static inline WsRow
ws_rows_count (WsRows rows)
{
  return MAX (rows.end - rows.first, 0);
}

static inline WsRows
ws_rows_intersect (WsRows a, WsRows b)
{
  return (WsRows){ MAX (a.first, b.first), MIN (a.end, b.end) };
}

static inline gboolean
ws_rows_overlap (WsRows a, WsRows b)
{
  return ws_rows_count (ws_rows_intersect (a, b)) > 0;
}

/* "#N/A" and so on. */
const char *ws_error_name (WsValue error);

/* The error whose name starts `text`, in any case, and that name's length; else 0. */
gsize ws_error_scan (const char *text, gsize length, WsValue *error);
