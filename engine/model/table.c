#include "config.h"

#include "model/table.h"

#include <glib/gi18n-lib.h>

#include "formula/address.h"

/* Labels are made of a name, so one huge field must not become one. */
#define MAX_NAME_CHARACTERS 60

static WsRow
find_end_of_runs (const GArray *runs)
{
  return runs->len > 0 ? g_array_index (runs, WsRun, runs->len - 1).rows.end : 0;
}

static WsRow
count_used_rows (const WsSheet *sheet, const WsResults *results, int column)
{
  const WsSheetColumn *cells = ws_sheet_get_column (sheet, column);
  WsRow end = MAX (ws_column_get_used_rows (cells->inputs), find_end_of_runs (cells->runs));

  return results != NULL ? MAX (end, find_end_of_runs (ws_results_get_spilled (results, column)))
                         : end;
}

static int
find_filled_column (const WsSheet *sheet, const WsResults *results, int near)
{
  for (int column = near; column >= 0; column--)
    if (count_used_rows (sheet, results, column) > 0)
      return column;
  for (int column = near + 1; column < ws_sheet_get_n_columns (sheet); column++)
    if (count_used_rows (sheet, results, column) > 0)
      return column;
  return -1;
}

WsTable
ws_table_find (const WsSheet *sheet, const WsResults *results, WsRow header, int column)
{
  WsArea body = { .rows = { header + 1, header + 1 } };
  WsRow used;

  column = find_filled_column (sheet, results, column);
  if (column < 0)
    return (WsTable){ header, body };
  while (column > 0 && count_used_rows (sheet, results, column - 1) > 0)
    column--;
  body.first_column = column;
  for (; (used = count_used_rows (sheet, results, column)) > 0; column++)
    body.rows.end = MAX (body.rows.end, used);
  body.end_column = column;
  return (WsTable){ header, body };
}

WsRow
ws_table_guess_header (const WsSheet *sheet)
{
  WsArea body = ws_table_find (sheet, NULL, -1, 0).body;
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

char *
ws_table_name_column (const WsSheet *sheet, WsRow header, int column)
{
  const WsSheetColumn *cells = ws_sheet_get_column (sheet, column);
  WsValue value = header >= 0 ? ws_column_get (cells->inputs, header) : WS_BLANK;
  g_autoptr (GString) name = g_string_new (NULL);
  WsText text = { "", 0 };

  if (ws_is_text (value))
    text = ws_strings_get (ws_sheet_get_strings (sheet), value);
  if (value != WS_BLANK)
    ws_field_show (name, &cells->format, value, text);
  if (*g_strstrip (g_strdelimit (name->str, "\r\n\t", ' ')) != '\0')
    return g_utf8_substring (name->str, 0,
                             MIN (g_utf8_strlen (name->str, -1), MAX_NAME_CHARACTERS));

  ws_column_print (column, g_string_truncate (name, 0));
  /* Translators: %s is a column's letter. */
  return g_strdup_printf (_ ("Column %s"), name->str);
}
