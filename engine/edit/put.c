/* Encodes the cells of "put-values" as the steps of edit/put-steps.h; put-apply.c reads them. */

#include "edit/put.h"

#include <string.h>

#include "base/append.h"
#include "base/workers.h"
#include "edit/put-steps.h"
#include "formula/separators.h"
#include "text/spelling.h"

/* A text is spelled out again if another has taken its slot, which bounds the work for each. */
#define N_TEXT_SLOTS (1 << 14)

#define FEWEST_PART_ROWS 8192
#define LONGEST_OPERAND 10

#define NO_STEP G_MAXUINT64

typedef struct {
  gsize offset; /* in the steps; 0 in a free slot */
  guint32 length, index;
  guint64 hash; /* of the text that was last sought here; another's frees the slot */
} KnownText;

typedef struct {
  WsPutStep kind;
  guint64 operand;
} Step;

struct WsPut {
  int column;
  GString *steps, *scratch;
  WsRow first, end; /* of the rows that the steps cover so far */
  WsRow n_repeats;  /* not yet among the steps */
  guint64 last_step, last_operand;
  KnownText *texts;
  guint32 n_texts;
  GHashTable *formulas; /* to their indices */
};

WsPut *
ws_put_new (int column)
{
  WsPut *put = g_new0 (WsPut, 1);

  put->column = column;
  put->steps = g_string_new (NULL);
  put->scratch = g_string_new (NULL);
  put->last_step = NO_STEP;
  put->formulas = g_hash_table_new_full (NULL, NULL, (GDestroyNotify) ws_formula_unref, NULL);
  return put;
}

void
ws_put_free (WsPut *put)
{
  if (put->steps != NULL)
    g_string_free (put->steps, TRUE);
  g_string_free (put->scratch, TRUE);
  g_hash_table_unref (put->formulas);
  g_free (put->texts);
  g_free (put);
}

static inline void
append_operand (GString *steps, guint64 operand)
{
  char *bytes = ws_append_start (steps, LONGEST_OPERAND);
  gsize length = 0;

  for (; operand >= 0x80; operand >>= 7)
    bytes[length++] = (char) (operand | 0x80);
  bytes[length++] = (char) operand;
  ws_append_finish (steps, length);
}

static void
append_string (GString *steps, WsText text)
{
  append_operand (steps, text.length);
  ws_append (steps, text.bytes, text.length);
}

static void
append_repeats (WsPut *put)
{
  if (put->n_repeats == 0)
    return;
  g_string_append_c (put->steps, WS_PUT_REPEAT);
  append_operand (put->steps, put->n_repeats);
  put->n_repeats = 0;
}

/* Moves on over `rows`, which get the cell that `step` and `operand` stand for. Returns whether the
 * caller has to append a step for it. */
static inline gboolean
advance (WsPut *put, WsRows rows, WsPutStep step, guint64 operand)
{
  gboolean repeats = put->last_step == step && put->last_operand == operand;

  g_return_val_if_fail (rows.first >= put->end && rows.first < rows.end, FALSE);
  if (rows.first > put->end || !repeats)
    append_repeats (put);
  if (rows.first > put->end) {
    g_string_append_c (put->steps, WS_PUT_SKIP);
    append_operand (put->steps, rows.first - put->end);
  }
  put->n_repeats += ws_rows_count (rows) - !repeats;
  put->end = rows.end;
  put->last_step = step;
  put->last_operand = operand;
  return !repeats;
}

static inline void
append_step (GString *steps, Step step)
{
  g_string_append_c (steps, (char) step.kind);
  if (step.kind == WS_PUT_NUMBER) {
    step.operand = GUINT64_TO_LE (step.operand);
    ws_append (steps, (const char *) &step.operand, sizeof step.operand);
  } else if (step.kind > WS_PUT_TRUE) {
    append_operand (steps, step.operand);
  }
}

static void
add_step (WsPut *put, WsRows rows, Step step)
{
  if (advance (put, rows, step.kind, step.operand))
    append_step (put->steps, step);
}

static guint64
hash_text (WsText text)
{
  guint64 hash = text.length;

  for (gsize at = 0; at < text.length; at += WS_SHORT_BYTES) {
    WsShortBytes words =
        ws_bytes_load_short (text.bytes + at, MIN (text.length - at, WS_SHORT_BYTES));

    hash = ws_hash_mix (ws_hash_mix (hash, words.head), words.tail);
  }
  return ws_hash_mix (hash, 0);
}

static KnownText *
find_slot (WsPut *put, WsText text)
{
  guint64 hash = hash_text (text);
  KnownText *known;

  if (put->texts == NULL)
    put->texts = g_new0 (KnownText, N_TEXT_SLOTS);
  known = &put->texts[hash % N_TEXT_SLOTS];
  if (known->hash != hash)
    *known = (KnownText){ .hash = hash };
  return known;
}

/* The index that the text has, or will get. */
static guint32
find_index (const WsPut *put, const KnownText *known, WsText text)
{
  return known->offset > 0 && known->length == text.length &&
                 ws_bytes_equal (put->steps->str + known->offset, text.bytes, text.length)
             ? known->index
             : put->n_texts;
}

static void
append_text (WsPut *put, KnownText *known, WsText text)
{
  if (find_index (put, known, text) < put->n_texts) {
    append_step (put->steps, (Step){ WS_PUT_KNOWN_TEXT, known->index });
    return;
  }
  g_string_append_c (put->steps, WS_PUT_TEXT);
  append_string (put->steps, text);
  *known = (KnownText){ put->steps->len - text.length, text.length, put->n_texts++, known->hash };
}

guint32
ws_put_add_text (WsPut *put, WsRows rows, WsText text)
{
  KnownText *known = find_slot (put, text);
  guint32 index = find_index (put, known, text);

  if (advance (put, rows, WS_PUT_KNOWN_TEXT, index))
    append_text (put, known, text);
  return index;
}

