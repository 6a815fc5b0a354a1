/* Gives many fields of one column their values, as ws_field_read() does, and surveys them. */

#pragma once

#include "formats/survey.h"
#include "formats/text-cache.h"
#include "text/date-pattern.h"

#define WS_MOST_FIELDS 512

/* So many bytes may be read past the end of a field. They may hold anything. */
#define WS_FIELD_SLACK 64

/* Some fields of a column: unquoted, not empty, and in the order of their rows. */
typedef struct {
  WsRow first_row;
  guint count;
  gboolean may_have_formulas; /* if not, none starts with = */
  WsText texts[WS_MOST_FIELDS];
  guint16 offsets[WS_MOST_FIELDS]; /* of their rows, from the first */
} WsFields;

/* Zeroed and given a format, it is ready for fields, which come from the top down. */
typedef struct {
  const WsColumnFormat *format;
  WsSurvey survey;

  /* What the fields so far suggest for the next. */
  WsDatePattern dates;
  gboolean lacks_numerals, has_few_repeats;
  guint n_sought_in_cache, n_found_in_cache;
} WsColumnReader;

/* Sets `values` at the fields' offsets, and uses the fields up. Call ws_strings_check() later. */
void ws_column_reader_read (WsColumnReader *self, WsTextCache *cache, WsFields *fields,
                            WsValue *values);

static inline void
ws_fields_move (WsFields *fields, guint from, guint to)
{
  fields->texts[to] = fields->texts[from];
  fields->offsets[to] = fields->offsets[from];
}
