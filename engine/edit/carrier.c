/* Only what a column would not write by itself is stored, so that plain numbers take no strings. */

#include "edit/carrier.h"

#define NO_TEXT ((WsText){ "", 0 })

void
ws_carrier_init (WsCarrier *self, const WsColumnFormat *from, const WsColumnFormat *to,
                 gboolean conforms)
{
  WsColumnFormat ways = *to;

  ways.date_order = from->date_order;
  ways.dates = from->dates;
  *self = (WsCarrier){ ways,
                       *to,
                       conforms,
                       ws_column_format_equal (&ways, to),
                       g_string_new (NULL),
                       g_string_new (NULL) };
}

void
ws_carrier_copy (WsCarrier *self, const WsCarrier *model)
{
  *self = *model;
  self->own = g_string_new (NULL);
  self->adapted = g_string_new (NULL);
}

void
ws_carrier_clear (WsCarrier *self)
{
  g_string_free (self->own, TRUE);
  g_string_free (self->adapted, TRUE);
}

static WsText
text_of (const GString *text)
{
  return (WsText){ text->str, text->len };
}

static gboolean
writes_alike (const WsCarrier *self, WsValue value, WsNumberStyle style)
{
  if (!ws_is_number (value))
    return TRUE;
  return style == self->to.style && (style == WS_STYLE_GENERAL || self->has_same_ways);
}

/* A time keeps its zone, and so counts as the column that it comes to has it. */
static void
recount_zone (const WsCarrier *self, WsValue *value, WsText spelling)
{
  WsColumnFormat format = self->from;
  WsFieldScan scan;
  WsValue recounted;

  format.dates.applies_offsets = self->to.dates.applies_offsets;
  format.dates.offset = self->to.dates.offset;
  recounted = ws_spelling_scan (&format, spelling, &scan);
  if (ws_is_number (recounted) && scan.shape == WS_SHAPE_DATE && scan.date.has_zone)
    *value = recounted;
}

WsText
ws_carrier_spell (WsCarrier *self, WsValue *value, WsNumberStyle style, WsText spelling)
{
  gboolean is_code = self->to.type == WS_COLUMN_TEXT;

  if (*value == WS_BLANK || ws_is_text (*value))
    return spelling;
  if (spelling.length == 0 && !is_code && writes_alike (self, *value, style))
    return NO_TEXT;
  if (spelling.length == 0) {
    WsColumnFormat own = ws_column_format_with_style (&self->from, style);
    WsFieldScan scan;

    /* A result has more digits than are written of it, and then needs to be what they say. */
    ws_field_write (g_string_truncate (self->own, 0), &own, *value, NO_TEXT);
    spelling = text_of (self->own);
    if (ws_is_number (ws_spelling_scan (&own, spelling, &scan)))
      *value = ws_spelling_scan (&own, spelling, &scan);
  }
  if (is_code) {
    *value = WS_TEXT;
    return spelling;
  }
  if (!ws_date_spellings_count_alike (&self->from.dates, &self->to.dates))
    recount_zone (self, value, spelling);
  if (!ws_spelling_adapt (g_string_truncate (self->adapted, 0), &self->to, *value, spelling,
                          self->conforms) ||
      ws_spelling_is_usual (&self->to, *value, text_of (self->adapted), self->own))
    return NO_TEXT;
  return text_of (self->adapted);
}

static gboolean
are_equal (WsText a, WsText b)
{
  return a.length == b.length && memcmp (a.bytes, b.bytes, a.length) == 0;
}

/* An apostrophe before a letter is no mark, unless that starts a value. */
gboolean
ws_text_may_have_spelling (WsText text)
{
  return !ws_is_letter (text.bytes[0]) || ws_field_may_be_value (text.bytes, text.length);
}

WsText
ws_sheet_find_spelling_to_carry (const WsSheet *sheet, int column, WsRow row, WsFieldCache *cache)
{
  WsValue value = ws_sheet_get_input (sheet, column, row);
  WsText text = ws_sheet_get_text (sheet, value), spelling;

  if (!ws_text_may_have_spelling (text))
    return NO_TEXT;
  spelling = ws_sheet_get_spelling (sheet, column, row, cache);
  return ws_is_text (value) && are_equal (text, spelling) && !ws_text_may_be_run (text) ? NO_TEXT
                                                                                        : spelling;
}

/* It may come from a file whose formulas were taken for text. */
static gboolean
reads_as_text (const WsColumnFormat *format, WsText spelling, WsText text)
{
  g_autoptr (WsFormula) formula =
      spelling.bytes[0] == '='
          ? ws_formula_parse (spelling.bytes, (gssize) spelling.length, 0, 0, NULL, NULL)
          : NULL;
  WsFieldScan scan;

  return formula == NULL &&
         ws_field_scan (format, spelling.bytes, spelling.length, &scan) == WS_TEXT &&
         are_equal (scan.text, text);
}

WsValue
ws_sheet_column_admit_spelling (WsSheetColumn *target, WsStrings *strings, WsValue value,
                                WsText spelling)
{
  g_autoptr (GString) adapted = NULL;
  WsFieldScan scan;

  if (spelling.length == 0 || value == WS_BLANK)
    return WS_BLANK;
  if (ws_is_text (value))
    return reads_as_text (&target->format, spelling, ws_strings_get (strings, value))
               ? ws_strings_intern (strings, spelling.bytes, spelling.length)
               : WS_BLANK;
  if (ws_spelling_scan (&target->format, spelling, &scan) != value) {
    adapted = g_string_new (NULL);
    if (!ws_spelling_adapt (adapted, &target->format, value, spelling, FALSE))
      return WS_BLANK;
    spelling = text_of (adapted);
  }
  target->variety |= ws_spelling_get_variety (&scan);
  return ws_strings_intern (strings, spelling.bytes, spelling.length);
}
