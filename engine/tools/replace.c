/* Making the command that replaces what a search finds. Many inputs are changed on all cores, and
 * each thread works on a distinct text only once. */

#include <string.h>

#include "base/memory.h"
#include "base/workers.h"
#include "calc/result-cells.h"
#include "edit/batch.h"
#include "edit/put.h"
#include "tools/find.h"
#include "tools/speller.h"
#include "store/row-mask-private.h"
#include "text/text-memo.h"
#include "tools/pattern-private.h"

/* In the memo, in place of the index that its new text has in the put. */
#define UNCHANGED G_MAXUINT32

/* Room is checked for each time that a command has grown by this. */
#define BYTES_PER_CHECK (16 << 20)

typedef struct {
  const WsResults *results;
  const WsSearch *search;
  const char *replacement;
  GCancellable *cancellable;

  /* Each thread has its own of these. */
  WsPattern *pattern;
  WsSpeller speller;
  GString *text;
  gsize checked_size;
  WsReplaced replaced;
  GError *error;
} Replacer;

typedef struct {
  Replacer replacer;
  WsPut *put;
} Part;

typedef struct {
  const Replacer *model;
  const WsStretch *stretch;
  const WsRowMask *found;
  Part *parts;
  guint n_parts;
} Job;

static void
replacer_init (Replacer *self, const Replacer *model)
{
  *self = (Replacer){ model->results,
                      model->search,
                      model->replacement,
                      model->cancellable,
                      ws_pattern_new_local (model->search->pattern),
                      .text = g_string_new (NULL) };
  ws_speller_init (&self->speller);
}

/* It leaves the figures and the error. */
static void
replacer_clear (Replacer *self)
{
  ws_speller_clear (&self->speller);
  g_string_free (self->text, TRUE);
  ws_pattern_unref (self->pattern);
}

/* WS_TEXT for any text. Text stays text if it was kept so although it reads as a value, or would
 * lose zeros as one. */
static WsValue
read_input (const WsColumnFormat *format, WsValue old, WsText before, WsText after)
{
  WsFieldScan scan;
  WsValue value =
      after.bytes[0] == '\'' ? WS_TEXT : ws_field_scan (format, after.bytes, after.length, &scan);

  if (value != WS_BLANK && value != WS_TEXT && ws_is_text (old) &&
      (ws_text_is_zero_padded (after) ||
       ws_field_scan (format, before.bytes, before.length, &scan) != WS_TEXT))
    return WS_TEXT;
  return value;
}

/* Returns whether it changes. */
static gboolean
replace_input (Replacer *self, const WsStretch *stretch, WsRow row, WsValue old, WsTextMemo *memo,
               WsPut *put)
{
  const guint32 *known = ws_text_memo_find (memo, old);
  WsRows rows = { row, row + 1 };
  guint32 index = UNCHANGED;
  WsText before;

  if (known != NULL) {
    if (*known != UNCHANGED)
      ws_put_add_known_text (put, rows, *known);
    return *known != UNCHANGED;
  }
  before = ws_speller_spell_input (&self->speller, stretch, row);
  if (ws_pattern_replace (self->pattern, self->replacement, before, self->text, &self->error)) {
    WsText after = { self->text->str, self->text->len };
    WsValue value = read_input (&stretch->format, old, before, after);

    if (value != WS_TEXT) {
      ws_put_add_field (put, row, &stretch->format, value, after);
      return TRUE;
    }
    index = ws_put_add_text (put, rows, after);
  }
  if (ws_is_text (old))
    *ws_text_memo_add (memo, old) = index;
  return index != UNCHANGED;
}

static gboolean
may_go_on (Replacer *self, const WsPut *put)
{
  gsize size = ws_put_get_size (put);

  if (g_cancellable_set_error_if_cancelled (self->cancellable, &self->error))
    return FALSE;
  if (size < self->checked_size + BYTES_PER_CHECK)
    return TRUE;
  self->checked_size = size;
  return ws_memory_check (2 * (guint64) size, &self->error);
}

static void
replace_rows (Replacer *self, const WsStretch *stretch, WsRows rows, const WsRowMask *found,
              WsPut *put)
{
  g_auto (WsTextMemo) memo = { 0 };

  ws_text_memo_init (&memo, ws_row_mask_count (found, rows), 1);
  while (rows.first < rows.end && self->error == NULL && may_go_on (self, put)) {
    guint32 places[WS_MEMO_BLOCK];
    WsValue values[WS_MEMO_BLOCK];
    int count = 0;

    for (; rows.first < rows.end && count < WS_MEMO_BLOCK; rows.first++) {
      places[count] = rows.first;
      count += ws_row_mask_has (found, rows.first) != FALSE;
    }
    ws_column_gather (stretch->values, 0, places, count, values);
    ws_text_memo_prefetch (&memo, ws_results_get_texts (self->results), values, count);
    for (int i = 0; i < count && self->error == NULL; i++)
      self->replaced.n_changed +=
          replace_input (self, stretch, (WsRow) places[i], values[i], &memo, put);
  }
}

static void
replace_part (gpointer data, guint task, guint worker)
{
  const Job *job = data;
  WsRows rows = ws_put_get_part_rows (job->stretch->rows, job->n_parts, task);
  Part part = { .put = ws_put_new_part (rows.first) };

  replacer_init (&part.replacer, job->model);
  replace_rows (&part.replacer, job->stretch, rows, job->found, part.put);
  replacer_clear (&part.replacer);
  job->parts[task] = part;
}

