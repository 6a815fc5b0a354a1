/* Values are compared as index/identity.h says, a chunk to a task. */

#include "tools/matcher.h"

#include <string.h>

#include "base/workers.h"
#include "index/identity.h"
#include "workbook/condition-private.h"
#include "calc/result-cells.h"
#include "store/row-mask-private.h"
#include "text/text-memo.h"
#include "tools/nuances.h"
#include "tools/speller.h"

/* Most columns repeat their values, so a task remembers its latest verdicts. */
#define MEMORY_BITS 10

typedef struct {
  WsValue value;
  const char *nuance; /* NULL for any */
} Operand;

typedef struct {
  const WsMatch *match;
  WsTexts *texts;
  WsConditionTest test;
  GArray *operands, *excepted; /* of Operand, in the order of compare_operands() */
  GString *needle;             /* folded */
  gboolean heeds_nuances;      /* so equal numbers may get unlike verdicts */
  WsVerdicts failing_texts;
  guint64 *words;
  GCancellable *cancellable;
} Matcher;

/* One task's. */
typedef struct {
  const Matcher *matcher;
  const WsValue *block; /* of the rows from `first_row` on */
  WsRow first_row;
  int count;
  bool texts_fail[WS_MEMO_BLOCK], has_read_texts;
  WsColumnFormat format; /* that its verdicts hold for */
  GString *shown;
  WsNuanceReader nuances;
  WsRow row;
  WsValue known[1 << MEMORY_BITS];
  guint8 fails[1 << MEMORY_BITS];
} Memory;

static int
compare_operands (gconstpointer one, gconstpointer other, gpointer texts)
{
  const Operand *a = one, *b = other;
  int order = ws_identity_compare (texts, a->value, b->value);

  return order != 0 || a->nuance == NULL || b->nuance == NULL ? order
                                                              : strcmp (a->nuance, b->nuance);
}

static gboolean
is_among (const Matcher *matcher, const GArray *operands, WsValue value, Memory *memory)
{
  Operand cell = { value, NULL };

  for (guint low = 0, high = operands->len; low < high;) {
    guint middle = (low + high) / 2;
    const Operand *operand = &g_array_index (operands, Operand, middle);
    int order = compare_operands (&cell, operand, matcher->texts);

    if (order == 0 && cell.nuance == NULL && operand->nuance != NULL) {
      cell.nuance = ws_nuance_reader_get (&memory->nuances, memory->row);
      order = strcmp (cell.nuance, operand->nuance);
    }
    if (order == 0)
      return TRUE;
    low = order > 0 ? middle + 1 : low;
    high = order > 0 ? high : middle;
  }
  return FALSE;
}

/* Whether `value` and that operand are of one type; if so, which comes first. */
static gboolean
compare (const Matcher *matcher, WsValue value, guint operand, int *order)
{
  WsValue bound = g_array_index (matcher->operands, Operand, operand).value;

  if (ws_is_text (value) && ws_is_text (bound))
    *order = ws_texts_compare (matcher->texts, value, bound);
  else if ((ws_is_number (value) && ws_is_number (bound)) ||
           (ws_is_boolean (value) && ws_is_boolean (bound)))
    *order = ws_identity_compare (matcher->texts, value, bound);
  else
    return FALSE;
  return TRUE;
}

/* In either order. */
static gboolean
is_between (const Matcher *matcher, WsValue value)
{
  int a, b;

  return compare (matcher, value, 0, &a) && compare (matcher, value, 1, &b) &&
         (a == 0 || b == 0 || (a < 0) != (b < 0));
}

static gboolean
has_needle (const Matcher *matcher, WsValue value, Memory *memory)
{
  const GString *needle = matcher->needle;
  GString *shown = g_string_truncate (memory->shown, 0);

  if (ws_is_text (value)) {
    ws_identity_fold (matcher->texts, value, shown);
  } else if (ws_is_number (value) && matcher->heeds_nuances) {
    WsText label = ws_nuance_reader_get_label (&memory->nuances, memory->row);

    g_string_ascii_down (g_string_append_len (shown, label.bytes, (gssize) label.length));
  } else if (value != WS_BLANK) {
    ws_field_show (shown, &memory->format, value, (WsText){ "", 0 });
    g_string_ascii_down (shown);
  }
  if (shown->len < needle->len)
    return FALSE;
  if (matcher->test == WS_CONDITION_BEGINS)
    return memcmp (shown->str, needle->str, needle->len) == 0;
  if (matcher->test == WS_CONDITION_ENDS)
    return memcmp (shown->str + shown->len - needle->len, needle->str, needle->len) == 0;
  return memmem (shown->str, shown->len, needle->str, needle->len) != NULL;
}

