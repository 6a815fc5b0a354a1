/* Each distinct text is matched once. A number is spelled only if the pattern is made of characters
 * that it could have, or occurs in the row of the file that it came from. Such fields are read
 * last, row by row, so that a record is split only once. */

#include "tools/find.h"

#include <string.h>

#include "base/workers.h"
#include "formats/source-private.h"
#include "tools/speller.h"
#include "calc/result-cells.h"
#include "store/row-mask-private.h"
#include "text/text-memo.h"
#include "tools/pattern-private.h"

#define MEMO_BITS 14
#define ANY_STRETCH G_MAXUINT32
#define CHUNK_WORDS (WS_CHUNK_ROWS / WS_MASK_WORD_ROWS)

struct WsMatches {
  WsArea area;
  WsRowMask **rows; /* from the area's first column on */
};

/* What one thread has learnt about a short field, or a value of its current stretch. */
typedef struct {
  guint64 word;
  guint32 stretch; /* ANY_STRETCH for a field */
  bool matches;
} Memo;

/* The cells of a column, in one chunk, that are shown as their fields in the file. */
typedef struct {
  int column;
  gboolean has_own_origins;
  guint64 words[CHUNK_WORDS];
} Fields;

typedef struct Job Job;

typedef struct {
  Job *job;
  WsPattern *pattern;
  WsSpeller speller;
  guint32 n_stretches;
  Memo memos[1 << MEMO_BITS];
  GArray *fields;
  gboolean has_own_origins; /* any of those */
  WsRow peeked;             /* the last record that was looked through */
  gboolean peeked_may_match;
} Finder;

struct Job {
  const WsResults *results;
  const WsSheet *sheet;
  const WsSearch *search;
  const WsRowMask *hidden;
  WsArea area;
  guint64 **words;
  WsVerdicts texts;
  Finder **finders; /* by worker; NULL until it has a task */
  GCancellable *cancellable;
  GError *failure; /* the first of any thread */
};

WsSearch *
ws_search_new (WsPattern *pattern, WsArea area, WsSource *source)
{
  WsSearch search = { ws_pattern_ref (pattern), area, ws_source_ref (source) };

  return g_memdup2 (&search, sizeof search);
}

void
ws_search_free (WsSearch *search)
{
  ws_pattern_unref (search->pattern);
  ws_source_unref (search->source);
  g_free (search);
}

static gboolean
is_over (Job *job)
{
  return g_atomic_pointer_get (&job->failure) != NULL ||
         g_cancellable_is_cancelled (job->cancellable);
}

static gboolean
match (Finder *finder, WsText text)
{
  Job *job = finder->job;
  GError *error = NULL;
  gboolean found = !is_over (job) && ws_pattern_matches (finder->pattern, text, &error);

  if (error != NULL && !g_atomic_pointer_compare_and_exchange (&job->failure, NULL, error))
    g_error_free (error);
  return found;
}

static gboolean
match_text (gpointer finder, int index, WsText text)
{
  return match (finder, text);
}

/* Sets `memo` to the word's place. Returns whether its answer is there already. */
static gboolean
recall (Finder *finder, guint64 word, guint32 stretch, Memo **memo)
{
  *memo = &finder->memos[((word ^ word >> 32) * 0x9E3779B97F4A7C15U) >> (64 - MEMO_BITS)];
  if ((*memo)->word == word && (*memo)->stretch == stretch)
    return TRUE;
  **memo = (Memo){ word, stretch, FALSE };
  return FALSE;
}

static gboolean
match_value (Finder *finder, const WsStretch *stretch, WsValue value)
{
  Memo *memo;

  if (!recall (finder, value, finder->n_stretches, &memo))
    memo->matches = match (finder, ws_speller_show_value (&finder->speller, stretch, value));
  return memo->matches;
}