static void
replace_inputs (Replacer *self, const WsStretch *stretch, const WsRowMask *found, WsPut *put)
{
  guint n_parts = ws_put_count_parts (stretch->rows);
  g_autofree Part *parts = g_new (Part, n_parts);

  if (n_parts == 1) {
    replace_rows (self, stretch, stretch->rows, found, put);
    return;
  }
  ws_workers_run (n_parts, replace_part, &(Job){ self, stretch, found, parts, n_parts });
  for (guint i = 0; i < n_parts; i++) {
    if (self->error == NULL)
      self->error = g_steal_pointer (&parts[i].replacer.error);
    g_clear_error (&parts[i].replacer.error);
    self->replaced.n_changed += parts[i].replacer.replaced.n_changed;
    ws_put_join (put, parts[i].put);
  }
}

/* The formula of that cell with its quoted texts changed; NULL if none changes. */
static WsFormula *
replace_quoted (Replacer *self, const WsFormula *formula, int column, WsRow row)
{
  g_autoptr (GString) spelled = g_string_new (NULL);
  g_autoptr (WsFormula) parsed = NULL;
  gboolean changed = FALSE;
  const WsNode *nodes;
  guint n_nodes;

  /* Parsed again, for the places of its nodes in this cell's spelling. */
  ws_formula_print (formula, column, row, spelled);
  parsed = ws_formula_parse (spelled->str, -1, column, row, NULL, &self->error);
  if (parsed == NULL)
    return NULL;
  nodes = ws_formula_get_nodes (parsed, &n_nodes);
  while (n_nodes > 0 && self->error == NULL) {
    const WsNode *node = &nodes[--n_nodes];

    if (node->kind != WS_NODE_TEXT || node->text[0] == '\0' ||
        !ws_pattern_replace (self->pattern, self->replacement,
                             (WsText){ node->text, strlen (node->text) }, self->text, &self->error))
      continue;
    g_string_replace (self->text, "\"", "\"\"", 0);
    g_string_erase (spelled, node->start + 1, node->end - node->start - 2);
    g_string_insert (spelled, node->start + 1, self->text->str);
    changed = TRUE;
  }
  return changed && self->error == NULL
             ? ws_formula_revise (formula, spelled->str, column, row, &self->error)
             : NULL;
}

static gboolean
is_within_search (const Replacer *self, WsRows rows)
{
  return rows.first >= self->search->area.rows.first && rows.end <= self->search->area.rows.end &&
         ws_row_mask_count (ws_sheet_get_hidden (ws_results_get_sheet (self->results)), rows) == 0;
}

/* Returns the row to go on from. */
static WsRow
replace_results (Replacer *self, const WsStretch *stretch, const WsRowMask *found, WsPut *put)
{
  const WsRun *run = ws_runs_find (stretch->cells->runs, stretch->rows.first);
  WsRows rows = run != NULL ? run->rows : stretch->rows;
  g_autoptr (WsFormula) formula = NULL;

  if (run != NULL && is_within_search (self, rows) && may_go_on (self, put))
    formula = replace_quoted (self, run->formula, stretch->column, rows.first);
  if (formula == NULL) {
    self->replaced.n_computed += ws_row_mask_count (found, rows);
  } else {
    ws_put_add_formula (put, rows, formula, stretch->column, rows.first);
    self->replaced.n_changed += ws_row_mask_count (found, rows);
  }
  return rows.end;
}

static void
replace_in_column (Replacer *self, int column, const WsRowMask *found, GPtrArray *commands)
{
  g_autoptr (WsPut) put = ws_put_new (column);
  WsRows rest = { 0, (WsRow) ws_row_mask_get_n_words (found) * WS_MASK_WORD_ROWS };

  self->checked_size = 0;
  while (rest.first < rest.end && self->error == NULL) {
    WsStretch stretch;

    if (!ws_row_mask_has (found, rest.first)) {
      rest.first++;
      continue;
    }
    stretch = ws_stretch_find (self->results, column, rest);
    if (!stretch.computed)
      replace_inputs (self, &stretch, found, put);
    rest.first = stretch.computed ? replace_results (self, &stretch, found, put) : stretch.rows.end;
  }
  if (!ws_put_is_empty (put))
    ws_commands_add (commands, ws_command_put_values (g_steal_pointer (&put)));
}

GVariant *
ws_command_replace (const WsResults *results, const WsSearch *search, const char *replacement,
                    WsReplaced *replaced, GCancellable *cancellable, GError **error)
{
  g_autofree char *checked = ws_pattern_read_replacement (search->pattern, replacement, error);
  g_autoptr (WsMatches) matches =
      checked != NULL ? ws_search_run (results, search, cancellable, error) : NULL;
  g_autoptr (GPtrArray) commands = ws_commands_new ();
  Replacer self;

  *replaced = (WsReplaced){ 0 };
  if (matches == NULL)
    return NULL;
  replacer_init (&self, &(Replacer){ results, search, checked, .cancellable = cancellable });
  for (int column = 0; column < ws_results_get_n_columns (results); column++) {
    if (ws_matches_get_rows (matches, column) != NULL)
      replace_in_column (&self, column, ws_matches_get_rows (matches, column), commands);
  }
  replacer_clear (&self);
  *replaced = self.replaced;
  if (self.error != NULL) {
    g_propagate_error (error, self.error);
    return NULL;
  }
  return ws_commands_join (commands);
}