static inline gboolean
passes_test (const Matcher *matcher, WsValue value, Memory *memory)
{
  int order;

  switch (matcher->test) {
  case WS_CONDITION_EQUAL:
  case WS_CONDITION_ONE_OF:
    return is_among (matcher, matcher->operands, value, memory);
  case WS_CONDITION_NOT_EQUAL:
    return !is_among (matcher, matcher->operands, value, memory);
  case WS_CONDITION_GREATER:
    return compare (matcher, value, 0, &order) && order > 0;
  case WS_CONDITION_AT_LEAST:
    return compare (matcher, value, 0, &order) && order >= 0;
  case WS_CONDITION_LESS:
    return compare (matcher, value, 0, &order) && order < 0;
  case WS_CONDITION_AT_MOST:
    return compare (matcher, value, 0, &order) && order <= 0;
  case WS_CONDITION_BETWEEN:
    return is_between (matcher, value);
  case WS_CONDITION_CONTAINS:
  case WS_CONDITION_BEGINS:
  case WS_CONDITION_ENDS:
    return has_needle (matcher, value, memory);
  case WS_CONDITION_LACKS:
    return !has_needle (matcher, value, memory);
  case WS_CONDITION_BLANK:
    return ws_identity_compare (matcher->texts, value, WS_BLANK) == 0;
  case WS_CONDITION_NOT_BLANK:
    return ws_identity_compare (matcher->texts, value, WS_BLANK) != 0;
  case WS_CONDITION_ERROR:
    return ws_is_error (value);
  case WS_CONDITION_NOT_ERROR:
    return !ws_is_error (value);
  default:
    return TRUE;
  }
}

/* No value has all bits set. */
static void
forget (Memory *memory)
{
  memset (memory->known, 0xFF, sizeof memory->known);
}

/* Ends `rows` where numbers start to be shown in another style. Only a needle can tell. */
static void
follow_style (const WsMatch *match, WsRows *rows, Memory *memory)
{
  WsStretch stretch = ws_stretch_find (match->results, match->column, *rows);

  if (stretch.format.style != memory->format.style)
    forget (memory);
  memory->format = stretch.format;
  *rows = stretch.rows;
}

static inline gboolean
fails (Memory *memory, int index)
{
  const Matcher *matcher = memory->matcher;
  WsValue value = memory->block[index];

  memory->row = memory->first_row + index;
  return !passes_test (matcher, value, memory) ||
         is_among (matcher, matcher->excepted, value, memory);
}

static gboolean
text_fails (gpointer memory, int index, WsText text)
{
  return fails (memory, index);
}

/* The first text of a block that it has forgotten brings the verdicts of all. */
static gboolean
judge (Memory *memory, int index)
{
  if (!ws_is_text (memory->block[index]))
    return fails (memory, index);
  if (!memory->has_read_texts)
    ws_verdicts_read (&memory->matcher->failing_texts, memory->block, memory->count, text_fails,
                      memory, memory->texts_fail);
  memory->has_read_texts = true;
  return memory->texts_fail[index];
}

static void
match_block (Memory *memory)
{
  const WsValue *values = memory->block;
  const gboolean heeds_nuances = memory->matcher->heeds_nuances;

  memory->has_read_texts = false;
  for (int i = 0; i < memory->count;) {
    guint32 row = memory->first_row + i, bit = row % WS_MASK_WORD_ROWS;
    int end = MIN (memory->count, i + (int) (WS_MASK_WORD_ROWS - bit));
    guint64 word = 0;

    for (; i < end; i++, bit++) {
      guint slot = ((guint64) values[i] * 0x9E3779B97F4A7C15U) >> (64 - MEMORY_BITS);

      if (memory->known[slot] != values[i] || (heeds_nuances && ws_is_number (values[i]))) {
        memory->known[slot] = values[i];
        memory->fails[slot] = judge (memory, i);
      }
      word |= (guint64) memory->fails[slot] << bit;
    }
    memory->matcher->words[row / WS_MASK_WORD_ROWS] |= word;
  }
}

