/* The fields pass through sieves, each of which takes one kind in a loop of its own: plain
 * numerals, dates like the last, and texts that were read before. Only the rest meet the whole
 * scanner. */

#include "formats/column-reader.h"

#include "text/numeral-short.h"

G_STATIC_ASSERT (WS_FIELD_SLACK >= WS_SHORT_NUMERAL_SLACK);
G_STATIC_ASSERT (WS_FIELD_SLACK >= WS_DATE_PATTERN_BYTES);
G_STATIC_ASSERT (WS_FIELD_SLACK >= WS_CACHED_TEXT_BYTES);

/* After so many fields, a column that has found few in the cache leaves it to the others. */
#define CACHE_TRIAL 1024

/* The pool's note on a string that, as a field, is text in any format with that decimal mark. */
enum {
  NOTE_POINT = 1 << 0,
  NOTE_COMMA = 1 << 1,
  NOTE_NEAR_MISS = 1 << 2,
};

static guint8
get_text_note (const WsColumnReader *self)
{
  return self->format->decimal_comma ? NOTE_COMMA : NOTE_POINT;
}

static void
read_counts (WsColumnReader *self, WsFields *fields, WsValue *values)
{
  guint n_left = 0;

  for (guint i = 0, count = fields->count; i < count; i++) {
    double value;

    if (ws_numeral_scan_count (fields->texts[i].bytes, fields->texts[i].length, &value))
      values[fields->offsets[i]] = WS_BITS_OF (value);
    else
      ws_fields_move (fields, i, n_left++);
  }
  ws_survey_add_counts (&self->survey, (WsRow) (fields->count - n_left));
  fields->count = n_left;
}

G_GNUC_NO_INLINE static void
read_numerals (WsColumnReader *self, WsFields *fields, WsValue *values)
{
  const gboolean decimal_comma = self->format->decimal_comma != FALSE;
  WsSurvey survey = self->survey; /* a copy, so that its counts can stay in registers */
  guint n_left = 0;

  for (guint i = 0, count = fields->count; i < count; i++) {
    WsNumeral numeral;

    if (ws_numeral_scan_short (fields->texts[i].bytes, fields->texts[i].length, decimal_comma,
                               &numeral)) {
      values[fields->offsets[i]] = WS_BITS_OF (numeral.value);
      ws_survey_add_numeral (&survey, &numeral, decimal_comma);
    } else {
      ws_fields_move (fields, i, n_left++);
    }
  }
  self->survey = survey;
  fields->count = n_left;
}

/* The survey has seen the date that gave the pattern, in an earlier row. */
static void
read_dates (WsColumnReader *self, WsFields *fields, WsValue *values)
{
  guint n_left = 0;

  for (guint i = 0; i < fields->count; i++) {
    double serial;

    if (ws_date_pattern_scan (&self->dates, fields->texts[i]) &&
        ws_field_read_date (self->format, &self->dates.date, &serial)) {
      values[fields->offsets[i]] = ws_number (serial);
      ws_survey_add_like_date (&self->survey, fields->first_row + fields->offsets[i],
                               &self->dates.date);
    } else {
      ws_fields_move (fields, i, n_left++);
    }
  }
  fields->count = n_left;
}

/* Takes those that have a note for this format. */
static void
take_noted (WsColumnReader *self, WsFields *fields, const WsValue *found, const guint8 *notes,
            WsValue *values)
{
  const guint8 text_note = get_text_note (self), near_miss_note = text_note | NOTE_NEAR_MISS;
  const guint8 *near_miss = memchr (notes, near_miss_note, fields->count);
  const guint count = fields->count;
  guint n_left = 0, n_near_misses = 0;

  if (near_miss != NULL) {
    for (guint i = 0; i < count; i++)
      n_near_misses += notes[i] == near_miss_note;
    ws_survey_add_near_misses (&self->survey, (WsRow) n_near_misses,
                               fields->first_row + fields->offsets[near_miss - notes]);
  }
  for (guint i = 0; i < count; i++) {
    if (notes[i] & text_note)
      values[fields->offsets[i]] = found[i];
    else
      ws_fields_move (fields, i, n_left++);
  }
  fields->count = n_left;
}

