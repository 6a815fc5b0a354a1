/* Repeats a strip down its target, and decides which formats that takes from it. */

#include "clipboard/strip.h"

#include "edit/edit.h"
#include "edit/formatting.h"
#include "edit/put.h"
#include "calc/result-cells.h"
#include "store/row-mask-private.h"

#define DATE_STYLES (1U << WS_STYLE_DATE | 1U << WS_STYLE_DATE_TIME)

/* Adds to `out` the cells from `index` on that are alike, and returns the index after them. They
 * go to `rows`, or as many as fit. */
typedef WsRow (*SpreadFunc) (const WsStrip *strip, WsRow index, WsRows rows, gpointer out);

typedef struct {
  WsPut *put;
  const WsColumnFormat *codes; /* the target's format, if it stays a column of codes */
  GString *spelled;
} Cells;

typedef struct {
  GArray *spans;
  guint shown_styles; /* those that the target shows by itself */
} Formats;

void
ws_strip_init (WsStrip *strip, int column, WsRows rows, const WsRowMask *hidden)
{
  *strip = (WsStrip){
    .height = ws_rows_count (rows) - ws_row_mask_count (hidden, rows),
    .runs = ws_runs_new (),
    .styles = ws_format_spans_new (),
    .column = column,
    .hidden = hidden,
    .first_place = ws_row_mask_to_place (hidden, rows.first),
  };
  strip->values = g_new (WsValue, strip->height);
  for (WsRow i = 0; i < strip->height; i++)
    strip->values[i] = WS_BLANK;
}

void
ws_strip_clear (WsStrip *strip)
{
  g_clear_pointer (&strip->values, g_free);
  g_clear_pointer (&strip->runs, g_array_unref);
  g_clear_pointer (&strip->number_formats, g_array_unref);
  g_clear_pointer (&strip->styles, g_array_unref);
}

