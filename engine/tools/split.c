/* The parts are surveyed and typed as the fields of a file are, so that one set of rules finds the
 * codes, decimal marks and date orders of both. Each thread takes a share of the rows, and splits a
 * text that has only words in it once. */

#include "tools/split.h"

#include <string.h>

#include "base/cursor.h"
#include "base/memory.h"
#include "base/workers.h"
#include "calc/result-cells.h"
#include "edit/batch.h"
#include "edit/put.h"
#include "formats/typing.h"
#include "text/text-memo.h"
#include "tools/speller.h"

/* In the memo, in place of the index that a part has in its put. */
#define NO_PART G_MAXUINT32

/* The survey remembers texts of so many parts: a bit for each that is a near miss. */
#define MOST_REMEMBERED_PARTS 32

/* In order of preference. The first of each pair is what is looked for. */
static const char *const separators[][2] = {
  { "\t", "\t" }, { ";", ";" }, { "|", "|" }, { ",", "," }, { " / ", "/" }, { " - ", " - " },
  { " ", " " },   { "/", "/" }, { "@", "@" }, { "-", "-" }, { "_", "_" },   { ":", ":" },
};

typedef struct Share Share;

typedef struct {
  const WsResults *results;
  const WsSplit *split;
  int column;
  WsRows rows;
  GCancellable *cancellable;
  Share *shares;
  guint n_shares;

  GArray *typings; /* a WsColumnTyping for each new column */
  WsPut *puts[WS_MAX_SPLIT_PARTS];
} Splitter;

struct Share {
  const Splitter *splitter;
  WsRows rows;
  WsSpeller speller;
  GArray *parts;
  WsTextMemo memo;

  GArray *typings; /* with the surveys of its rows */
  guint64 n_bytes;
  WsPut *puts[WS_MAX_SPLIT_PARTS];
};

const char *
ws_split_guess_separator (const char *const *samples)
{
  guint n_samples = g_strv_length ((char **) samples), most = 0;
  const char *best = ",";

  for (gsize i = 0; i < G_N_ELEMENTS (separators) && 2 * most <= n_samples; i++) {
    guint count = 0;

    for (guint j = 0; j < n_samples; j++)
      count += strstr (samples[j], separators[i][0]) != NULL;
    if (count > most) {
      most = count;
      best = separators[i][1];
    }
  }
  return best;
}

static WsCursor
trim_spaces (const char *at, const char *end)
{
  while (at < end && *at == ' ')
    at++;
  while (end > at && end[-1] == ' ')
    end--;
  return (WsCursor){ at, end };
}

void
ws_split_apply (const WsSplit *split, WsText text, GArray *parts)
{
  gsize length = strlen (split->separator);
  gboolean is_of_spaces = strspn (split->separator, " ") == length;
  WsCursor rest = { text.bytes, text.bytes + text.length };
  guint count = 0;
  const char *next;

  do {
    WsCursor part;

    if (is_of_spaces)
      rest = trim_spaces (rest.at, rest.end);
    next = (int) count + 1 < MIN (split->most_parts, WS_MAX_SPLIT_PARTS)
               ? memmem (rest.at, rest.end - rest.at, split->separator, length)
               : NULL;
    part = trim_spaces (rest.at, next != NULL ? next : rest.end);
    if (count == parts->len)
      g_array_set_size (parts, count + 1);
    g_array_index (parts, WsText, count++) = (WsText){ part.at, part.end - part.at };
    if (next != NULL)
      rest.at = next + length;
  } while (next != NULL);
  if (count < parts->len)
    g_array_set_size (parts, count);
}

/* `known` is what the memo has on the cell; without that, the share has its parts. */
typedef void (*VisitFunc) (Share *share, WsRow row, WsValue value, const guint32 *known);

static void
visit_stretch (Share *share, const WsStretch *stretch, VisitFunc visit)
{
  for (WsRow first = stretch->rows.first; first < stretch->rows.end; first += WS_MEMO_BLOCK) {
    int count = MIN (stretch->rows.end - first, WS_MEMO_BLOCK);
    WsValue copy[WS_MEMO_BLOCK];
    const WsValue *values =
        ws_column_read (stretch->values, (WsRows){ first, first + count }, copy);

    ws_text_memo_prefetch (&share->memo, ws_results_get_texts (stretch->results), values, count);
    for (int i = 0; i < count; i++) {
      const guint32 *known = ws_text_memo_find (&share->memo, values[i]);

      if (known == NULL)
        ws_split_apply (share->splitter->split,
                        ws_speller_show (&share->speller, stretch, first + i), share->parts);
      visit (share, first + i, values[i], known);
    }
  }
}

