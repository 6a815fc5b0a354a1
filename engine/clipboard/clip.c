/* Lets a clip wait for its results, and writes it as text for other programs. */

#include "config.h"

#include "clipboard/clip-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "base/append.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/workers.h"
#include "edit/carrier.h"
#include "calc/result-cells.h"
#include "text/text-memo.h"

#define TEXT_BLOCK_BYTES (1 << 20)

/* A task writes about so many cells as text, and fetches the texts of so many at once. */
#define TASK_CELLS 16384
#define BATCH_CELLS 512
#define TASKS_PER_WORKER 4

/* Rows of a column that are all inputs, one run, or one spill. */
typedef struct {
  WsRow end;
  WsColumnFormat format;
  gboolean is_computed;
  gboolean is_made_by_clip; /* by a formula that is copied with it */
} Segment;

WsArea
ws_area_close (WsArea area, int n_columns, WsRow n_rows)
{
  if (area.end_column == WS_MAX_COLUMNS)
    area.end_column = MAX (n_columns, area.first_column + 1);
  if (area.rows.end == WS_MAX_ROWS)
    area.rows.end = MAX (n_rows, area.rows.first + 1);
  return area;
}

gboolean
ws_clip_check_size (gint64 width, gint64 height, GError **error)
{
  if (width * height <= WS_MAX_CLIP_CELLS)
    return TRUE;
  g_set_error (error, WS_ERROR, WS_FAILED_LIMIT,
               _ ("No more than %d million cells can be copied or pasted at once"),
               WS_MAX_CLIP_CELLS / 1000000);
  return FALSE;
}

static WsRow
count_visible (const WsRowMask *hidden, WsRows rows)
{
  return ws_rows_count (rows) - ws_row_mask_count (hidden, rows);
}

WsClip *
ws_clip_new (const WsSheet *sheet, WsArea selection, GError **error)
{
  WsArea area =
      ws_area_close (selection, ws_sheet_get_n_columns (sheet), ws_sheet_get_n_rows (sheet));
  WsClip *clip;

  if (!ws_clip_check_size (area.end_column - area.first_column,
                           count_visible (ws_sheet_get_hidden (sheet), area.rows), error))
    return NULL;
  clip = g_atomic_rc_box_new0 (WsClip);
  clip->selection = selection;
  g_mutex_init (&clip->lock);
  g_cond_init (&clip->settling);
  return clip;
}

WsClip *
ws_clip_ref (WsClip *clip)
{
  return g_atomic_rc_box_acquire (clip);
}

static void
clip_clear (gpointer data)
{
  WsClip *clip = data;

  g_mutex_clear (&clip->lock);
  g_cond_clear (&clip->settling);
  g_clear_pointer (&clip->results, ws_results_unref);
}

void
ws_clip_unref (WsClip *clip)
{
  g_atomic_rc_box_release_full (clip, clip_clear);
}

void
ws_clip_settle (WsClip *clip, const WsResults *results)
{
  g_mutex_lock (&clip->lock);
  if (!clip->is_settled && results != NULL) {
    clip->results = ws_results_ref ((WsResults *) results);
    clip->sheet = ws_results_get_sheet (results);
    clip->area = ws_area_close (clip->selection, ws_results_get_n_columns (results),
                                ws_results_get_n_rows (results));
    clip->hidden =
        ws_sheet_get_hidden_in (clip->sheet, ws_results_get_spills (results), clip->area);
    clip->height = count_visible (clip->hidden, clip->area.rows);
  }
  clip->is_settled = TRUE;
  g_cond_broadcast (&clip->settling);
  g_mutex_unlock (&clip->lock);
}

gboolean
ws_clip_wait (WsClip *clip, GError **error)
{
  g_mutex_lock (&clip->lock);
  while (!clip->is_settled)
    g_cond_wait (&clip->settling, &clip->lock);
  g_mutex_unlock (&clip->lock);
  if (clip->results == NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                         _ ("Copying stopped before the cells were calculated. Copy them again"));
  return clip->results != NULL;
}

