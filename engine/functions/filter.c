/* Numbers are tested in one vector loop, and only the other cells one by one. */

#include "functions/filter.h"

#include <string.h>

/* No cell has this value. */
#define UNDECIDED (WS_BLANK + 1)

#define RECENT_BITS 8
#define BATCH 256
#define MIN_FOLDED_TOGETHER 16

WS_FN ws_int
mask_of (bool truth)
{
  return -(ws_int) truth;
}

/* To any operand but a number, all numbers are alike. */
static ws_int
mask_for_order (WsCriterion criterion, int order)
{
  return mask_of (ws_is_number (criterion.operand)
                      ? ws_order_meets (criterion.test, order)
                      : ws_cell_meets (criterion.test, criterion.operand, 0));
}

/* Decides blanks, and numbers that need no rounding to 15 digits. Returns whether that was all. */
WS_VECTORISED static gboolean
filter_plain_cells (WsCriterion criterion, const WsValue *cells, const WsValue *kept, int n_rows,
                    WsValue *restrict out)
{
  ws_real operand = ws_is_number (criterion.operand) ? ws_real_of (criterion.operand) : 0;
  ws_int if_below = mask_for_order (criterion, -1), if_equal = mask_for_order (criterion, 0);
  ws_int if_above = mask_for_order (criterion, 1);
  ws_int if_blank = mask_of (ws_cell_meets (criterion.test, criterion.operand, WS_BLANK));
  ws_int undecided = 0;

  for (int i = 0; i < n_rows; i++) {
    ws_real x = ws_real_of (cells[i]);
    ws_int meets = ws_select (x < operand, if_below, ws_select (x > operand, if_above, if_equal));
    ws_int is_close = mask_of ((x != operand) & (fabs (x - operand) <= fabs (x) * WS_DIGITS_REACH));
    ws_int is_hard = (is_close | mask_of (cells[i] > WS_BLANK)) & mask_of (kept[i] != WS_BLANK);

    meets = ws_select (cells[i] == WS_BLANK, if_blank, meets);
    out[i] = ws_select (is_hard != 0, UNDECIDED, ws_select (meets != 0, kept[i], WS_BLANK));
    undecided |= is_hard;
  }
  return undecided == 0;
}

/* Most columns of text repeat a few strings, so it remembers answers. */
static void
filter_other_cells (WsTexts *texts, WsCriterion criterion, const WsValue *cells,
                    const WsValue *kept, int n_rows, WsValue *out)
{
  int bits = MIN (g_bit_storage (n_rows), RECENT_BITS);
  WsValue recent[1 << RECENT_BITS];
  bool answers[1 << RECENT_BITS];

  /* The number 0 is never undecided. */
  memset (recent, 0, sizeof (WsValue) << bits);
  for (int i = 0; i < n_rows; i++) {
    gsize slot = (gsize) cells[i] & ((1 << bits) - 1);

    if (out[i] != UNDECIDED)
      continue;
    if (recent[slot] != cells[i]) {
      recent[slot] = cells[i];
      answers[slot] = ws_criterion_matches (texts, criterion, cells[i]);
    }
    out[i] = ws_select (answers[slot], kept[i], WS_BLANK);
  }
}

/* Decides the texts, if the criterion only compares their keys, which are quicker to find together.
 */
static void
filter_by_keys (WsTexts *texts, WsCriterion criterion, const WsValue *cells, const WsValue *kept,
                int n_rows, WsValue *out)
{
  gboolean takes_equal = criterion.test == WS_TEST_EQUAL;
  int kind =
      takes_equal || criterion.among_codes ? WS_KEY_GROUPED (criterion.notation) : WS_KEY_EXACT;
  WsValue sought, values[BATCH], keys[BATCH];
  int places[BATCH];

  ws_find_keys (texts, kind, &criterion.operand, 1, &sought, 1);
  for (int i = 0; i < n_rows;) {
    int count = 0;

    for (; i < n_rows && count < BATCH; i++) {
      values[count] = cells[i];
      places[count] = i;
      count += (out[i] == UNDECIDED) & ws_is_text (cells[i]);
    }
    ws_find_keys (texts, kind, values, count, keys, 1);
    for (int j = 0; j < count; j++)
      out[places[j]] = ws_select ((keys[j] == sought) == takes_equal, kept[places[j]], WS_BLANK);
  }
}

void
ws_filter_values (WsTexts *texts, WsCriterion criterion, const WsValue *cells, const WsValue *kept,
                  int n_rows, WsValue *out)
{
  if (filter_plain_cells (criterion, cells, kept, n_rows, out))
    return;
  if ((criterion.test == WS_TEST_EQUAL || criterion.test == WS_TEST_NOT_EQUAL) &&
      criterion.operand != WS_BLANK)
    filter_by_keys (texts, criterion, cells, kept, n_rows, out);
  else if (n_rows >= MIN_FOLDED_TOGETHER && criterion.test >= WS_TEST_LIKE)
    ws_texts_fold_ahead (texts, cells, n_rows);
  filter_other_cells (texts, criterion, cells, kept, n_rows, out);
}
