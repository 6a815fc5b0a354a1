/* Repeats a strip down its target, and decides which formats that takes from it. */

#include "clipboard/strip.h"

#include "base/memory.h"
#include "base/workers.h"
#include "edit/carrier.h"
#include "edit/edit.h"
#include "edit/formatting.h"
#include "edit/put.h"
#include "calc/result-cells.h"
#include "store/row-mask-private.h"
#include "text/text-memo.h"

#define DATE_STYLES (1U << WS_STYLE_DATE | 1U << WS_STYLE_DATE_TIME)

/* Adds to `out` the cells from `index` on that are alike, and returns the index after them. They
 * go to `rows`, or as many as fit. */
typedef WsRow (*SpreadFunc) (const WsStrip *strip, WsRow index, WsRows rows, gpointer out);

typedef struct {
  WsPut *put;
  WsCarrier carrier;
  gboolean moved;
  WsTextMemo memo; /* the indices that texts have in the put */
} Cells;

typedef struct {
  const WsStrip *strip;
  const WsRowMask *hidden;
  WsRows rows;
  const Cells *model;
  WsPut **parts;
  guint n_parts;
} Pasting;

void
ws_strip_init (WsStrip *strip, int column, WsRows rows, const WsRowMask *hidden)
{
  *strip = (WsStrip){
    .height = ws_rows_count (rows) - ws_row_mask_count (hidden, rows),
    .runs = ws_runs_new (),
    .strings = ws_strings_new (),
    .column = column,
    .hidden = hidden,
    .first_place = ws_row_mask_to_place (hidden, rows.first),
  };
  strip->values = ws_memory_new_unset (strip->height * sizeof (WsValue));
  strip->spellings = ws_memory_new_large (strip->height * sizeof (WsValue));
  strip->styles = g_new0 (guint8, strip->height);
  for (WsRow i = 0; i < strip->height; i++)
    strip->values[i] = WS_BLANK;
}

void
ws_strip_clear (WsStrip *strip)
{
  g_clear_pointer (&strip->values, g_free);
  g_clear_pointer (&strip->runs, g_array_unref);
  g_clear_pointer (&strip->number_formats, g_array_unref);
  g_clear_pointer (&strip->spellings, g_free);
  g_clear_pointer (&strip->styles, g_free);
  g_clear_pointer (&strip->strings, ws_strings_unref);
}

void
ws_strip_set_value (WsStrip *strip, WsRow index, WsValue value, WsNumberStyle style,
                    WsText spelling, GString *scratch)
{
  WsColumnFormat format = ws_column_format_with_style (&strip->format, style);

  strip->values[index] = value;
  if (spelling.length > 0 &&
      (ws_is_text (value) || !ws_spelling_is_usual (&format, value, spelling, scratch)))
    strip->spellings[index] = ws_strings_intern (strip->strings, spelling.bytes, spelling.length);
  if (!ws_is_number (value))
    return;
  strip->styles[index] = style;
  if (!(g_atomic_int_get (&strip->seen_styles) & 1U << style))
    g_atomic_int_or (&strip->seen_styles, 1U << style);
}

static WsRow
get_row (const WsStrip *strip, WsRow index)
{
  return ws_row_mask_from_place (strip->hidden, strip->first_place + index);
}

static WsRows
get_indices (const WsStrip *strip, WsRows rows)
{
  return ws_rows_intersect (
      (WsRows){ ws_row_mask_to_place (strip->hidden, rows.first) - strip->first_place,
                ws_row_mask_to_place (strip->hidden, rows.end) - strip->first_place },
      (WsRows){ 0, strip->height });
}

void
ws_strip_add_runs (WsStrip *strip, const GArray *runs)
{
  for (guint i = ws_runs_search (runs, get_row (strip, 0)); i < runs->len; i++) {
    const WsRun *run = &g_array_index (runs, WsRun, i);
    WsRows indices = get_indices (strip, run->rows);

    if (indices.first >= strip->height)
      break;
    ws_runs_append (strip->runs, indices, run->formula);
  }
}

void
ws_strip_add_number_formats (WsStrip *strip, const GArray *spans)
{
  strip->number_formats = ws_format_spans_new ();
  for (guint i = 0; spans != NULL && i < spans->len; i++) {
    const WsFormatSpan *span = &g_array_index (spans, WsFormatSpan, i);

    ws_format_spans_append (strip->number_formats, get_indices (strip, span->rows),
                            &span->number_format);
  }
}

/* The part of `rows` that the cells from `index` up to `end` fill. */
static WsRows
fit_rows (const WsStrip *strip, WsRow index, WsRow end, WsRows rows)
{
  return ws_rows_intersect (rows, end - index == strip->height
                                      ? rows
                                      : (WsRows){ rows.first, rows.first + (end - index) });
}