/* On a copy, as other threads write beside it. */
static void
visit_cells (Share *place, guint n_words, VisitFunc visit)
{
  const Splitter *splitter = place->splitter;
  Share share = *place;

  share.parts = g_array_new (FALSE, FALSE, sizeof (WsText));
  ws_speller_init (&share.speller);
  ws_text_memo_init (&share.memo, ws_rows_count (share.rows), n_words);
  for (WsRows rest = share.rows;
       rest.first < rest.end && !g_cancellable_is_cancelled (splitter->cancellable);) {
    WsStretch stretch =
        ws_stretch_find (splitter->results, splitter->column, ws_rows_in_chunk (rest));

    visit_stretch (&share, &stretch, visit);
    rest.first = stretch.rows.end;
  }
  ws_text_memo_clear (&share.memo);
  ws_speller_clear (&share.speller);
  g_array_unref (share.parts);
  place->n_bytes = share.n_bytes;
}

static WsColumnTyping *
get_typing (GArray *typings, guint index)
{
  if (index >= typings->len)
    g_array_set_size (typings, index + 1);
  return &g_array_index (typings, WsColumnTyping, index);
}

static void
survey_cell (Share *share, WsRow row, WsValue value, const guint32 *known)
{
  gboolean is_memorable = ws_is_text (value) && share->parts->len <= MOST_REMEMBERED_PARTS;
  guint32 near_misses = 0;

  for (guint32 rest = known != NULL ? *known : 0; rest != 0; rest &= rest - 1)
    ws_survey_add_near_misses (&get_typing (share->typings, __builtin_ctz (rest))->survey, 1, row);
  if (known != NULL)
    return;
  for (guint i = 0; i < share->parts->len; i++) {
    WsText part = g_array_index (share->parts, WsText, i);
    WsColumnTyping *typing = get_typing (share->typings, i);
    WsRow n_before = typing->survey.n_near_misses;
    WsFieldScan scan;

    ws_field_scan (&typing->format, part.bytes, part.length, &scan);
    ws_survey_add_field (&typing->survey, row, part, &scan);
    share->n_bytes += part.length;
    is_memorable &= scan.shape == WS_SHAPE_OTHER;
    if (is_memorable && typing->survey.n_near_misses > n_before)
      near_misses |= 1U << i;
  }
  if (is_memorable)
    *ws_text_memo_add (&share->memo, value) = near_misses;
}

static void
survey_share (gpointer data, guint task, guint worker)
{
  Share *share = &((Splitter *) data)->shares[task];

  share->typings = g_array_new (FALSE, TRUE, sizeof (WsColumnTyping));
  visit_cells (share, 1, survey_cell);
}

static gboolean
survey_parts (Splitter *self, GError **error)
{
  ws_workers_run (self->n_shares, survey_share, self);
  for (guint i = 0; i < self->n_shares; i++) {
    g_autoptr (GArray) own = g_steal_pointer (&self->shares[i].typings);

    for (guint j = 0; j < own->len; j++)
      ws_survey_add_survey (&get_typing (self->typings, j)->survey, &get_typing (own, j)->survey);
  }
  return !g_cancellable_set_error_if_cancelled (self->cancellable, error);
}

/* Among other numbers a file keeps the zeros of 007 in its field; here only text can. Returns
 * whether `index` says all about the part. */
static gboolean
put_part (WsPut *put, const WsColumnFormat *format, WsRow row, WsText part, guint32 *index)
{
  WsFieldScan scan;
  WsValue value = ws_field_scan (format, part.bytes, part.length, &scan);

  *index = NO_PART;
  if (value == WS_TEXT || ws_text_is_zero_padded (part))
    *index = ws_put_add_text (put, (WsRows){ row, row + 1 }, scan.text);
  else if (value != WS_BLANK)
    ws_put_add_field (put, row, format, value, part);
  return *index != NO_PART || value == WS_BLANK;
}