void
ws_strip_set_value (WsStrip *strip, WsRow index, WsValue value, WsNumberStyle style)
{
  strip->values[index] = value;
  if (!ws_is_number (value))
    return;
  if (style != WS_STYLE_GENERAL && style == strip->last_style) {
    g_array_index (strip->styles, WsFormatSpan, strip->styles->len - 1).rows.end = index + 1;
  } else if (style != WS_STYLE_GENERAL) {
    WsNumberFormat number_format = ws_number_format_for_style (style);

    ws_format_spans_append (strip->styles, (WsRows){ index, index + 1 }, &number_format);
  }
  strip->seen_styles |= 1U << style;
  strip->last_style = style;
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

static void
spread (const WsStrip *strip, const WsRowMask *hidden, WsRows rows, SpreadFunc func, gpointer out)
{
  WsRow index = 0;

  for (WsRows part; rows.first < rows.end; rows.first = part.end) {
    part = ws_row_mask_first_out (hidden, rows);
    while (part.first < part.end) {
      WsRow n_done = ws_rows_count (fit_rows (strip, index, func (strip, index, part, out), part));

      part.first += n_done;
      index = (index + n_done) % strip->height;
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

/* A column of codes is read as text, so any other value would not outlast saving. */
static gboolean
add_as_code (const WsStrip *strip, WsRow index, WsRows rows, const Cells *cells)
{
  WsValue value = strip->values[index];
  WsColumnFormat format;
  WsNumberFormat style;

  if (cells->codes == NULL || ws_is_text (value) || value == WS_BLANK)
    return FALSE;
  style = ws_format_spans_find (strip->styles, index).number_format;
  format = ws_column_format_with_style (cells->codes, ws_number_format_get_style (&style));
  ws_field_show (g_string_truncate (cells->spelled, 0), &format, value, (WsText){ "", 0 });
  ws_put_add_text (cells->put, rows, (WsText){ cells->spelled->str, cells->spelled->len });
  return TRUE;
}

static WsRow
spread_codes (const WsStrip *strip, WsRow index, WsRows rows, gpointer cells)
{
  add_as_code (strip, index, fit_rows (strip, index, index + 1, rows), cells);
  return index + 1;
}

static WsRow
spread_cells (const WsStrip *strip, WsRow index, WsRows rows, gpointer cells)
{
  WsPut *put = ((const Cells *) cells)->put;
  const WsRun *run = ws_runs_find (strip->runs, index);
  WsValue value = strip->values[index];
  WsRow end = run != NULL ? run->rows.end : index + 1;
  WsText text = { "", 0 };

  rows = fit_rows (strip, index, end, rows);
  if (ws_is_text (value))
    text = strip->results != NULL ? ws_results_get_text (strip->results, value)
                                  : ws_strings_get (strip->strings, value);
  if (run != NULL)
    ws_put_add_formula (put, rows, run->formula, strip->column, get_row (strip, run->rows.first));
  else if (!add_as_code (strip, index, rows, cells))
    ws_put_add_value (put, rows, value, text);
  return end;
}

static GVariant *
put_cells (const WsStrip *strip, const WsSheet *sheet, int column, WsRows rows, SpreadFunc func)
{
  g_autoptr (GString) spelled = g_string_new (NULL);
  const WsColumnFormat *format = &ws_sheet_get_column (sheet, column)->format;
  Cells cells = { ws_put_new (column), stays_codes (strip, sheet, column, rows) ? format : NULL,
                  spelled };

  spread (strip, ws_sheet_get_hidden (sheet), rows, func, &cells);
  return ws_command_put_values (cells.put);
}

void
ws_strip_paste_cells (const WsStrip *strip, const WsSheet *sheet, int column, WsRows rows,
                      GPtrArray *commands)
{
  ws_commands_add (commands, put_cells (strip, sheet, column, rows, spread_cells));
}

void
ws_strip_paste_codes (const WsStrip *strip, const WsSheet *sheet, int column, WsRows rows,
                      GPtrArray *commands)
{
  if (stays_codes (strip, sheet, column, rows))
    ws_commands_add (commands, put_cells (strip, sheet, column, rows, spread_codes));
}

static WsRow
spread_formats (const WsStrip *strip, WsRow index, WsRows rows, gpointer data)
{
  const Formats *formats = data;
  WsFormatSpan span = ws_format_spans_find (strip->number_formats, index);
  WsRow end = MIN (span.rows.end, strip->height);

  if (span.number_format.kind == WS_FORMAT_GENERAL) {
    WsFormatSpan style = ws_format_spans_find (strip->styles, index);

    end = MIN (end, style.rows.end);
    if (!(formats->shown_styles & 1U << ws_number_format_get_style (&style.number_format)))
      span = style;
  }
  if (span.number_format.kind != WS_FORMAT_GENERAL || strip->number_formats != NULL)
    ws_format_spans_append (formats->spans, fit_rows (strip, index, end, rows),
                            &span.number_format);
  return end;
}

static guint
get_shown_styles (WsNumberStyle style)
{
  return (1U << style & DATE_STYLES) != 0 ? DATE_STYLES : 1U << style;
}

/* What the target's format has to be, for the strip to be shown and saved as it was. */
static WsColumnFormat
find_wanted_format (const WsStrip *strip, const WsSheetColumn *target)
{
  WsColumnFormat format = target->format;

  if (strip->seen_styles != 0)
    format.type = WS_COLUMN_GENERAL;
  else if (strip->holds_codes && target->origin < 0)
    format.type = WS_COLUMN_TEXT;
  if ((strip->seen_styles & ~get_shown_styles (format.style)) == 0)
    return format;
  if (strip->seen_styles & 1U << WS_STYLE_GENERAL)
    format.style = WS_STYLE_GENERAL;
  else if ((strip->seen_styles & ~get_shown_styles (strip->last_style)) == 0)
    format.style = strip->seen_styles == DATE_STYLES ? WS_STYLE_DATE_TIME : strip->last_style;
  return format;
}

void
ws_strip_paste_formats (const WsStrip *strip, const WsSheet *sheet, int column, WsRows rows,
                        GPtrArray *commands)
{
  const WsSheetColumn *target = ws_sheet_get_column (sheet, column);
  const WsRowMask *hidden = ws_sheet_get_hidden (sheet);
  WsColumnFormat wanted = find_wanted_format (strip, target);
  g_autoptr (GArray) spans = ws_format_spans_new ();
  gboolean is_of_codes = stays_codes (strip, sheet, column, rows);
  Formats formats = { spans, is_of_codes ? G_MAXUINT : get_shown_styles (target->format.style) };
  gboolean replaces_any =
      strip->number_formats != NULL &&
      (strip->number_formats->len > 0 || ws_sheet_get_format_spans (sheet, column) != NULL);

  if ((wanted.style != target->format.style || wanted.type != target->format.type) &&
      !target->format_chosen && !is_of_codes &&
      !ws_column_has_other_numbers (target->inputs, rows, hidden)) {
    ws_commands_add (commands, ws_command_adopt_format (column, &wanted));
    formats.shown_styles = get_shown_styles (wanted.style);
  }
  if (replaces_any || (strip->seen_styles & ~formats.shown_styles) > 1U << WS_STYLE_GENERAL) {
    spread (strip, hidden, rows, spread_formats, &formats);
    ws_commands_add (commands, ws_command_set_number_formats (column, spans));
  }
}