void
ws_put_add_known_text (WsPut *put, WsRows rows, guint32 index)
{
  add_step (put, rows, (Step){ WS_PUT_KNOWN_TEXT, index });
}

static gboolean
is_small_whole (double number)
{
  return number >= 0 && number <= G_MAXUINT32 && number == (guint32) number;
}

/* Of a value that is not text. */
static Step
find_step (WsValue value)
{
  if (ws_is_number (value) && is_small_whole (ws_real_of (value)))
    return (Step){ WS_PUT_WHOLE, (guint32) ws_real_of (value) };
  if (ws_is_number (value))
    return (Step){ WS_PUT_NUMBER, value };
  if (ws_is_boolean (value))
    return (Step){ value == WS_TRUE ? WS_PUT_TRUE : WS_PUT_FALSE, 0 };
  if (ws_is_error (value))
    return (Step){ WS_PUT_ERROR, value - WS_ERROR_TAG };
  return (Step){ WS_PUT_BLANK, 0 };
}

void
ws_put_add_value (WsPut *put, WsRows rows, WsValue value, WsText text)
{
  if (ws_is_text (value))
    ws_put_add_text (put, rows, text);
  else
    add_step (put, rows, find_step (value));
}

/* In one column, equal spellings are of equal values. */
void
ws_put_add_spelled (WsPut *put, WsRows rows, WsValue value, WsText text, WsText spelling)
{
  KnownText *known = spelling.length > 0 ? find_slot (put, spelling) : NULL;

  if (known == NULL) {
    ws_put_add_value (put, rows, value, text);
  } else if (advance (put, rows, WS_PUT_SPELLED, find_index (put, known, spelling))) {
    g_string_append_c (put->steps, WS_PUT_SPELLED);
    if (ws_is_text (value))
      append_text (put, find_slot (put, text), text);
    else
      append_step (put->steps, find_step (value));
    put->last_operand = find_index (put, known, spelling);
    append_text (put, known, spelling);
  }
}

void
ws_put_add_field (WsPut *put, WsRow row, const WsColumnFormat *format, WsValue value, WsText field)
{
  if (ws_spelling_is_usual (format, value, field, put->scratch))
    field.length = 0;
  ws_put_add_spelled (put, (WsRows){ row, row + 1 }, value, field, field);
}

void
ws_put_add_formula (WsPut *put, WsRows rows, WsFormula *formula, int column, WsRow row)
{
  guint n_formulas = g_hash_table_size (put->formulas);
  gpointer index;

  if (g_hash_table_lookup_extended (put->formulas, formula, NULL, &index)) {
    add_step (put, rows, (Step){ WS_PUT_KNOWN_FORMULA, GPOINTER_TO_UINT (index) });
  } else if (advance (put, rows, WS_PUT_KNOWN_FORMULA, n_formulas)) {
    g_autoptr (GString) text = g_string_new (NULL);

    ws_formula_print (formula, column, row, text);
    ws_formula_text_use_points (text->str);
    g_string_append_c (put->steps,
                       ws_formula_is_foreign (formula) ? WS_PUT_FOREIGN : WS_PUT_FORMULA);
    append_operand (put->steps, column);
    append_operand (put->steps, row);
    append_string (put->steps, (WsText){ text->str, text->len });
    g_hash_table_insert (put->formulas, ws_formula_ref (formula), GUINT_TO_POINTER (n_formulas));
  }
}

guint
ws_put_count_parts (WsRows rows)
{
  return CLAMP ((guint) ws_rows_count (rows) / FEWEST_PART_ROWS, 1, ws_workers_get_count ());
}

WsRows
ws_put_get_part_rows (WsRows rows, guint n_parts, guint index)
{
  gint64 count = ws_rows_count (rows);

  return (WsRows){ rows.first + (WsRow) (count * index / n_parts),
                   rows.first + (WsRow) (count * (index + 1) / n_parts) };
}

WsPut *
ws_put_new_part (WsRow first_row)
{
  WsPut *part = ws_put_new (0);

  part->first = part->end = first_row;
  return part;
}

/* Its steps are copied as they are, so the indices of texts are the part's from there on. */
void
ws_put_join (WsPut *put, WsPut *part)
{
  g_autoptr (WsPut) taken G_GNUC_UNUSED = part;

  if (ws_put_is_empty (part))
    return;
  advance (put, (WsRows){ part->first, part->first + 1 }, WS_PUT_FORGET, 0);
  if (put->n_texts > 0)
    g_string_append_c (put->steps, WS_PUT_FORGET);
  append_repeats (part);
  if (put->steps->len == 0) {
    g_string_free (put->steps, TRUE);
    put->steps = g_steal_pointer (&part->steps);
  } else {
    ws_append (put->steps, part->steps->str, part->steps->len);
  }
  g_clear_pointer (&put->texts, g_free);
  put->n_texts = part->n_texts;
  put->end = part->end;
  put->last_step = NO_STEP;
}

gboolean
ws_put_is_empty (const WsPut *put)
{
  return put->end == put->first;
}

gsize
ws_put_get_size (const WsPut *put)
{
  return put->steps->len;
}

GVariant *
ws_command_put_values (WsPut *put)
{
  g_autoptr (GBytes) steps = NULL;
  int column = put->column;

  append_repeats (put);
  steps = g_string_free_to_bytes (g_steal_pointer (&put->steps));
  ws_put_free (put);
  return g_variant_new (
      "(sv)", "put-values",
      g_variant_new ("(i@ay)", column,
                     g_variant_new_from_bytes (G_VARIANT_TYPE_BYTESTRING, steps, TRUE)));
}