static gboolean
has_anchor (const WsClip *clip, const WsRun *spill, int column, WsRow row)
{
  WsArea anchor = ws_reference_area (&ws_formula_get_root (spill->formula)->reference, column,
                                     (WsRows){ row, row + 1 });

  return anchor.first_column >= clip->area.first_column &&
         anchor.rows.first >= clip->area.rows.first &&
         count_visible (clip->hidden, anchor.rows) > 0;
}

static Segment
find_segment (const WsClip *clip, int column, WsRow row)
{
  WsRow end = clip->area.rows.end;
  const WsRun *run =
      ws_runs_find_until (ws_sheet_get_column (clip->sheet, column)->runs, row, &end);
  const WsRun *spill =
      ws_runs_find_until (ws_results_get_spilled (clip->results, column), row, &end);
  WsRows alike = { row, end };
  WsColumnFormat format = ws_results_find_format (clip->results, column, &alike);

  return (Segment){ alike.end, format, run != NULL || spill != NULL,
                    run != NULL || (spill != NULL && has_anchor (clip, spill, column, row)) };
}

typedef struct {
  const WsClip *clip;
  WsPasteKind kind;
  WsRows rows;
  WsStrip *strip;
  WsVerdicts are_plain; /* whether a text is sure to have no spelling */
} Taking;

/* One task's. */
typedef struct {
  const Taking *taking;
  GString *scratch;
  WsFieldCache cache;
  Segment segment;
} Taker;

static gboolean
is_plain (gpointer data, int index, WsText text)
{
  return !ws_text_may_have_spelling (text);
}

static void
take_cell (Taker *taker, WsRow row, WsRow index, WsValue value, bool is_plain_text)
{
  const Taking *taking = taker->taking;
  const WsSheet *sheet = taking->clip->sheet;
  WsStrip *strip = taking->strip;
  Segment *segment = &taker->segment;

  if (row >= segment->end)
    *segment = find_segment (taking->clip, strip->column, row);
  if (!segment->is_computed && is_plain_text) {
    strip->values[index] = value;
  } else if (!segment->is_computed) {
    WsNumberStyle style = ws_sheet_get_input_style (sheet, strip->column, row, &taker->cache);

    ws_strip_set_value (strip, index, value, style,
                        ws_sheet_find_spelling_to_carry (sheet, strip->column, row, &taker->cache),
                        taker->scratch);
  } else if (taking->kind == WS_PASTE_VALUES ||
             (taking->kind == WS_PASTE_ALL && !segment->is_made_by_clip)) {
    ws_strip_set_value (strip, index, value, segment->format.style, (WsText){ 0 }, taker->scratch);
  }
}

static void
take_chunk (gpointer data, guint task, guint worker)
{
  const Taking *taking = data;
  const WsStrip *strip = taking->strip;
  const WsColumn *column = ws_results_get_column (taking->clip->results, strip->column);
  WsRows rows = ws_rows_get_chunk (taking->rows, task);
  WsRow index = ws_row_mask_to_place (strip->hidden, rows.first) - strip->first_place;
  g_autoptr (GString) scratch = g_string_new (NULL);
  Taker taker = { taking, .scratch = scratch };

  for (; rows.first < rows.end; rows.first += WS_MEMO_BLOCK) {
    int count = MIN (ws_rows_count (rows), WS_MEMO_BLOCK);
    WsValue copy[WS_MEMO_BLOCK];
    const WsValue *values =
        ws_column_read (column, (WsRows){ rows.first, rows.first + count }, copy);
    bool are_plain[WS_MEMO_BLOCK];

    ws_verdicts_read (&taking->are_plain, values, count, is_plain, NULL, are_plain);
    for (int i = 0; i < count; i++) {
      if (strip->hidden != NULL && ws_row_mask_has (strip->hidden, rows.first + i))
        continue;
      if (values[i] != WS_BLANK)
        take_cell (&taker, rows.first + i, index, values[i], are_plain[i]);
      index++;
    }
  }
  ws_field_cache_clear (&taker.cache);
}

