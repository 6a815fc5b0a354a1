/* One vector scan finds all the fields of a batch, which stay where they are in the text. libcsv
 * parses those that have quotes within their quotes. A batch with anything that RFC 4180 lacks is
 * split by syntax.c instead, and copied. */

#include "config.h"

#include "formats/csv/splitter.h"

#include <csv.h>
#include <glib/gi18n-lib.h>

#include "base/append.h"
#include "base/error.h"
#include "formats/csv/borders.h"

#define BATCH_BYTES ((gsize) 128 << 10)

/* Turning to a column has to be worth it, so a batch of so few records may be larger. */
#define FEW_RECORDS 32
#define LARGEST_BATCH_BYTES ((gsize) 1 << 20)

#define BUFFER_STEP (64 << 10) /* libcsv's own 128 bytes make a long field quadratic */

G_STATIC_ASSERT (WS_FIELD_SLACK >= WS_BORDER_BYTES);

struct WsSplitter {
  const WsCsvText *text;
  const WsRecordIndex *index;
  WsBatch batch;

  /* A field ends one byte before the next starts. */
  const char *bytes;
  gsize *starts;
  gsize n_starts, capacity;
  gsize first_fields[WS_MOST_FIELDS];
  gboolean has_quotes, has_doubled_quotes, has_equals;

  /* The records that reach the last column taken. All are at least `narrowest` wide. */
  guint16 reaching[WS_MOST_FIELDS];
  guint n_reaching;
  int narrowest;

  GString *copy, *parsed;
  GArray *spans;
  struct csv_parser parser;
};

WsSplitter *
ws_splitter_new (const WsCsvText *text, const WsRecordIndex *index)
{
  WsSplitter *self = g_new0 (WsSplitter, 1);

  self->text = text;
  self->index = index;
  self->copy = g_string_new (NULL);
  self->parsed = g_string_new (NULL);
  self->spans = g_array_new (FALSE, FALSE, sizeof (WsSpan));
  csv_init (&self->parser, 0);
  csv_set_blk_size (&self->parser, BUFFER_STEP);
  return self;
}

void
ws_splitter_free (WsSplitter *self)
{
  csv_free (&self->parser);
  g_array_unref (self->spans);
  g_string_free (self->parsed, TRUE);
  g_string_free (self->copy, TRUE);
  g_free (self->starts);
  g_free (self);
}

static inline gsize *
reserve_starts (WsSplitter *self, gsize n_more)
{
  if (G_UNLIKELY (self->n_starts + n_more > self->capacity)) {
    self->capacity = 2 * (self->n_starts + n_more);
    self->starts = g_renew (gsize, self->starts, self->capacity);
  }
  return self->starts + self->n_starts;
}