/* `index` is that of the cell for the first visible row. */
static inline void
spread (const WsStrip *strip, const WsRowMask *hidden, WsRows rows, WsRow index, SpreadFunc func,
        gpointer out)
{
  for (WsRows part; rows.first < rows.end; rows.first = part.end) {
    part = ws_row_mask_first_out (hidden, rows);
    while (part.first < part.end) {
      WsRow n_done = ws_rows_count (fit_rows (strip, index, func (strip, index, part, out), part));

      part.first += n_done;
      index += n_done;
      if (index >= strip->height)
        index %= strip->height;
    }
  }
}

/* Numbers that replace all of its codes make it an ordinary column. */
static gboolean
stays_codes (const WsStrip *strip, const WsSheet *sheet, int column, WsRows rows)
{
  const WsSheetColumn *target = ws_sheet_get_column (sheet, column);

  return target->format.type == WS_COLUMN_TEXT &&
         (target->format_chosen || strip->seen_styles == 0 ||
          ws_sheet_has_codes (sheet, column, rows));
}

static WsText
get_text (WsStrings *strings, WsValue value)
{
  return ws_is_text (value) ? ws_strings_get (strings, value) : (WsText){ "", 0 };
}

static WsText
get_cell_text (const WsStrip *strip, WsValue value)
{
  return strip->results != NULL && ws_is_text (value) ? ws_results_get_text (strip->results, value)
                                                      : get_text (strip->strings, value);
}

static void
prefetch_texts (const WsStrip *strip, WsRow index, const WsTextMemo *memo)
{
  int count = MIN (strip->height - index, WS_MEMO_BLOCK);
  WsValue missing[WS_MEMO_BLOCK];
  WsText bytes[WS_MEMO_BLOCK];

  if (strip->results != NULL)
    ws_text_memo_prefetch (memo, ws_results_get_texts (strip->results), strip->values + index,
                           count);
  else
    ws_strings_get_many (strip->strings, WS_TEXT, missing,
                         ws_text_memo_list_missing (memo, strip->values + index, count, missing),
                         bytes);
}

static void
put_text (const WsStrip *strip, WsValue text, WsRows rows, Cells *cells)
{
  const guint32 *known = ws_text_memo_find (&cells->memo, text);

  if (known != NULL)
    ws_put_add_known_text (cells->put, rows, *known);
  else
    *ws_text_memo_add (&cells->memo, text) =
        ws_put_add_text (cells->put, rows, get_cell_text (strip, text));
}

static void
put_value (const WsStrip *strip, WsRow index, WsRows rows, Cells *cells)
{
  WsValue value = strip->values[index], carried = value;
  WsText spelling;

  if (!cells->moved && index % WS_MEMO_BLOCK == 0)
    prefetch_texts (strip, index, &cells->memo);
  if (!cells->moved && ws_is_text (value) && strip->spellings[index] == 0) {
    put_text (strip, value, rows, cells);
    return;
  }
  spelling = ws_carrier_spell (&cells->carrier, &carried, strip->styles[index],
                               get_text (strip->strings, strip->spellings[index]));
  if (ws_is_text (carried) && !ws_is_text (value))
    ws_put_add_text (cells->put, rows, spelling);
  else if (!cells->moved || spelling.length > 0)
    ws_put_add_spelled (cells->put, rows, carried, get_cell_text (strip, value), spelling);
}

static WsRow
spread_cells (const WsStrip *strip, WsRow index, WsRows rows, gpointer data)
{
  Cells *cells = data;
  const WsRun *run = strip->runs->len > 0 ? ws_runs_find (strip->runs, index) : NULL;
  WsRow end = run != NULL ? run->rows.end : index + 1;

  rows = fit_rows (strip, index, end, rows);
  if (run == NULL)
    put_value (strip, index, rows, cells);
  else if (!cells->moved)
    ws_put_add_formula (cells->put, rows, run->formula, strip->column,
                        get_row (strip, run->rows.first));
  return end;
}

static void
put_part (gpointer data, guint task, guint worker)
{
  const Pasting *job = data;
  WsRows rows = ws_put_get_part_rows (job->rows, job->n_parts, task);
  WsRow n_above = ws_row_mask_to_place (job->hidden, rows.first) -
                  ws_row_mask_to_place (job->hidden, job->rows.first);
  Cells cells = *job->model;

  cells.put = job->n_parts > 1 ? ws_put_new_part (rows.first) : job->model->put;
  ws_carrier_copy (&cells.carrier, &job->model->carrier);
  ws_text_memo_init (&cells.memo, MIN (job->strip->height, ws_rows_count (rows)), 1);
  spread (job->strip, job->hidden, rows, n_above % job->strip->height, spread_cells, &cells);
  ws_text_memo_clear (&cells.memo);
  ws_carrier_clear (&cells.carrier);
  job->parts[task] = cells.put;
}