gboolean
ws_clip_get_strip (const WsClip *clip, int column, WsPasteKind kind, WsStrip *strip, GError **error)
{
  const WsSheetColumn *source = ws_sheet_get_column (clip->sheet, column);
  WsRows used = { 0, ws_column_get_n_rows (ws_results_get_column (clip->results, column)) };
  Taking taking = { clip, kind, ws_rows_intersect (clip->area.rows, used), .strip = strip };

  /* The command takes about as much again. */
  if (!ws_memory_check (4 * sizeof (WsValue) * clip->height, error))
    return FALSE;
  ws_strip_init (strip, column, clip->area.rows, clip->hidden);
  strip->results = clip->results;
  strip->format = source->format;
  if (kind != WS_PASTE_VALUES) {
    ws_strip_add_runs (strip, source->runs);
    ws_strip_add_number_formats (strip, ws_sheet_get_format_spans (clip->sheet, column));
  }
  ws_verdicts_init (&taking.are_plain, ws_results_get_texts (clip->results), clip->height);
  ws_workers_run (ws_rows_count_chunks (taking.rows), take_chunk, &taking);
  ws_verdicts_clear (&taking.are_plain);
  return ws_strings_check (strip->strings, error);
}

static inline gboolean
has_control (WsShortBytes words)
{
  const guint64 ones = 0x0101010101010101U;

  return ((((words.head - ' ' * ones) & ~words.head) | ((words.tail - ' ' * ones) & ~words.tail)) &
          0x80 * ones) != 0;
}

/* A quick test, which most texts fail. */
static gboolean
may_have_control (WsText text)
{
  gboolean found = text.length < 4;

  for (gsize at = 0; at < text.length && !found; at += WS_SHORT_BYTES) {
    gsize length = MIN (text.length, WS_SHORT_BYTES);

    found = has_control (ws_bytes_load_short (text.bytes + MIN (at, text.length - length), length));
  }
  return found;
}

static gboolean
needs_quotes (WsText text)
{
  return text.bytes[0] == '"' ||
         (may_have_control (text) && (memchr (text.bytes, '\t', text.length) != NULL ||
                                      memchr (text.bytes, '\n', text.length) != NULL ||
                                      memchr (text.bytes, '\r', text.length) != NULL));
}

/* Other programs keep an apostrophe, so only what they would run gets one. */
static void
append_text (GString *out, WsText text)
{
  gboolean quoted = needs_quotes (text);

  if (quoted)
    g_string_append_c (out, '"');
  if (!ws_is_letter (text.bytes[0]) && ws_text_may_be_run (text))
    g_string_append_c (out, '\'');
  if (!quoted) {
    ws_append (out, text.bytes, text.length);
    return;
  }
  for (gsize i = 0; i < text.length; i++) {
    if (text.bytes[i] == '"')
      g_string_append_c (out, '"');
    g_string_append_c (out, text.bytes[i]);
  }
  g_string_append_c (out, '"');
}

/* Spaces around it are no part of a number, and may be tabs. */
static void
append_spelling (GString *out, WsText spelling)
{
  WsCursor text = ws_cursor_trimmed (spelling.bytes, spelling.length);

  ws_append (out, text.at, text.end - text.at);
}

/* The text of some visible rows. */
typedef struct {
  const WsClip *clip;
  WsRows indices; /* of those that are left, among the clip's */
  GString *text;
} Piece;

static void
append_row (const WsClip *clip, WsRow row, const WsValue *values, const WsText *texts,
            Segment *segments, WsFieldCache *cache, GString *out)
{
  int width = clip->area.end_column - clip->area.first_column;

  for (int i = 0; i < width; i++) {
    int column = clip->area.first_column + i;
    WsText spelling;

    if (i > 0)
      g_string_append_c (out, '\t');
    if (ws_is_text (values[i]))
      append_text (out, texts[i]);
    if (ws_is_text (values[i]) || values[i] == WS_BLANK)
      continue;
    spelling = ws_sheet_get_spelling (clip->sheet, column, row, cache);
    if (row >= segments[i].end)
      segments[i] = find_segment (clip, column, row);
    if (spelling.length > 0)
      append_spelling (out, spelling);
    else
      ws_field_write (out, &segments[i].format, values[i], (WsText){ "", 0 });
  }

  /* One cell is often bound for an entry, where a line end would be in the way. */
  if (width > 1 || clip->height > 1)
    g_string_append_c (out, '\n');
}

