#include "store/row-mask-private.h"

#define N_ROWS 700

static void
check_stretch (WsRows found, const gboolean *in_set, WsRows within, gboolean wanted)
{
  WsRow first = within.first, end;

  while (first < within.end && in_set[first] != wanted)
    first++;
  for (end = first; end < within.end && in_set[end] == wanted;)
    end++;
  g_assert_cmpint (found.first, ==, first);
  g_assert_cmpint (found.end, ==, end);
}

/* Against an array of flags. The last rows lie past the mask's words. */
static void
test_like_flags (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int percent = 0; percent <= 100; percent += 10) {
    gboolean in_set[N_ROWS] = { 0 };
    guint64 *words = g_new0 (guint64, ws_mask_count_words (N_ROWS / 2));
    g_autoptr (WsRowMask) made = NULL, mask = NULL;
    g_autoptr (GVariant) stored = NULL;
    WsRow place = 0;

    for (WsRow row = 0; row < N_ROWS / 2; row++) {
      in_set[row] = g_rand_int_range (random, 0, 100) < percent;
      if (in_set[row])
        ws_mask_words_add (words, row);
    }
    made = ws_row_mask_new (words, ws_mask_count_words (N_ROWS / 2));
    stored = g_variant_ref_sink (ws_row_mask_serialize (made));
    mask = ws_row_mask_deserialize (stored);
    g_assert_true ((mask == NULL) == (percent == 0));

    for (WsRow row = 0; row < N_ROWS; row++) {
      WsRows within = { row, g_rand_int_range (random, row, N_ROWS) };

      g_assert_cmpint (ws_row_mask_has (mask, row), ==, in_set[row]);
      g_assert_cmpint (ws_row_mask_to_place (mask, row), ==, place);
      g_assert_cmpint (ws_row_mask_count (mask, (WsRows){ 0, row }), ==, row - place);
      check_stretch (ws_row_mask_first_in (mask, within), in_set, within, TRUE);
      check_stretch (ws_row_mask_first_out (mask, within), in_set, within, FALSE);
      if (!in_set[row])
        g_assert_cmpint (ws_row_mask_from_place (mask, place++), ==, row);
    }
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/row-mask/like-flags", test_like_flags);
  return g_test_run ();
}
