#include "workbook/filter.h"

#include "edit/edit.h"

static void
filter_clear (gpointer data)
{
  WsFilter *filter = data;

  g_variant_unref (filter->condition);
  ws_row_mask_unref (filter->rejected);
}

static GArray *
filters_new (void)
{
  GArray *filters = g_array_new (FALSE, FALSE, sizeof (WsFilter));

  g_array_set_clear_func (filters, filter_clear);
  return filters;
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

static void
take_filters (WsSheet *sheet, GArray *filters)
{
  g_array_sort (filters, compare_columns);
  g_clear_pointer (&sheet->filters, g_array_unref);
  sheet->filters = filters;
  ws_row_mask_unref (sheet->hidden);
  sheet->hidden = ws_sheet_find_hidden_by_others (sheet, -1);
}

void
ws_edit_set_filter (WsSheet *sheet, int column, GVariant *condition, WsRowMask *rejected)
{
  guint n_old;
  const WsFilter *old = ws_sheet_get_filters (sheet, &n_old);
  GArray *filters = filters_new ();

  for (guint i = 0; i < n_old; i++) {
    if (old[i].column != column)
      add_filter (filters, old[i].column, old[i].condition, old[i].rejected);
  }
  if (condition != NULL)
    add_filter (filters, column, condition, rejected);
  take_filters (sheet, filters);
}

void
ws_edit_splice_filters (WsSheet *sheet, int at, int n_removed, int n_added)
{
  guint n_old;
  const WsFilter *old = ws_sheet_get_filters (sheet, &n_old);
  GArray *filters = filters_new ();

  for (guint i = 0; i < n_old; i++) {
    int column = old[i].column < at ? old[i].column : old[i].column - n_removed + n_added;

    if ((old[i].column < at || old[i].column >= at + n_removed) && column < WS_MAX_COLUMNS)
      add_filter (filters, column, old[i].condition, old[i].rejected);
  }
  take_filters (sheet, filters);
}

/* The row that the set's last word ends before. */
static WsRow
end_of (const WsRowMask *mask)
{
  return (WsRow) ws_row_mask_get_n_words (mask) * WS_MASK_WORD_ROWS;
}

static WsRowMask *
move_rows (const WsRowMask *mask, WsRow n_added, WsPlaceFunc get_place, gconstpointer data)
{
  WsRow end = (WsRow) MIN ((gint64) end_of (mask) + n_added, WS_MAX_ROWS);
  guint64 *words = g_new0 (guint64, ws_mask_count_words (end));

  for (WsRow base = 0; base < end_of (mask); base += WS_MASK_WORD_ROWS) {
    guint64 word = ws_row_mask_get_word (mask, base / WS_MASK_WORD_ROWS);

    for (; word != 0; word &= word - 1) {
      WsRow place = get_place (data, base + __builtin_ctzll (word));

      if (place >= 0 && place < end)
        ws_mask_words_add (words, place);
    }
  }
  return ws_row_mask_new (words, ws_mask_count_words (end));
}

void
ws_edit_move_filtered_rows (WsSheet *sheet, WsRow farthest, WsPlaceFunc get_place,
                            gconstpointer data)
{
  guint n_old;
  const WsFilter *old = ws_sheet_get_filters (sheet, &n_old);
  GArray *filters = filters_new ();

  for (guint i = 0; i < n_old; i++) {
    g_autoptr (WsRowMask) rejected = move_rows (old[i].rejected, farthest, get_place, data);

    add_filter (filters, old[i].column, old[i].condition, rejected);
  }
  take_filters (sheet, filters);
}