/* Sets the `rows` of so many visible ones from `index` on, and their values row by row. */
static void
read_rows (const WsClip *clip, WsRow index, int count, guint32 *rows, WsValue *values)
{
  int width = clip->area.end_column - clip->area.first_column;
  WsRow place = ws_row_mask_to_place (clip->hidden, clip->area.rows.first) + index;

  for (int i = 0; i < count; i++)
    rows[i] = clip->hidden != NULL ? ws_row_mask_from_place (clip->hidden, place + i) : place + i;
  for (int j = 0; j < width; j++) {
    WsValue cells[BATCH_CELLS];

    ws_column_gather (ws_results_get_column (clip->results, clip->area.first_column + j), 0, rows,
                      count, cells);
    for (int i = 0; i < count; i++)
      values[i * width + j] = cells[i];
  }
}

/* It stops after the row that fills a block. */
static void
write_piece (gpointer data, guint task, guint worker)
{
  Piece piece = ((Piece *) data)[task];
  const WsClip *clip = piece.clip;
  gsize width = clip->area.end_column - clip->area.first_column;
  g_autofree Segment *segments = g_new0 (Segment, width);
  g_autofree WsValue *values = g_new (WsValue, MAX (width, BATCH_CELLS));
  g_autofree WsText *texts = g_new (WsText, MAX (width, BATCH_CELLS));
  g_auto (WsFieldCache) cache = { 0 };

  piece.text = g_string_sized_new (sizeof (WsValue) * width * ws_rows_count (piece.indices));
  while (piece.indices.first < piece.indices.end && piece.text->len < TEXT_BLOCK_BYTES) {
    int count = CLAMP (BATCH_CELLS / (int) width, 1, ws_rows_count (piece.indices));
    guint32 rows[BATCH_CELLS];

    read_rows (clip, piece.indices.first, count, rows, values);
    ws_texts_get_many (ws_results_get_texts (clip->results), values, count * width, texts);
    for (int i = 0; i < count && piece.text->len < TEXT_BLOCK_BYTES; i++, piece.indices.first++)
      append_row (clip, (WsRow) rows[i], values + i * width, texts + i * width, segments, &cache,
                  piece.text);
  }
  ((Piece *) data)[task] = piece;
}

/* What follows a piece that stopped short is dropped. */
static void
append_pieces (const WsClip *clip, WsRow *n_done, guint most_pieces, GString *out)
{
  WsRow piece_rows = MAX (TASK_CELLS / (clip->area.end_column - clip->area.first_column), 1);
  guint n_pieces = MIN ((guint) (clip->height - *n_done - 1) / piece_rows + 1, most_pieces);
  g_autofree Piece *pieces = g_new (Piece, n_pieces);
  gboolean goes_on = TRUE;

  for (guint i = 0; i < n_pieces; i++) {
    WsRow first = *n_done + (WsRow) i * piece_rows;

    pieces[i] = (Piece){ clip, .indices = { first, MIN (first + piece_rows, clip->height) } };
  }
  ws_workers_run (n_pieces, write_piece, pieces);
  for (guint i = 0; i < n_pieces; i++) {
    if (goes_on) {
      ws_append (out, pieces[i].text->str, pieces[i].text->len);
      *n_done = pieces[i].indices.first;
      goes_on = pieces[i].indices.first == pieces[i].indices.end;
    }
    g_string_free (pieces[i].text, TRUE);
  }
}

GBytes *
ws_clip_read_text (WsClip *clip, WsRow *n_done, GError **error)
{
  GString *text;

  if (!ws_clip_wait (clip, error))
    return NULL;
  text = g_string_new (NULL);

  /* One piece comes first, so that no work is dropped where cells are long. */
  for (guint n_pieces = 1; *n_done < clip->height && text->len < TEXT_BLOCK_BYTES;
       n_pieces = TASKS_PER_WORKER * ws_workers_get_count ())
    append_pieces (clip, n_done, n_pieces, text);
  return g_string_free_to_bytes (text);
}
