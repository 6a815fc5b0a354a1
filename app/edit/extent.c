/* Arithmetic on areas, bounded by a sheet's data. */

#include "app/edit/extent.h"

WsArea
ws_extent_clip (const WsSheet *sheet, WsArea area)
{
  area.end_column = MIN (area.end_column, ws_sheet_get_n_columns (sheet));
  area.rows.end = MIN (area.rows.end, ws_sheet_get_n_rows (sheet));
  return area;
}

WsArea
ws_extent_close (const WsSheet *sheet, WsArea area)
{
  WsPlace last = ws_extent_get_last (sheet, NULL);

  if (ws_area_is_rows (area))
    area.end_column = last.column + 1;
  if (ws_area_is_columns (area))
    area.rows.end = last.row + 1;
  return area;
}

WsArea
ws_area_between (WsPlace a, WsPlace b)
{
  return (WsArea){ MIN (a.column, b.column),
                   MAX (a.column, b.column) + 1,
                   { MIN (a.row, b.row), MAX (a.row, b.row) + 1 } };
}
