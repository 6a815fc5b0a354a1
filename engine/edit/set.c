/* The edit that types one value or formula into many cells. */

#include "config.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "base/memory.h"
#include "edit/edit.h"
#include "edit/filler.h"

static gboolean
set_formula (WsFiller *filler, WsArea area, const char *input, GError **error)
{
  guint offset;
  g_autoptr (WsFormula) formula =
      ws_input_parse (input, area.first_column, area.rows.first, &offset, error);

  if (formula == NULL) {
    /* Translators: the cause follows. */
    g_prefix_error (error, _ ("At character %u of the formula: "), offset + 1);
    return FALSE;
  }
  for (int column = area.first_column; column < area.end_column; column++) {
    if (!ws_filler_set (filler, column, area.rows, formula, WS_BLANK, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
set_value (WsFiller *filler, int column, WsRows rows, const char *input, GError **error)
{
  WsSheet *sheet = filler->sheet;
  const WsColumnFormat *format = &ws_sheet_get_column (sheet, column)->format;
  WsValue value = WS_BLANK;

  if (input[0] != '\0' && ws_rows_count (rows) > 0) {
    value = ws_field_read (format, input, strlen (input), sheet->strings);
    ws_edit_adopt_style (sheet, column, rows, ws_field_get_style (format, input, strlen (input)));
  }
  return (value != WS_ERROR_VALUE || ws_strings_check (sheet->strings, error)) &&
         ws_filler_set (filler, column, rows, NULL, value, error);
}

gboolean
ws_edit_set (WsSheet *sheet, WsArea area, const char *input, GError **error)
{
  g_auto (WsFiller) filler =
      WS_FILLER_INIT (sheet, ws_rows_count (area.rows) > 1 ? ws_sheet_get_hidden (sheet) : NULL);
  guint64 n_columns = area.end_column - area.first_column;

  if (input[0] != '\0' &&
      !ws_memory_check (n_columns * ws_filler_count_bytes (&filler, area.rows, input[0] == '='),
                        error))
    return FALSE;
  if (input[0] == '=')
    return set_formula (&filler, area, input, error);
  for (int column = area.first_column; column < area.end_column; column++) {
    if (!set_value (&filler, column, area.rows, input, error))
      return FALSE;
  }
  return TRUE;
}