/* A chunk is whole words of the mask, so no two tasks write the same one. */
static void
match_chunk (gpointer data, guint task, guint worker)
{
  const Matcher *matcher = data;
  WsRows rest = ws_rows_get_chunk (matcher->match->rows, task);
  g_autofree WsValue *copy = g_new (WsValue, WS_CHUNK_ROWS);
  g_autoptr (GString) shown = g_string_new (NULL);
  const WsValue *values = ws_column_read (
      ws_results_get_column (matcher->match->results, matcher->match->column), rest, copy);
  Memory memory = { .matcher = matcher,
                    .shown = shown,
                    .nuances = { .results = matcher->match->results,
                                 .column = matcher->match->column } };

  forget (&memory);
  while (rest.first < rest.end && !g_cancellable_is_cancelled (matcher->cancellable)) {
    WsRows rows = rest;

    if (matcher->needle->len > 0)
      follow_style (matcher->match, &rows, &memory);
    for (memory.first_row = rows.first; memory.first_row < rows.end;
         memory.first_row += WS_MEMO_BLOCK) {
      memory.block = values + (memory.first_row - rows.first);
      memory.count = MIN (rows.end - memory.first_row, WS_MEMO_BLOCK);
      match_block (&memory);
    }
    values += ws_rows_count (rows);
    rest.first = rows.end;
  }
  ws_nuance_reader_clear (&memory.nuances);
}

static GArray *
sort_operands (const GPtrArray *variants, WsTexts *texts)
{
  GArray *operands = g_array_new (FALSE, FALSE, sizeof (Operand));

  for (guint i = 0; i < variants->len; i++) {
    Operand operand = { ws_condition_value_get (variants->pdata[i], texts),
                        ws_condition_value_get_nuance (variants->pdata[i]) };

    g_array_append_val (operands, operand);
  }
  g_array_sort_with_data (operands, compare_operands, texts);
  return operands;
}

gboolean
ws_match_find_rejected (const WsMatch *match, WsRowMask **rejected, GCancellable *cancellable,
                        GError **error)
{
  gsize n_words = ws_mask_count_words (match->rows.end);
  g_autofree guint64 *words = g_new (guint64, n_words);
  g_autoptr (GString) needle = g_string_new (NULL);
  g_autoptr (GPtrArray) stored_operands = NULL, stored_excepted = NULL;
  g_autoptr (GArray) operands = NULL, excepted = NULL;
  Matcher matcher = { match,
                      ws_results_get_texts (match->results),
                      .needle = needle,
                      .heeds_nuances = ws_nuances_are_possible (match->results, match->column),
                      .words = words,
                      .cancellable = cancellable };

  if (!ws_condition_unpack (match->condition, &matcher.test, &stored_operands, &stored_excepted,
                            error))
    return FALSE;
  matcher.operands = operands = sort_operands (stored_operands, matcher.texts);
  matcher.excepted = excepted = sort_operands (stored_excepted, matcher.texts);
  if (ws_condition_reads_text (matcher.test))
    ws_identity_fold (matcher.texts, g_array_index (operands, Operand, 0).value, needle);

  for (gsize i = 0; i < n_words; i++)
    words[i] = ws_row_mask_get_word (match->also_rejected, i);
  ws_verdicts_init (&matcher.failing_texts, matcher.texts, ws_rows_count (match->rows));
  if (matcher.test != WS_CONDITION_ANY || excepted->len > 0)
    ws_workers_run (ws_rows_count_chunks (match->rows), match_chunk, &matcher);
  ws_verdicts_clear (&matcher.failing_texts);
  if (g_cancellable_set_error_if_cancelled (cancellable, error) ||
      !ws_texts_check (matcher.texts, error))
    return FALSE;
  *rejected = ws_row_mask_new (g_steal_pointer (&words), n_words);
  return TRUE;
}
