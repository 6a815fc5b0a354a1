/* Scans and prints column letters, row numbers and the ranges between two corners. */

#include "config.h"

#include "formula/address.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "base/append.h"
#include "base/error.h"

#define N_LETTERS 26
#define OPEN_END (-1)

typedef struct {
  int column;
  WsRow row;
} Corner;

gsize
ws_column_scan (const char *text, gsize length, int *column)
{
  gsize taken = 0;
  int number = 0;

  for (; taken < length && g_ascii_isalpha (text[taken]); taken++) {
    number = number * N_LETTERS + (g_ascii_toupper (text[taken]) - 'A' + 1);
    if (number > WS_MAX_COLUMNS)
      return 0;
  }
  if (taken > 0)
    *column = number - 1;
  return taken;
}

gsize
ws_row_scan (const char *text, gsize length, WsRow *row)
{
  gsize taken = 0;
  gint64 number = 0;

  for (; taken < length && g_ascii_isdigit (text[taken]); taken++) {
    number = number * 10 + (text[taken] - '0');
    if (number > WS_MAX_ROWS)
      return 0;
  }
  if (number == 0)
    return 0;
  *row = (WsRow) number - 1;
  return taken;
}

void
ws_column_print (int column, GString *out)
{
  gsize length = 0;
  char *letters;

  for (int rest = column; rest >= 0; rest = rest / N_LETTERS - 1)
    length++;
  letters = ws_append_start (out, length);
  for (gsize i = length; i-- > 0; column = column / N_LETTERS - 1)
    letters[i] = (char) ('A' + column % N_LETTERS);
  ws_append_finish (out, length);
}

/* Not through printf, which would take most of the time of saving formulas. */
void
ws_row_print (WsRow row, GString *out)
{
  if (row >= 0)
    ws_append_integer (out, (guint64) row + 1, 1);
}

char *
ws_column_name (int column)
{
  GString *name = g_string_new (NULL);

  ws_column_print (column, name);
  return g_string_free (name, FALSE);
}

char *
ws_area_name (WsArea area)
{
  GString *name = g_string_new (NULL);

  ws_column_print (area.first_column, name);
  ws_row_print (area.rows.first, name);
  if (area.end_column - area.first_column > 1 || ws_rows_count (area.rows) > 1) {
    g_string_append_c (name, ':');
    ws_column_print (area.end_column - 1, name);
    ws_row_print (area.rows.end - 1, name);
  }
  return g_string_free (name, FALSE);
}

static gboolean
parse_corner (char *text, Corner *corner)
{
  *corner = (Corner){ OPEN_END, OPEN_END };
  g_strstrip (text);
  if (text[0] == '$' && g_ascii_isalpha (text[1]))
    text++;
  text += ws_column_scan (text, strlen (text), &corner->column);
  if (text[0] == '$' && g_ascii_isdigit (text[1]))
    text++;
  text += ws_row_scan (text, strlen (text), &corner->row);
  return *text == '\0' && (corner->column != OPEN_END || corner->row != OPEN_END);
}

static gboolean
parse_corners (const char *text, Corner *from, Corner *to)
{
  g_auto (GStrv) parts = g_strsplit (text, ":", 2);

  if (parts[0] == NULL || !parse_corner (parts[0], from))
    return FALSE;
  *to = *from;
  if (parts[1] == NULL)
    return from->column != OPEN_END && from->row != OPEN_END;
  return parse_corner (parts[1], to) && (from->column != OPEN_END || to->column == OPEN_END);
}

/* Rows or columns between two ends in either order. An open end never lies before the start. */
static WsRows
span_between (gint32 from, gint32 to, gint32 count)
{
  from = MAX (from, 0);
  if (to == OPEN_END)
    to = MAX (count - 1, from);
  return (WsRows){ MIN (from, to), MAX (from, to) + 1 };
}

gboolean
ws_area_parse (const char *text, int n_columns, WsRow n_rows, WsArea *area, GError **error)
{
  Corner from, to;
  WsRows columns;

  if (!parse_corners (text, &from, &to)) {
    g_autofree char *shown = g_utf8_make_valid (text, -1);
    g_autofree char *whole = ws_area_name ((WsArea){ 0, WS_MAX_COLUMNS, WS_ALL_ROWS });

    g_set_error (error, WS_ERROR, WS_FAILED_SYNTAX,
                 /* Translators: the second %s is the range of all possible cells. */
                 _ ("“%s” is not a cell or range within %s, such as B2, B2:C9 or B2:B"), shown,
                 whole);
    return FALSE;
  }
  columns = span_between (from.column, to.column, n_columns);
  *area = (WsArea){ columns.first, columns.end, span_between (from.row, to.row, n_rows) };
  return TRUE;
}
