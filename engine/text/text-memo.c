/* Both tables go by a text's id, so nothing is hashed. */

#include "text/text-memo.h"

#include "base/memory.h"

/* Zeroing the verdicts of so many texts takes as long as judging one. */
#define TEXTS_PER_CELL 256

#define FEWEST_BITS 4
#define MOST_BYTES (8 << 20)

enum {
  UNKNOWN,
  NO,
  YES
};

void
ws_verdicts_init (WsVerdicts *self, WsTexts *texts, guint64 n_cells)
{
  guint64 n_texts = ws_texts_get_version (texts);

  *self = (WsVerdicts){ texts,
                        n_cells >= n_texts / TEXTS_PER_CELL ? g_malloc0 (2 * n_texts + 1) : NULL };
}

void
ws_verdicts_clear (WsVerdicts *self)
{
  g_clear_pointer (&self->known, g_free);
}

static inline guint8
recall (const WsVerdicts *self, WsValue text)
{
  return self->known != NULL
             ? __atomic_load_n (&self->known[ws_text_index (text)], __ATOMIC_RELAXED)
             : UNKNOWN;
}

void
ws_verdicts_read (const WsVerdicts *self, const WsValue *values, int count, WsJudgeFunc judge,
                  gpointer data, bool *out)
{
  const WsVerdicts local = *self; /* which no store to `out` can change */
  WsValue unknown[WS_MEMO_BLOCK];
  WsText bytes[WS_MEMO_BLOCK];
  int places[WS_MEMO_BLOCK], n_unknown = 0;

  /* With no branch, as none could tell the blanks of a column from its texts. */
  for (int i = 0; i < count; i++) {
    gboolean is_text = ws_is_text (values[i]);
    guint8 verdict = recall (&local, values[i] & -(WsValue) is_text);

    out[i] = is_text & (verdict == YES);
    unknown[n_unknown] = values[i];
    places[n_unknown] = i;
    n_unknown += is_text & (verdict == UNKNOWN);
  }
  if (n_unknown > 0)
    ws_texts_get_many (self->texts, unknown, n_unknown, bytes);
  for (int i = 0; i < n_unknown; i++) {
    guint8 verdict = recall (self, unknown[i]);

    if (verdict == UNKNOWN)
      verdict = judge (data, places[i], bytes[i]) ? YES : NO;
    if (self->known != NULL)
      __atomic_store_n (&self->known[ws_text_index (unknown[i])], verdict, __ATOMIC_RELAXED);
    out[places[i]] = verdict == YES;
  }
}

void
ws_text_memo_init (WsTextMemo *self, WsRow n_cells, guint n_words)
{
  gsize slot_bytes = (1 + n_words) * sizeof (guint32);

  self->stride = 1 + n_words;
  self->bits =
      MAX (MIN (g_bit_storage (n_cells), g_bit_storage (MOST_BYTES / slot_bytes) - 1), FEWEST_BITS);
  self->slots = ws_memory_new_large (slot_bytes << self->bits);
}

void
ws_text_memo_clear (WsTextMemo *self)
{
  g_clear_pointer (&self->slots, g_free);
}

int
ws_text_memo_list_missing (const WsTextMemo *self, const WsValue *values, int count,
                           WsValue *missing)
{
  int n_missing = 0;

  for (int i = 0; i < count; i++) {
    missing[n_missing] = values[i];
    if (ws_is_text (values[i]))
      n_missing +=
          *ws_text_memo_get_slot (self, values[i]) != ws_text_memo_get_tag (self, values[i]);
  }
  return n_missing;
}

void
ws_text_memo_prefetch (const WsTextMemo *self, WsTexts *texts, const WsValue *values, int count)
{
  WsValue missing[WS_MEMO_BLOCK];
  WsText bytes[WS_MEMO_BLOCK];
  int n_missing = ws_text_memo_list_missing (self, values, count, missing);

  if (n_missing > 0)
    ws_texts_get_many (texts, missing, n_missing, bytes);
}
