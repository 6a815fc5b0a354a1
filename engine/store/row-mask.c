/* Each word has the count of rows before it, so counting takes constant time. */

#include "store/row-mask-private.h"

#include <string.h>

struct WsRowMask {
  guint64 *words;
  WsRow *before; /* for each word and for the end, how many rows of the set come earlier */
  gsize n_words;
};

WsRowMask *
ws_row_mask_new (guint64 *words, gsize n_words)
{
  WsRowMask *mask;

  while (n_words > 0 && words[n_words - 1] == 0)
    n_words--;
  if (n_words == 0) {
    g_free (words);
    return NULL;
  }
  mask = g_atomic_rc_box_new (WsRowMask);
  *mask = (WsRowMask){ words, g_new (WsRow, n_words + 1), n_words };
  mask->before[0] = 0;
  for (gsize i = 0; i < n_words; i++)
    mask->before[i + 1] = mask->before[i] + __builtin_popcountll (words[i]);
  return mask;
}

WsRowMask *
ws_row_mask_ref (WsRowMask *mask)
{
  return mask != NULL ? g_atomic_rc_box_acquire (mask) : NULL;
}

static void
mask_clear (gpointer data)
{
  WsRowMask *mask = data;

  g_free (mask->words);
  g_free (mask->before);
}

void
ws_row_mask_unref (WsRowMask *mask)
{
  if (mask != NULL)
    g_atomic_rc_box_release_full (mask, mask_clear);
}

gsize
ws_row_mask_get_n_words (const WsRowMask *mask)
{
  return mask != NULL ? mask->n_words : 0;
}

guint64
ws_row_mask_get_word (const WsRowMask *mask, gsize index)
{
  return index < ws_row_mask_get_n_words (mask) ? mask->words[index] : 0;
}

gboolean
ws_row_mask_equal (const WsRowMask *a, const WsRowMask *b)
{
  return a == b || (a != NULL && b != NULL && a->n_words == b->n_words &&
                    memcmp (a->words, b->words, a->n_words * sizeof *a->words) == 0);
}

gboolean
ws_row_mask_has (const WsRowMask *mask, WsRow row)
{
  guint64 word = ws_row_mask_get_word (mask, (gsize) row / WS_MASK_WORD_ROWS);

  return (word >> ((guint) row % WS_MASK_WORD_ROWS) & 1) != 0;
}

static WsRow
count_before (const WsRowMask *mask, WsRow row)
{
  gsize index = (gsize) row / WS_MASK_WORD_ROWS;
  guint64 earlier = (G_GUINT64_CONSTANT (1) << ((guint) row % WS_MASK_WORD_ROWS)) - 1;

  if (mask == NULL || row <= 0)
    return 0;
  if (index >= mask->n_words)
    return mask->before[mask->n_words];
  return mask->before[index] + __builtin_popcountll (mask->words[index] & earlier);
}

WsRow
ws_row_mask_count (const WsRowMask *mask, WsRows within)
{
  return MAX (count_before (mask, within.end) - count_before (mask, within.first), 0);
}

WsRow
ws_row_mask_to_place (const WsRowMask *mask, WsRow row)
{
  return row - count_before (mask, row);
}

WsRow
ws_row_mask_from_place (const WsRowMask *mask, WsRow place)
{
  WsRow low = place, high = place + count_before (mask, WS_MAX_ROWS);

  while (low < high) {
    WsRow middle = low + (high - low) / 2;

    if (ws_row_mask_to_place (mask, middle + 1) > place)
      high = middle;
    else
      low = middle + 1;
  }
  return low;
}

/* The first row of `within` that is in the set, or outside it; else the end. */
static WsRow
find_row (const WsRowMask *mask, WsRows within, gboolean in_set)
{
  for (WsRow row = within.first; row < within.end; row = (row | (WS_MASK_WORD_ROWS - 1)) + 1) {
    gsize index = (gsize) row / WS_MASK_WORD_ROWS;
    guint64 wanted;

    if (index >= ws_row_mask_get_n_words (mask))
      return in_set ? within.end : row;
    wanted = (in_set ? mask->words[index] : ~mask->words[index]) >> (row % WS_MASK_WORD_ROWS);
    if (wanted != 0)
      return MIN (row + __builtin_ctzll (wanted), within.end);
  }
  return within.end;
}

static WsRows
find_stretch (const WsRowMask *mask, WsRows within, gboolean in_set)
{
  within.first = find_row (mask, within, in_set);
  within.end = find_row (mask, within, !in_set);
  return within;
}

WsRows
ws_row_mask_first_in (const WsRowMask *mask, WsRows within)
{
  return find_stretch (mask, within, TRUE);
}

WsRows
ws_row_mask_first_out (const WsRowMask *mask, WsRows within)
{
  return find_stretch (mask, within, FALSE);
}

GVariant *
ws_row_mask_serialize (const WsRowMask *mask)
{
  return g_variant_new_fixed_array (G_VARIANT_TYPE_UINT64, mask != NULL ? mask->words : NULL,
                                    ws_row_mask_get_n_words (mask), sizeof (guint64));
}

WsRowMask *
ws_row_mask_deserialize (GVariant *words)
{
  gsize n_words;
  const guint64 *stored = g_variant_get_fixed_array (words, &n_words, sizeof *stored);

  n_words = MIN (n_words, ws_mask_count_words (WS_MAX_ROWS));
  return ws_row_mask_new (g_memdup2 (stored, n_words * sizeof *stored), n_words);
}