/* Without a record, nothing can be ruled out. */
static gboolean
record_may_match (Finder *finder, WsRow record)
{
  if (record >= 0 && record != finder->peeked) {
    WsText all = ws_source_peek_row (finder->job->search->source, record);

    finder->peeked = record;
    finder->peeked_may_match = all.bytes == NULL || ws_pattern_may_be_in (finder->pattern, all);
  }
  return record < 0 || finder->peeked_may_match;
}

static gboolean
match_field (Finder *finder, int column, WsRow row)
{
  WsText field = ws_sheet_get_spelling (finder->job->sheet, column, row, &finder->speller.cache);
  guint64 word = 0;
  Memo *memo;

  if (field.length == 0) {
    WsStretch stretch = ws_stretch_find (finder->job->results, column, (WsRows){ row, row + 1 });

    field = ws_speller_show (&finder->speller, &stretch, row);
  }
  if (field.length > sizeof word)
    return match (finder, field);
  for (gsize i = 0; i < field.length; i++)
    word = word << 8 | (guchar) field.bytes[i];
  if (!recall (finder, word, ANY_STRETCH, &memo))
    memo->matches = match (finder, field);
  return memo->matches;
}

static void
search_fields (Finder *finder, WsRows rows)
{
  const Job *job = finder->job;

  for (WsRow row = rows.first; row < rows.end && finder->fields->len > 0; row++) {
    WsRow record = ws_sheet_get_row_origin (job->sheet, row);
    guint word = (guint) row % WS_CHUNK_ROWS / WS_MASK_WORD_ROWS;

    if (!finder->has_own_origins && finder->fields->len > 1 && !record_may_match (finder, record))
      continue;
    for (guint i = 0; i < finder->fields->len; i++) {
      const Fields *fields = &g_array_index (finder->fields, Fields, i);

      if ((fields->words[word] >> (guint) row % WS_MASK_WORD_ROWS & 1) != 0 &&
          record_may_match (finder, fields->has_own_origins
                                        ? ws_sheet_get_cell_origin (job->sheet, fields->column, row)
                                        : record) &&
          match_field (finder, fields->column, row))
        ws_mask_words_add (job->words[fields->column - job->area.first_column], row);
    }
  }
}

/* Where to note the fields of the stretch's column. */
static guint64 *
get_field_words (Finder *finder, const WsStretch *stretch)
{
  GArray *all = finder->fields;

  finder->has_own_origins |= stretch->cells->row_origins != NULL;
  if (all->len == 0 || g_array_index (all, Fields, all->len - 1).column != stretch->column)
    g_array_append_vals (
        all, &(Fields){ stretch->column, .has_own_origins = stretch->cells->row_origins != NULL },
        1);
  return g_array_index (all, Fields, all->len - 1).words;
}

/* Of those that are spelled anew, rather than shown as their fields. */
static gboolean
numbers_may_match (Finder *finder, const WsStretch *stretch)
{
  WsText sample = ws_speller_show_value (&finder->speller, stretch, ws_number (45678.9));
  gboolean has_dates = stretch->format.style != WS_STYLE_GENERAL ||
                       ws_number_format_get_style (&stretch->number_format) != WS_STYLE_GENERAL;
  g_autofree char *alphabet = NULL;

  if (has_dates && stretch->format.dates.months != WS_MONTHS_NUMBER)
    return TRUE;
  alphabet = g_strconcat ("0123456789.,+-E", has_dates ? "/: TZAPM" : "", sample.bytes, NULL);
  return ws_pattern_may_be_of (finder->pattern, alphabet);
}