/* Parts would cut a run, or the one step that repeats a single cell. */
static void
put_cells (const WsStrip *strip, const WsRowMask *hidden, WsRows rows, const Cells *model)
{
  guint n_parts = strip->runs->len == 0 && strip->height > 1 ? ws_put_count_parts (rows) : 1;
  g_autofree WsPut **parts = g_new (WsPut *, n_parts);

  ws_workers_run (n_parts, put_part, &(Pasting){ strip, hidden, rows, model, parts, n_parts });
  for (guint i = 0; n_parts > 1 && i < n_parts; i++)
    ws_put_join (model->put, parts[i]);
}

static WsNumberStyle
choose_style (guint seen_styles, WsNumberStyle present)
{
  if ((seen_styles & ~((1U << present & DATE_STYLES) != 0 ? DATE_STYLES : 1U << present)) == 0)
    return present;
  if (seen_styles == 1U << WS_STYLE_DATE)
    return WS_STYLE_DATE;
  if (seen_styles == 1U << WS_STYLE_TIME)
    return WS_STYLE_TIME;
  return (seen_styles & ~DATE_STYLES) == 0 ? WS_STYLE_DATE_TIME : WS_STYLE_GENERAL;
}

/* Whether dates that are new to a column are spelled as another file spells its own. */
static gboolean
is_bound_for_other_ways (const WsStrip *strip, const WsSheet *sheet, const WsColumnFormat *format)
{
  return strip->results != NULL &&
         ws_sheet_get_strings (ws_results_get_sheet (strip->results)) !=
             ws_sheet_get_strings (sheet) &&
         format->date_order != WS_DATES_YMD;
}

/* What the format of a target with no other numbers becomes. */
static WsColumnFormat
find_wanted_format (const WsStrip *strip, const WsSheet *sheet, const WsSheetColumn *target)
{
  WsColumnFormat format = target->format;

  if (strip->seen_styles != 0)
    format.type = WS_COLUMN_GENERAL;
  else if (strip->format.type == WS_COLUMN_TEXT && !strip->is_typed && target->origin < 0)
    format.type = WS_COLUMN_TEXT;
  format.style = choose_style (strip->seen_styles, format.style);
  if (strip->seen_styles > 1U << WS_STYLE_GENERAL && format.style != WS_STYLE_GENERAL &&
      !is_bound_for_other_ways (strip, sheet, &format)) {
    format.date_order = strip->format.date_order;
    format.dates = strip->format.dates;
  }
  return format;
}

void
ws_strip_paste_cells (const WsStrip *strip, const WsSheet *sheet, int column, WsRows rows,
                      gboolean moved, GPtrArray *commands)
{
  const WsSheetColumn *target = ws_sheet_get_column (sheet, column);
  const WsRowMask *hidden = ws_sheet_get_hidden (sheet);
  gboolean is_of_codes = stays_codes (strip, sheet, column, rows);
  gboolean has_others = ws_column_has_other_numbers (target->inputs, rows, hidden);
  WsColumnFormat format = is_of_codes || has_others || target->format_chosen
                              ? target->format
                              : find_wanted_format (strip, sheet, target);
  gboolean has_days = ws_variety_of_style (format.style) == WS_VARIETY_DATES;
  gboolean adopts = !ws_column_format_equal (&format, &target->format);
  Cells cells = { ws_put_new (column), .moved = moved };

  ws_carrier_init (&cells.carrier, &strip->format, &format,
                   strip->is_typed
                       ? has_days && has_others
                       : (has_days || is_bound_for_other_ways (strip, sheet, &format)) &&
                             !ws_formats_have_same_dates (&strip->format, &format));
  cells.carrier.to.type = is_of_codes ? WS_COLUMN_TEXT : WS_COLUMN_GENERAL;
  put_cells (strip, hidden, rows, &cells);
  ws_carrier_clear (&cells.carrier);

  /* Spellings have to suit the format that they meet, but codes end only once they are gone. */
  if (adopts && format.style != WS_STYLE_GENERAL)
    ws_commands_add (commands, ws_command_adopt_format (column, &format));
  ws_commands_add (commands, ws_command_put_values (cells.put));
  if (adopts)
    ws_commands_add (commands, ws_command_adopt_format (column, &format));
}

static WsRow
spread_number_formats (const WsStrip *strip, WsRow index, WsRows rows, gpointer spans)
{
  WsFormatSpan span = ws_format_spans_find (strip->number_formats, index);
  WsRow end = MIN (span.rows.end, strip->height);

  ws_format_spans_append (spans, fit_rows (strip, index, end, rows), &span.number_format);
  return end;
}

void
ws_strip_paste_number_formats (const WsStrip *strip, const WsSheet *sheet, int column, WsRows rows,
                               GPtrArray *commands)
{
  g_autoptr (GArray) spans = ws_format_spans_new ();

  if (strip->number_formats == NULL ||
      (strip->number_formats->len == 0 && ws_sheet_get_format_spans (sheet, column) == NULL))
    return;
  spread (strip, ws_sheet_get_hidden (sheet), rows, 0, spread_number_formats, spans);
  ws_commands_add (commands, ws_command_set_number_formats (column, spans));
}