static void
put_cell (Share *share, WsRow row, WsValue value, const guint32 *known)
{
  GArray *typings = share->splitter->typings;
  gboolean is_memorable = ws_is_text (value);
  guint32 indices[WS_MAX_SPLIT_PARTS], *words;

  for (guint i = 0; known != NULL && i < typings->len; i++) {
    if (known[i] != NO_PART)
      ws_put_add_known_text (share->puts[i], (WsRows){ row, row + 1 }, known[i]);
  }
  if (known != NULL)
    return;
  for (guint i = 0; i < share->parts->len; i++)
    is_memorable &= put_part (share->puts[i], &get_typing (typings, i)->format, row,
                              g_array_index (share->parts, WsText, i), &indices[i]);
  if (!is_memorable)
    return;
  words = ws_text_memo_add (&share->memo, value);
  for (guint i = 0; i < typings->len; i++)
    words[i] = i < share->parts->len ? indices[i] : NO_PART;
}

static void
put_share (gpointer data, guint task, guint worker)
{
  const Splitter *self = data;
  Share *share = &self->shares[task];

  for (guint i = 0; i < self->typings->len; i++)
    share->puts[i] = ws_put_new_part (share->rows.first);
  visit_cells (share, self->typings->len, put_cell);
}

/* Where the parts leave it open, the file's way with numbers and dates holds. */
static gboolean
put_parts (Splitter *self, WsRow header, GError **error)
{
  const WsSheet *sheet = ws_results_get_sheet (self->results);
  const WsColumnFormat *format = &ws_sheet_get_column (sheet, self->column)->format;
  guint64 n_bytes = (guint64) self->typings->len * ws_rows_count (self->rows) * sizeof (WsValue);
  g_autofree char *whole = ws_sheet_name_column (sheet, self->column);

  for (guint i = 0; i < self->n_shares; i++)
    n_bytes += self->shares[i].n_bytes;
  if (!ws_memory_check (3 * n_bytes, error))
    return FALSE;
  ws_typing_decide (self->typings,
                    &(WsReadOptions){ .delimiter = format->decimal_comma ? ';' : ',',
                                      .has_date_order = format->date_order != WS_DATES_YMD,
                                      .date_order = format->date_order });
  ws_workers_run (self->n_shares, put_share, self);
  for (guint i = 0; i < self->typings->len; i++) {
    g_autofree char *name = g_strdup_printf ("%s %u", whole, i + 1);

    self->puts[i] = ws_put_new (self->column + 1 + (int) i);
    if (header >= 0)
      ws_put_add_text (self->puts[i], (WsRows){ header, header + 1 },
                       (WsText){ name, strlen (name) });
    for (guint j = 0; j < self->n_shares; j++)
      ws_put_join (self->puts[i], self->shares[j].puts[i]);
  }
  return !g_cancellable_set_error_if_cancelled (self->cancellable, error);
}

static GVariant *
make_command (Splitter *self)
{
  const WsColumnFormat *usual =
      &ws_sheet_get_column (ws_results_get_sheet (self->results), WS_MAX_COLUMNS)->format;
  g_autoptr (GPtrArray) commands = ws_commands_new ();
  int first = self->column + 1;

  ws_commands_add (commands, ws_command_insert_columns (first, first + (int) self->typings->len));
  for (guint i = 0; i < self->typings->len; i++) {
    WsColumnFormat format = get_typing (self->typings, i)->format;

    /* Numbers are saved with the file's mark, whichever they were read with. */
    format.decimal_comma = usual->decimal_comma;
    if (format.type != usual->type || format.style != usual->style)
      ws_commands_add (commands, ws_command_set_format (first + (int) i, &format));
    ws_commands_add (commands, ws_command_put_values (g_steal_pointer (&self->puts[i])));
  }
  return ws_commands_join (commands);
}

GVariant *
ws_command_split_column (const WsResults *results, WsTable table, int column, const WsSplit *split,
                         int *n_columns, GCancellable *cancellable, GError **error)
{
  guint n_shares = ws_put_count_parts (table.body.rows);
  g_autofree Share *shares = g_new (Share, n_shares);
  g_autoptr (GArray) typings = g_array_new (FALSE, TRUE, sizeof (WsColumnTyping));
  Splitter self = { .results = results,
                    .split = split,
                    .column = column,
                    .rows = table.body.rows,
                    .shares = shares,
                    .n_shares = n_shares,
                    .cancellable = cancellable,
                    .typings = typings };
  GVariant *command = NULL;

  for (guint i = 0; i < n_shares; i++)
    shares[i] = (Share){ &self, .rows = ws_put_get_part_rows (self.rows, n_shares, i) };
  if (survey_parts (&self, error) && typings->len > 1 && put_parts (&self, table.header, error))
    command = make_command (&self);
  for (guint i = 0; i < typings->len; i++)
    g_clear_pointer (&self.puts[i], ws_put_free);
  *n_columns = command != NULL ? (int) typings->len : 0;
  return command;
}