/* The cells of `rows` that are neither text nor blank. `values` start with the first. */
static void
search_others (Finder *finder, const WsStretch *stretch, WsRows rows, const WsValue *values,
               gboolean tries_numbers)
{
  guint64 *words = finder->job->words[stretch->column - finder->job->area.first_column];
  guint64 *field_words = NULL;
  WsRows edited = { 0, 0 };

  for (WsRow row = rows.first; row < rows.end; row++) {
    WsValue value = values[row - rows.first];

    if (value == WS_BLANK || ws_is_text (value))
      continue;
    if (row >= edited.end) {
      edited = ws_row_set_first_in (&stretch->cells->edited, (WsRows){ row, rows.end });
      edited = ws_rows_count (edited) > 0 ? edited : (WsRows){ rows.end, rows.end };
    }
    if (row < edited.first && stretch->cells->origin >= 0 &&
        ws_stretch_shows_spelling (stretch, value)) {
      field_words = field_words != NULL ? field_words : get_field_words (finder, stretch);
      ws_mask_words_add (field_words, row % WS_CHUNK_ROWS);
    } else if (ws_column_get (stretch->cells->spellings, row) != WS_BLANK
                   ? match (finder, ws_speller_show (&finder->speller, stretch, row))
                   : (tries_numbers || !ws_is_number (value)) &&
                         match_value (finder, stretch, value)) {
      ws_mask_words_add (words, row);
    }
  }
}

static void
search_stretch (Finder *finder, const WsStretch *stretch, const WsValue *values)
{
  const Job *job = finder->job;
  guint64 *words = job->words[stretch->column - job->area.first_column];
  gboolean tries_numbers = numbers_may_match (finder, stretch);

  finder->n_stretches++;
  for (WsRow first = stretch->rows.first; first < stretch->rows.end; first += WS_MEMO_BLOCK) {
    int count = MIN (stretch->rows.end - first, WS_MEMO_BLOCK);
    const WsValue *block = values + (first - stretch->rows.first);
    WsValue visible[WS_MEMO_BLOCK];
    bool found[WS_MEMO_BLOCK], has_others = false;

    for (int i = 0; job->hidden != NULL && i < count; i++)
      visible[i] = ws_row_mask_has (job->hidden, first + i) ? WS_BLANK : block[i];
    block = job->hidden != NULL ? visible : block;
    ws_verdicts_read (&job->texts, block, count, match_text, finder, found);
    for (int i = 0; i < count; i++) {
      guint row = first + i;

      words[row / WS_MASK_WORD_ROWS] |= (guint64) found[i] << row % WS_MASK_WORD_ROWS;
      has_others |= (block[i] != WS_BLANK) & !ws_is_text (block[i]);
    }
    if (has_others)
      search_others (finder, stretch, (WsRows){ first, first + count }, block, tries_numbers);
  }
}

static Finder *
finder_new (Job *job)
{
  Finder *finder = g_new0 (Finder, 1);

  finder->job = job;
  finder->pattern = ws_pattern_new_local (job->search->pattern);
  finder->fields = g_array_new (FALSE, FALSE, sizeof (Fields));
  finder->peeked = -1;
  ws_speller_init (&finder->speller);
  return finder;
}

static void
finder_free (Finder *finder)
{
  ws_speller_clear (&finder->speller);
  g_array_unref (finder->fields);
  ws_pattern_unref (finder->pattern);
  g_free (finder);
}

static void
search_chunk (gpointer data, guint task, guint worker)
{
  Job *job = data;
  Finder *finder = job->finders[worker] != NULL ? job->finders[worker] : finder_new (job);

  job->finders[worker] = finder;
  g_array_set_size (finder->fields, 0);
  for (int column = job->area.first_column; column < job->area.end_column && !is_over (job);
       column++) {
    WsRows rows = ws_rows_get_chunk (job->area.rows, task);
    const WsColumn *cells = ws_results_get_column (job->results, column);

    for (WsRows part; rows.first < rows.end; rows.first = part.end) {
      const WsValue *values = ws_column_peek (cells, rows.first, &part.end);
      WsStretch stretch;

      part = (WsRows){ rows.first, MIN (rows.end, part.end) };
      if (values == NULL)
        continue;
      stretch = ws_stretch_find (job->results, column, part);
      search_stretch (finder, &stretch, values);
      part = stretch.rows;
    }
  }
  if (!is_over (job))
    search_fields (finder, ws_rows_get_chunk (job->area.rows, task));
}

