/* Finds tables by the empty columns between them. */

#include "config.h"

#include "workbook/table.h"

#include <glib/gi18n-lib.h>

#include "formula/address.h"
#include "workbook/sheet-private.h"

/* Labels are made of a name, so one huge field must not become one. */
#define MAX_NAME_CHARACTERS 60

static WsRow
count_used_rows (const WsSheet *sheet, const GPtrArray *spills, int column)
{
  WsRow end = ws_sheet_column_get_used_rows (ws_sheet_get_column (sheet, column));

  if (spills == NULL || (guint) column >= spills->len)
    return end;
  return MAX (end, ws_runs_get_end (spills->pdata[column]));
}

static int
find_filled_column (const WsSheet *sheet, const GPtrArray *spills, int near)
{
  for (int column = near; column >= 0; column--)
    if (count_used_rows (sheet, spills, column) > 0)
      return column;
  for (int column = near + 1; column < ws_sheet_get_n_columns (sheet); column++)
    if (count_used_rows (sheet, spills, column) > 0)
      return column;
  return -1;
}

static WsArea
find_body (const WsSheet *sheet, const GPtrArray *spills, WsRow header, int column)
{
  WsArea body = { .rows = { header + 1, header + 1 } };
  WsRow used;

  column = find_filled_column (sheet, spills, column);
  if (column < 0)
    return body;
  while (column > 0 && count_used_rows (sheet, spills, column - 1) > 0)
    column--;
  body.first_column = column;
  for (; (used = count_used_rows (sheet, spills, column)) > 0; column++)
    body.rows.end = MAX (body.rows.end, used);
  body.end_column = column;
  return body;
}

static WsRow
guess_header_row (const WsSheet *sheet)
{
  WsArea body = find_body (sheet, NULL, -1, 0);
  gboolean has_name = FALSE;

  for (int column = body.first_column; column < body.end_column; column++) {
    const WsSheetColumn *cells = ws_sheet_get_column (sheet, column);
    WsValue value = ws_column_get (cells->inputs, 0);

    if (ws_is_text (value))
      has_name = TRUE;
    else if (value != WS_BLANK || ws_runs_find (cells->runs, 0) != NULL)
      return -1;
  }
  return has_name && body.rows.end > 1 ? 0 : -1;
}

/* A file of one row tells little, so its header holds only while it stays at the top. */
WsRow
ws_sheet_get_header_row (const WsSheet *sheet)
{
  return sheet->n_file_rows > 1 || sheet->header_row == 0 ? sheet->header_row
                                                          : guess_header_row (sheet);
}

WsTable
ws_sheet_find_table (const WsSheet *sheet, const GPtrArray *spills, int column)
{
  WsRow header = ws_sheet_get_header_row (sheet);

  return (WsTable){ header, find_body (sheet, spills, header, column) };
}

char *
ws_sheet_name_column (const WsSheet *sheet, int column)
{
  return ws_sheet_name_column_by_row (sheet, column, ws_sheet_get_header_row (sheet));
}

char *
ws_sheet_name_column_by_row (const WsSheet *sheet, int column, WsRow row)
{
  WsValue value = ws_sheet_get_input (sheet, column, row);
  g_autoptr (GString) name = g_string_new (NULL);

  if (value != WS_BLANK)
    ws_field_show (name, ws_sheet_get_column_format (sheet, column), value,
                   ws_sheet_get_text (sheet, value));
  if (*g_strstrip (g_strdelimit (name->str, "\r\n\t", ' ')) != '\0')
    return g_utf8_substring (name->str, 0,
                             MIN (g_utf8_strlen (name->str, -1), MAX_NAME_CHARACTERS));

  ws_column_print (column, g_string_truncate (name, 0));
  /* Translators: %s is a column's letter. */
  return g_strdup_printf (_ ("Column %s"), name->str);
}