static inline guint
count_bits (guint64 bits)
{
  bits -= bits >> 1 & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
  return ((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56;
}

/* Eight at a time, whether there are so many or not: no branch could tell how many there are. */
static inline void
add_starts (WsSplitter *self, gsize offset, guint64 borders)
{
  gsize *starts = reserve_starts (self, WS_BORDER_BYTES);

  self->n_starts += count_bits (borders);
  do {
    /* Stores of single words, as gathering them into vectors takes longer. */
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++, borders &= borders - 1)
      __atomic_store_n (starts++,
                        offset + 1 + (guint) __builtin_ctzll (borders | (guint64) 1 << 63),
                        __ATOMIC_RELAXED);
  } while (borders != 0);
}

/* The bytes end with a line end. Fails at a quote that neither opens nor closes a field. */
static WS_BORDER_LOOP gboolean
find_starts_with (WsSplitter *self, gsize length, WsBorderMatch match)
{
  const char *bytes = self->bytes, delimiter = self->text->delimiter;
  WsBorderScan scan = { 0 };
  guint64 faults = 0, doubled_quotes = 0;

  for (gsize offset = 0; offset < length && faults == 0; offset += WS_BORDER_BYTES) {
    WsBorders found = ws_border_scan_next (&scan, bytes + offset, delimiter, match);
    guint64 within = G_MAXUINT64 >> (WS_BORDER_BYTES - MIN (length - offset, WS_BORDER_BYTES));

    add_starts (self, offset, (found.delimiters | found.line_ends) & within);
    faults = found.faults & within;
    doubled_quotes |= found.doubled_quotes & within;
  }
  self->has_doubled_quotes = doubled_quotes != 0;
  return faults == 0;
}

WS_WIDE_BORDERS static gboolean
find_starts_wide (WsSplitter *self, gsize length)
{
  return find_starts_with (self, length, ws_border_bytes_match_wide);
}

static gboolean
find_starts (WsSplitter *self, gsize length)
{
  return ws_has_wide_borders () ? find_starts_wide (self, length)
                                : find_starts_with (self, length, ws_border_bytes_match);
}

/* Most records have as many borders as the one before. */
static void
find_widths (WsSplitter *self, WsSpan span)
{
  WsBatch *batch = &self->batch;
  const gsize *starts = self->starts, last = self->n_starts - 1;
  gsize first = 0, n_borders = 1;

  for (WsRow i = 0; i < ws_rows_count (batch->rows); i++, first += n_borders) {
    WsRow next = batch->rows.first + i + 1;
    gsize end = next < batch->rows.end ? ws_record_index_get_start (self->index, next) - span.start
                                       : starts[last];
    gsize line_end_length, width;

    if (first + n_borders > last || starts[first + n_borders] != end) {
      for (n_borders = 1; starts[first + n_borders] < end;)
        n_borders++;
    }
    line_end_length = 1 + (n_borders > 1 && self->bytes[end - 2] == '\r');
    width = end - starts[first] > line_end_length ? n_borders + 1 - line_end_length : 0;
    self->first_fields[i] = first;
    batch->widths[i] = (int) MIN (width, WS_MAX_COLUMNS + 1);
  }
}

static gboolean
split_regular (WsSplitter *self, WsSpan span)
{
  gsize length = span.end - span.start;

  if (!ws_csv_has_usual_fields (self->text) || length > LARGEST_BATCH_BYTES ||
      ws_record_index_has_comments (self->index, self->batch.rows))
    return FALSE;
  self->bytes = self->text->bytes + span.start;

  /* The end of the text has no slack, and may lack a line end. */
  if (self->text->length - span.end < WS_FIELD_SLACK) {
    ws_append (g_string_truncate (self->copy, 0), self->bytes, length);
    if (!ws_is_line_end (self->bytes[length - 1]))
      g_string_append_c (self->copy, '\n');
    memset (ws_append_start (self->copy, WS_FIELD_SLACK), 0, WS_FIELD_SLACK);
    self->bytes = self->copy->str;
    length = self->copy->len;
  }
  if (!find_starts (self, length))
    return FALSE;
  find_widths (self, span);
  self->has_quotes = memchr (self->bytes, '"', length) != NULL;
  return TRUE;
}

static void
split_irregular (WsSplitter *self)
{
  WsBatch *batch = &self->batch;
  GString *copy = g_string_truncate (self->copy, 0);

  self->n_starts = 1;
  self->has_quotes = self->has_doubled_quotes = FALSE;
  for (WsRow i = 0; i < ws_rows_count (batch->rows); i++) {
    ws_csv_split_record (self->text, ws_record_index_get_start (self->index, batch->rows.first + i),
                         self->spans);
    self->first_fields[i] = self->n_starts - 1;
    batch->widths[i] = (int) self->spans->len;
    reserve_starts (self, self->spans->len);
    for (guint field = 0; field < self->spans->len; field++) {
      ws_csv_unquote (self->text, g_array_index (self->spans, WsSpan, field), copy);
      ws_append (copy, "\n", 1);
      self->starts[self->n_starts++] = copy->len;
    }
  }
  memset (ws_append_start (copy, WS_FIELD_SLACK), 0, WS_FIELD_SLACK);
  self->bytes = copy->str;
}

const WsBatch *
ws_splitter_split (WsSplitter *self, WsRows records)
{
  WsBatch *batch = &self->batch;
  WsSpan span = { .start = ws_record_index_get_start (self->index, records.first) };
  WsRow n_records = MIN (ws_rows_count (records), WS_MOST_FIELDS);

  for (;; n_records /= 2) {
    span.end = ws_record_index_get_start (self->index, records.first + n_records);
    if (n_records == 1 ||
        span.end - span.start <= (n_records > FEW_RECORDS ? BATCH_BYTES : LARGEST_BATCH_BYTES))
      break;
  }
  batch->rows = (WsRows){ records.first, records.first + n_records };
  self->n_starts = 0;
  *reserve_starts (self, 1) = 0;
  self->n_starts = 1;
  batch->is_regular = split_regular (self, span);
  if (!batch->is_regular)
    split_irregular (self);

  self->has_equals = memchr (self->bytes, '=', self->starts[self->n_starts - 1]) != NULL;
  batch->widest = self->narrowest = 0;
  self->n_reaching = n_records;
  for (WsRow i = 0; i < n_records; i++) {
    self->reaching[i] = i;
    batch->widest = MAX (batch->widest, batch->widths[i]);
  }
  return batch;
}

/* So that a few very wide records do not slow down all the others. */
static void
drop_narrow_records (WsSplitter *self, int column)
{
  guint n_kept = 0;
  int narrowest = G_MAXINT;

  for (guint i = 0; i < self->n_reaching; i++) {
    int width = self->batch.widths[self->reaching[i]];

    self->reaching[n_kept] = self->reaching[i];
    n_kept += width > column;
    narrowest = MIN (narrowest, width > column ? width : G_MAXINT);
  }
  self->n_reaching = n_kept;
  self->narrowest = narrowest;
}

static void
keep_parsed (void *bytes, size_t length, void *parsed)
{
  ws_append (parsed, bytes, length);
}

/* Each field that has a quote is still between its own two. */
static gboolean
parse_doubled_quotes (WsSplitter *self, WsFields *fields, GError **error)
{
  GString *parsed = g_string_truncate (self->parsed, 0);
  gsize most = WS_FIELD_SLACK;

  /* With room for all, the first ones do not move. */
  for (guint i = 0; i < fields->count; i++)
    most += fields->texts[i].length;
  ws_append_start (parsed, most);
  for (guint i = 0; i < fields->count; i++) {
    WsText field = fields->texts[i];
    gsize start = parsed->len, length = field.length + 2;

    if (memchr (field.bytes, '"', field.length) == NULL)
      continue;
    if (csv_parse (&self->parser, field.bytes - 1, length, NULL, NULL, NULL) != length ||
        csv_fini (&self->parser, keep_parsed, NULL, parsed) != 0) {
      g_set_error_literal (error, WS_ERROR, WS_FAILED_LIMIT, _ ("Not enough memory for a field"));
      return FALSE;
    }
    fields->texts[i] = (WsText){ parsed->str + start, parsed->len - start };
  }
  return TRUE;
}

static guint
drop_empty_fields (WsFields *fields, guint count)
{
  guint n_kept = 0;

  for (guint i = 0; i < count; i++) {
    gboolean is_kept = fields->texts[i].length > 0;

    ws_fields_move (fields, i, n_kept);
    n_kept += is_kept;
  }
  return n_kept;
}

gboolean
ws_splitter_take_column (WsSplitter *self, int column, WsFields *fields, GError **error)
{
  const char *bytes = self->bytes;
  const gsize *starts = self->starts + column, has_quotes = self->has_quotes != FALSE;
  gsize any_empty = 0; /* in its top bit */
  guint count;

  if (column >= self->narrowest)
    drop_narrow_records (self, column);
  count = self->n_reaching;
  for (guint i = 0; i < count; i++) {
    const gsize *start = starts + self->first_fields[self->reaching[i]];
    gsize is_quoted = has_quotes && bytes[start[0]] == '"';
    gsize length = start[1] - start[0] - 1 - 2 * is_quoted;

    fields->texts[i] = (WsText){ bytes + start[0] + is_quoted, length };
    any_empty |= length - 1;
  }
  memcpy (fields->offsets, self->reaching, count * sizeof (guint16));
  if ((gssize) any_empty < 0)
    count = drop_empty_fields (fields, count);
  fields->first_row = self->batch.rows.first;
  fields->count = count;
  fields->may_have_formulas = self->has_equals;
  return !self->has_doubled_quotes || parse_doubled_quotes (self, fields, error);
}