static gboolean
run_job (Job *job, GError **error)
{
  guint n_finders = ws_workers_get_count ();
  g_autofree Finder **finders = g_new0 (Finder *, n_finders);

  job->finders = finders;
  ws_verdicts_init (&job->texts, ws_results_get_texts (job->results),
                    (guint64) ws_rows_count (job->area.rows) *
                        (job->area.end_column - job->area.first_column));
  ws_workers_run (ws_rows_count_chunks (job->area.rows), search_chunk, job);
  ws_verdicts_clear (&job->texts);
  for (guint i = 0; i < n_finders; i++)
    g_clear_pointer (&finders[i], finder_free);
  if (job->failure == NULL)
    return !g_cancellable_set_error_if_cancelled (job->cancellable, error);
  g_propagate_error (error, job->failure);
  return FALSE;
}

static gsize
count_words (const Job *job, int index)
{
  const WsColumn *cells = ws_results_get_column (job->results, job->area.first_column + index);

  return ws_mask_count_words (MIN (job->area.rows.end, ws_column_get_n_rows (cells)));
}

WsMatches *
ws_search_run (const WsResults *results, const WsSearch *search, GCancellable *cancellable,
               GError **error)
{
  g_autoptr (WsMatches) matches = g_new0 (WsMatches, 1);
  int n_columns = MAX (MIN (search->area.end_column, ws_results_get_n_columns (results)) -
                           search->area.first_column,
                       0);
  g_autofree guint64 **words = g_new (guint64 *, n_columns);
  Job job = {
    .results = results,
    .sheet = ws_results_get_sheet (results),
    .search = search,
    .hidden = ws_sheet_get_hidden (ws_results_get_sheet (results)),
    .area = { search->area.first_column, search->area.first_column + n_columns,
              ws_rows_intersect (search->area.rows,
                                 (WsRows){ 0, ws_results_get_n_rows (results) }) },
    .words = words,
    .cancellable = cancellable,
  };
  gboolean finished;

  for (int i = 0; i < n_columns; i++)
    words[i] = g_new0 (guint64, count_words (&job, i));
  finished = run_job (&job, error);
  *matches = (WsMatches){ job.area, g_new (WsRowMask *, n_columns) };
  for (int i = 0; i < n_columns; i++)
    matches->rows[i] = ws_row_mask_new (words[i], count_words (&job, i));
  return finished ? g_steal_pointer (&matches) : NULL;
}

void
ws_matches_free (WsMatches *matches)
{
  for (int i = 0; i < matches->area.end_column - matches->area.first_column; i++)
    ws_row_mask_unref (matches->rows[i]);
  g_free (matches->rows);
  g_free (matches);
}

const WsRowMask *
ws_matches_get_rows (const WsMatches *matches, int column)
{
  return column >= matches->area.first_column && column < matches->area.end_column
             ? matches->rows[column - matches->area.first_column]
             : NULL;
}

gint64
ws_matches_count_before (const WsMatches *matches, int column, WsRow row)
{
  gint64 count = 0;

  for (int i = matches->area.first_column; i < matches->area.end_column; i++)
    count +=
        ws_row_mask_count (ws_matches_get_rows (matches, i), (WsRows){ 0, row + (i < column) });
  return count;
}

gint64
ws_matches_count (const WsMatches *matches)
{
  return ws_matches_count_before (matches, 0, WS_MAX_ROWS);
}

WsArea
ws_matches_get (const WsMatches *matches, gint64 index)
{
  WsRow row = 0, end = matches->area.rows.end;
  int column = matches->area.first_column;

  while (end - row > 1) {
    WsRow middle = row + (end - row) / 2;

    if (ws_matches_count_before (matches, 0, middle) <= index)
      row = middle;
    else
      end = middle;
  }
  index -= ws_matches_count_before (matches, 0, row);
  for (; column < matches->area.end_column - 1; column++) {
    if (ws_row_mask_has (ws_matches_get_rows (matches, column), row) && index-- == 0)
      break;
  }
  return (WsArea){ column, column + 1, { row, row + 1 } };
}
