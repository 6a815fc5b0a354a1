/* Looks filters up, and keeps a sheet's hidden rows the union of those that they reject. */

#include "workbook/filter.h"

#include "workbook/sheet-private.h"
#include "store/row-mask-private.h"

static void
filter_clear (gpointer data)
{
  WsFilter *filter = data;

  g_variant_unref (filter->condition);
  ws_row_mask_unref (filter->rejected);
}

static void
add_filter (GArray *filters, int column, GVariant *condition, WsRowMask *rejected)
{
  WsFilter filter = { column, g_variant_ref (condition), ws_row_mask_ref (rejected) };

  g_array_append_val (filters, filter);
}

gboolean
ws_sheet_has_filters (const WsSheet *sheet)
{
  return sheet->filters != NULL && sheet->filters->len > 0;
}

const WsFilter *
ws_sheet_get_filters (const WsSheet *sheet, guint *n_filters)
{
  *n_filters = sheet->filters != NULL ? sheet->filters->len : 0;
  return sheet->filters != NULL ? (const WsFilter *) sheet->filters->data : NULL;
}

const WsFilter *
ws_sheet_find_filter (const WsSheet *sheet, int column)
{
  guint n_filters;
  const WsFilter *filters = ws_sheet_get_filters (sheet, &n_filters);

  for (guint i = 0; i < n_filters; i++) {
    if (filters[i].column == column)
      return &filters[i];
  }
  return NULL;
}

gboolean
ws_sheet_is_filtered (const WsSheet *sheet, int column)
{
  return ws_sheet_find_filter (sheet, column) != NULL;
}

static WsRowMask *
unite (WsRowMask *a, WsRowMask *b)
{
  gsize n_words = MAX (ws_row_mask_get_n_words (a), ws_row_mask_get_n_words (b));
  guint64 *words;

  if (a == NULL || b == NULL)
    return ws_row_mask_ref (a != NULL ? a : b);
  words = g_new (guint64, n_words);
  for (gsize i = 0; i < n_words; i++)
    words[i] = ws_row_mask_get_word (a, i) | ws_row_mask_get_word (b, i);
  return ws_row_mask_new (words, n_words);
}

WsRowMask *
ws_sheet_find_hidden_by_others (const WsSheet *sheet, int column)
{
  guint n_filters;
  const WsFilter *filters = ws_sheet_get_filters (sheet, &n_filters);
  WsRowMask *hidden = NULL;

  for (guint i = 0; i < n_filters; i++) {
    g_autoptr (WsRowMask) so_far = hidden;

    hidden = unite (so_far, filters[i].column != column ? filters[i].rejected : NULL);
  }
  return hidden;
}

static int
compare_columns (gconstpointer a, gconstpointer b)
{
  return ((const WsFilter *) a)->column - ((const WsFilter *) b)->column;
}

void
ws_sheet_set_filter (WsSheet *sheet, int column, GVariant *condition, WsRowMask *rejected)
{
  guint n_old;
  const WsFilter *old = ws_sheet_get_filters (sheet, &n_old);
  GArray *filters = g_array_new (FALSE, FALSE, sizeof (WsFilter));

  g_array_set_clear_func (filters, filter_clear);
  for (guint i = 0; i < n_old; i++) {
    if (old[i].column != column)
      add_filter (filters, old[i].column, old[i].condition, old[i].rejected);
  }
  if (condition != NULL)
    add_filter (filters, column, condition, rejected);
  g_array_sort (filters, compare_columns);
  g_clear_pointer (&sheet->filters, g_array_unref);
  sheet->filters = filters;
  ws_row_mask_unref (sheet->hidden);
  sheet->hidden = ws_sheet_find_hidden_by_others (sheet, -1);
}
