#include "tools/speller.h"

#include "base/cursor.h"
#include "workbook/format-spans.h"

void
ws_speller_init (WsSpeller *self, const WsResults *results, const WsSource *source)
{
  *self = (WsSpeller){
    .results = results,
    .sheet = ws_results_get_sheet (results),
    .source = source,
    .text = g_string_new (NULL),
    .fields = g_array_new (FALSE, FALSE, sizeof (WsSpan)),
    .split_record = -1,
  };
}

void
ws_speller_clear (WsSpeller *self)
{
  if (self->text != NULL)
    g_string_free (g_steal_pointer (&self->text), TRUE);
  g_clear_pointer (&self->fields, g_array_unref);
}

/* Ends `rows` at the next border of a run. Returns whether they lie in one. */
static gboolean
cut_at_runs (const GArray *runs, WsRows *rows)
{
  guint index = ws_runs_search (runs, rows->first);
  WsRows next;

  if (index == runs->len)
    return FALSE;
  next = g_array_index (runs, WsRun, index).rows;
  rows->end = MIN (rows->end, next.first > rows->first ? next.first : next.end);
  return next.first <= rows->first;
}

WsStretch
ws_speller_find_stretch (const WsSpeller *self, int column, WsRows rows)
{
  WsFormatSpan span =
      ws_format_spans_find (ws_sheet_get_format_spans (self->sheet, column), rows.first);
  WsStretch stretch = {
    .column = column,
    .rows = { rows.first, MIN (rows.end, span.rows.end) },
    .cells = ws_sheet_get_column (self->sheet, column),
    .values = ws_results_get_column (self->results, column),
    .format = ws_results_get_format (self->results, column, rows.first),
    .number_format = span.number_format,
  };

  stretch.computed = cut_at_runs (stretch.cells->runs, &stretch.rows) ||
                     cut_at_runs (ws_results_get_spilled (self->results, column), &stretch.rows);
  return stretch;
}

static WsRow
find_standing_record (const WsSpeller *self, const WsStretch *stretch, WsRow row)
{
  if (stretch->computed || stretch->cells->origin < 0 ||
      ws_row_set_contains (&stretch->cells->edited, row))
    return -1;
  return ws_sheet_get_row_origin (self->sheet, row);
}

WsRow
ws_speller_find_record (const WsSpeller *self, const WsStretch *stretch, WsRow row)
{
  return stretch->number_format.kind == WS_FORMAT_GENERAL
             ? find_standing_record (self, stretch, row)
             : -1;
}

static WsText
get_text (const WsSpeller *self)
{
  return (WsText){ self->text->str, self->text->len };
}

static gboolean
read_field (WsSpeller *self, const WsStretch *stretch, WsRow record)
{
  if (record < 0)
    return FALSE;
  if (record != self->split_record)
    ws_source_split_record (self->source, record, self->fields);
  self->split_record = record;
  if ((guint) stretch->cells->origin >= self->fields->len)
    return FALSE;
  ws_source_unquote (self->source, g_array_index (self->fields, WsSpan, stretch->cells->origin),
                     g_string_truncate (self->text, 0));
  return TRUE;
}

WsText
ws_speller_show_value (WsSpeller *self, const WsStretch *stretch, WsValue value)
{
  if (ws_is_text (value))
    return ws_results_get_text (self->results, value);
  g_string_truncate (self->text, 0);
  if (ws_is_number (value) && stretch->number_format.kind != WS_FORMAT_GENERAL)
    ws_number_format_append (&stretch->number_format, &stretch->format, ws_real_of (value),
                             self->text);
  else
    ws_field_show (self->text, &stretch->format, value, (WsText){ "", 0 });
  return get_text (self);
}

WsText
ws_speller_show (WsSpeller *self, const WsStretch *stretch, WsRow row)
{
  WsValue value = ws_column_get (stretch->values, row);

  if (value != WS_BLANK && !ws_is_text (value) &&
      read_field (self, stretch, ws_speller_find_record (self, stretch, row)))
    return get_text (self);
  return ws_speller_show_value (self, stretch, value);
}

WsText
ws_speller_spell_input (WsSpeller *self, const WsStretch *stretch, WsRow row)
{
  WsValue value = ws_column_get (stretch->values, row);

  if (ws_is_text (value))
    return ws_results_get_text (self->results, value);
  if (!read_field (self, stretch, find_standing_record (self, stretch, row)))
    ws_field_write (g_string_truncate (self->text, 0), &stretch->format, value, (WsText){ "", 0 });
  return get_text (self);
}

gboolean
ws_text_is_zero_padded (WsText text)
{
  WsCursor digits = ws_cursor_trimmed (text.bytes, text.length);

  return ws_cursor_take (&digits, '0') && ws_cursor_take_digits (&digits) > 0 &&
         ws_cursor_is_done (&digits);
}
