#include "cells.h"
#include "document/document.h"
#include "formula/address.h"
#include "store/row-mask-private.h"
#include "workbook/condition.h"

WsArea
area_of (const char *name)
{
  WsArea area;

  g_assert_true (ws_area_parse (name, WS_MAX_COLUMNS, WS_MAX_ROWS, &area, NULL));
  return area;
}

void
assert_shown (WsDocument *document, const char *area, const char *expected)
{
  g_autoptr (GString) shown = g_string_new (NULL);
  WsArea cells = area_of (area);

  ws_results_unref (fetch_results (document));
  for (WsRow row = cells.rows.first; row < cells.rows.end; row++) {
    for (int column = cells.first_column; column < cells.end_column; column++) {
      g_autofree char *text = ws_document_get_display_text (document, column, row);

      g_string_append_printf (shown, "%s%c", text, column + 1 < cells.end_column ? '|' : '\n');
    }
  }
  g_assert_cmpstr (g_string_truncate (shown, shown->len - 1)->str, ==, expected);
}

void
assert_input (WsDocument *document, const char *cell, const char *expected)
{
  g_autofree char *input = input_at (document, cell);

  g_assert_cmpstr (input, ==, expected);
}

void
hide_rows (WsDocument *document, const char *marks)
{
  guint64 *words = g_new0 (guint64, 1);
  g_autoptr (WsRowMask) mask = NULL;

  for (WsRow row = 0; marks[row] != '\0'; row++) {
    if (marks[row] == 'x')
      ws_mask_words_add (words, row);
  }
  mask = ws_row_mask_new (words, 1);
  apply (document, ws_command_set_filter (0, ws_condition_new_search ("", NULL), mask));
}