static void
read_repeats (WsColumnReader *self, WsTextCache *cache, WsFields *fields, WsValue *values)
{
  const guint n_sought = fields->count;
  const gboolean uses_cache =
      self->n_sought_in_cache < CACHE_TRIAL || 4 * self->n_found_in_cache > self->n_sought_in_cache;
  WsValue found[WS_MOST_FIELDS];
  guint8 notes[WS_MOST_FIELDS];

  if (uses_cache) {
    ws_text_cache_find (cache, fields->texts, fields->count, found, notes);
    take_noted (self, fields, found, notes, values);
    self->n_sought_in_cache += n_sought;
    self->n_found_in_cache += n_sought - fields->count;
  }
  if (fields->count == 0)
    return;
  ws_strings_find_many (ws_text_cache_get_strings (cache), fields->texts, fields->count, found,
                        notes);
  if (uses_cache)
    ws_text_cache_add (cache, fields->texts, fields->count, found, notes);
  take_noted (self, fields, found, notes, values);
}

/* Leaves the texts among the fields, without their marks, and gives each its note. */
static void
scan_fields (WsColumnReader *self, WsFields *fields, WsValue *values, guint8 *notes)
{
  const gboolean reads_values = self->format->type != WS_COLUMN_TEXT;
  gboolean seeks_pattern = TRUE;
  guint n_texts = 0;

  for (guint i = 0; i < fields->count; i++) {
    WsText field = fields->texts[i];
    WsRow n_near_misses = self->survey.n_near_misses;
    WsFieldScan scan;
    WsValue value = ws_field_scan (self->format, field.bytes, field.length, &scan);

    ws_survey_add_field (&self->survey, fields->first_row + fields->offsets[i], field, &scan);
    if (value != WS_TEXT) {
      values[fields->offsets[i]] = value;
      if (scan.shape == WS_SHAPE_DATE && seeks_pattern)
        ws_date_pattern_learn (&self->dates, field, &scan.date);
      seeks_pattern &= scan.shape != WS_SHAPE_DATE;
      continue;
    }
    notes[n_texts] = 0;
    if (reads_values && scan.shape == WS_SHAPE_OTHER && scan.text.length == field.length)
      notes[n_texts] =
          get_text_note (self) | (self->survey.n_near_misses > n_near_misses ? NOTE_NEAR_MISS : 0);
    fields->offsets[n_texts] = fields->offsets[i];
    fields->texts[n_texts++] = scan.text;
  }
  fields->count = n_texts;
}

/* Returns how many of them read_repeats() might have taken. */
static guint
read_others (WsColumnReader *self, WsStrings *strings, WsFields *fields, WsValue *values)
{
  WsValue ids[WS_MOST_FIELDS];
  guint8 notes[WS_MOST_FIELDS];
  guint n_noted = 0, n_new;

  scan_fields (self, fields, values, notes);
  n_new = ws_strings_intern_many (strings, fields->texts, fields->count, ids);
  for (guint i = 0; i < fields->count; i++) {
    values[fields->offsets[i]] = ids[i];
    if (notes[i] != 0 && ws_is_text (ids[i])) {
      ws_strings_set_note (strings, ids[i], notes[i]);
      n_noted++;
    }
  }
  return n_noted - MIN (n_new, n_noted);
}

void
ws_column_reader_read (WsColumnReader *self, WsTextCache *cache, WsFields *fields, WsValue *values)
{
  guint n_sought, n_repeats;

  if (self->dates.length > 0)
    read_dates (self, fields, values);
  if (self->format->type != WS_COLUMN_TEXT &&
      self->survey.n_digits_only > self->survey.n_numerals / 8 * 7)
    read_counts (self, fields, values);
  if (self->format->type != WS_COLUMN_TEXT && !self->lacks_numerals && fields->count > 0)
    read_numerals (self, fields, values);
  if ((n_sought = fields->count) == 0)
    return;
  if (!self->has_few_repeats)
    read_repeats (self, cache, fields, values);
  n_repeats = n_sought - fields->count;
  if (fields->count > 0)
    n_repeats += read_others (self, ws_text_cache_get_strings (cache), fields, values);
  self->has_few_repeats = 3 * n_repeats < n_sought;
  self->lacks_numerals = self->survey.n_numerals == 0;
}
