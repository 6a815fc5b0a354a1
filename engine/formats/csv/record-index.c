/* Only a scan from the start can tell whether a line end ends a record, but nearly all do. So the
 * text is cut into slices at line ends, and all cores scan those as if that were sure. A slice that
 * turns out to start or end within quotes is scanned again, in its turn. */

#include "config.h"

#include "formats/csv/record-index.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/workers.h"
#include "store/column.h"

#define FIRST_CAPACITY 1024
#define SLICE_BYTES ((gsize) 512 << 10)
#define SLICES_PER_WORKER 8

typedef struct {
  WsRow n_lf, n_cr, n_crlf;
} LineEnds;

/* The records that start in a span. They are counted from its first. */
typedef struct {
  WsSpan span;     /* once it is scanned, it ends where its last record does */
  guint32 *starts; /* from the start of the span */
  WsRow n_records, capacity;
  WsRowSet irregular;
  WsRow first_stray; /* or -1 */
  LineEnds line_ends;
  gboolean has_nul;
  gboolean is_unclosed; /* the scan has ended at `opening`, a quote */
  gsize opening;
} Slice;

typedef struct {
  WsRecordIndex *index;
  const WsCsvText *text;
  gsize n_indexed; /* bytes */
  LineEnds line_ends;
  Slice *slices;
  guint n_slices;
} Builder;

/* Whether only padding lies between the start of a field and `quote`; if so, that start. */
static gboolean
opens_field (const WsCsvText *text, gsize record_start, gsize quote, gsize *start)
{
  for (*start = quote; *start > record_start; --*start) {
    if (text->bytes[*start - 1] == text->delimiter)
      return TRUE;
    if (text->bytes[*start - 1] != ' ')
      return FALSE;
  }
  return TRUE;
}

static void
note_irregular (Slice *slice, WsQuoting quoting)
{
  ws_row_set_add (&slice->irregular, (WsRows){ slice->n_records - 1, slice->n_records });
  if (quoting == WS_QUOTING_STRAY && slice->first_stray < 0)
    slice->first_stray = slice->n_records - 1;
}

/* Moves `offset` from the start of a record to its line end. Fails at a quote that is not closed.
 */
static gboolean
skip_record (const WsCsvText *text, Slice *slice, gsize *offset)
{
  for (gsize record_start = *offset;;) {
    gsize quote = ws_csv_find (text, *offset, '"', '\n', '\r'), field_start;
    WsQuoting quoting;

    if (quote == text->length || text->bytes[quote] != '"') {
      *offset = quote;
      return TRUE;
    }
    if (!opens_field (text, record_start, quote, &field_start)) {
      *offset = quote + 1;
      continue;
    }
    quoting = ws_csv_scan_field (text, field_start, offset);

    /* A quote that ends lines later, in the middle of a field, was another field's. */
    if (quoting == WS_QUOTING_UNCLOSED ||
        (quoting == WS_QUOTING_STRAY &&
         ws_csv_find_line_end (&(WsCsvText){ text->bytes, *offset, text->delimiter }, quote) <
             *offset)) {
      slice->opening = quote;
      return FALSE;
    }
    if (quoting != WS_QUOTING_REGULAR)
      note_irregular (slice, quoting);
  }
}

static gsize
skip_line_end (const WsCsvText *text, gsize offset, LineEnds *counts)
{
  WsSpan line_end = ws_csv_scan_line_end (text, offset);

  if (line_end.end == offset + 2)
    counts->n_crlf++;
  else if (line_end.end > offset && text->bytes[offset] == '\r')
    counts->n_cr++;
  else if (line_end.end > offset)
    counts->n_lf++;
  return line_end.end;
}

static void
scan_slice (const WsCsvText *text, Slice *result)
{
  /* A copy: neighbours would share its cache lines. */
  Slice slice = { result->span, result->starts, .capacity = result->capacity, .first_stray = -1 };
  gsize offset = slice.span.start;

  while (offset < slice.span.end && !slice.is_unclosed) {
    if (slice.n_records == slice.capacity) {
      slice.capacity = MAX (2 * slice.capacity, FIRST_CAPACITY);
      slice.starts = g_renew (guint32, slice.starts, slice.capacity);
    }
    slice.starts[slice.n_records++] = (guint32) (offset - slice.span.start);
    if (skip_record (text, &slice, &offset))
      offset = skip_line_end (text, offset, &slice.line_ends);
    else
      slice.is_unclosed = TRUE;
  }
  if (!slice.is_unclosed)
    slice.span.end = offset;
  slice.has_nul = memchr (text->bytes + slice.span.start, '\0', offset - slice.span.start) != NULL;
  ws_row_set_clear (&result->irregular);
  *result = slice;
}

/* To this scan the text ends with the slice, so that a wrong guess costs no more than that. */
static void
scan_on_trust (gpointer data, guint task, guint worker)
{
  Builder *builder = data;
  WsCsvText text = *builder->text;

  text.length = builder->slices[task].span.end;
  scan_slice (&text, &builder->slices[task]);
}

/* Returns how many of the slices the rest of the text fills. */
static guint
cut_slices (Builder *builder)
{
  const WsCsvText *text = builder->text;
  guint n_cut = 0;

  for (gsize start = builder->n_indexed; start < text->length && n_cut < builder->n_slices;) {
    gsize end = MIN (start + SLICE_BYTES, text->length);

    end = ws_csv_scan_line_end (text, ws_csv_find_line_end (text, end)).end;
    builder->slices[n_cut++].span = (WsSpan){ start, end };
    start = end;
  }
  return n_cut;
}

static gboolean
grow (WsRecordIndex *index, GError **error)
{
  gsize added = MAX (index->capacity / 2, FIRST_CAPACITY);

  if (!ws_memory_check (added * sizeof (guint32), error))
    return FALSE;
  index->capacity += added;
  index->starts = g_renew (guint32, index->starts, index->capacity);
  return TRUE;
}

static inline gboolean
note_start (WsRecordIndex *index, guint64 offset, GError **error)
{
  if ((gsize) index->n_records == index->capacity && !grow (index, error))
    return FALSE;
  index->starts[index->n_records] = (guint32) offset;
  while (index->carries->len < offset >> 32)
    g_array_append_val (index->carries, index->n_records);
  return TRUE;
}

static gboolean
check_slice (const Builder *builder, const Slice *slice, GError **error)
{
  if (slice->n_records > WS_MAX_ROWS - builder->index->n_records)
    g_set_error (error, WS_ERROR, WS_FAILED_LIMIT, _ ("There are more rows than the limit of %d"),
                 WS_MAX_ROWS);
  else if (slice->is_unclosed)
    g_set_error (error, WS_ERROR, WS_FAILED_FORMAT,
                 _ ("The quote that opens on line %llu is not closed"),
                 (unsigned long long) ws_csv_count_lines (builder->text->bytes, slice->opening));
  else
    return TRUE;
  return FALSE;
}

static void
add_oddities (WsRecordIndex *index, const Slice *slice)
{
  for (guint i = 0; i < slice->irregular.n_ranges; i++) {
    WsRow first = index->n_records + slice->irregular.ranges[i].first;
    WsRow last = index->n_records + slice->irregular.ranges[i].end - 1;

    ws_row_set_add (&index->irregular,
                    (WsRows){ first - first % WS_CHUNK_ROWS, (last | (WS_CHUNK_ROWS - 1)) + 1 });
  }
  index->has_nul |= slice->has_nul;
  if (index->first_stray < 0 && slice->first_stray >= 0)
    index->first_stray = index->n_records + slice->first_stray;
}

static gboolean
add_slice (Builder *builder, Slice *slice, GError **error)
{
  WsRecordIndex *index = builder->index;

  if (slice->span.start != builder->n_indexed || slice->is_unclosed) {
    slice->span.start = builder->n_indexed;
    scan_slice (builder->text, slice);
  }
  if (!check_slice (builder, slice, error))
    return FALSE;
  add_oddities (index, slice);
  for (WsRow i = 0; i < slice->n_records; i++, index->n_records++) {
    if (!note_start (index, slice->span.start + slice->starts[i], error))
      return FALSE;
  }
  builder->line_ends.n_lf += slice->line_ends.n_lf;
  builder->line_ends.n_cr += slice->line_ends.n_cr;
  builder->line_ends.n_crlf += slice->line_ends.n_crlf;
  builder->n_indexed = slice->span.end;
  return TRUE;
}

static const char *
get_commonest_line_end (const LineEnds *counts)
{
  if (counts->n_lf >= MAX (counts->n_crlf, counts->n_cr))
    return "\n";
  return counts->n_crlf >= counts->n_cr ? "\r\n" : "\r";
}

static void
builder_clear (Builder *builder)
{
  for (guint i = 0; i < builder->n_slices; i++) {
    g_free (builder->slices[i].starts);
    ws_row_set_clear (&builder->slices[i].irregular);
  }
  g_free (builder->slices);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Builder, builder_clear)

gboolean
ws_record_index_build (WsRecordIndex *index, const WsCsvText *text, gsize start,
                       GCancellable *cancellable, GError **error)
{
  g_auto (Builder) builder = {
    .index = index,
    .text = text,
    .n_indexed = start,
    .n_slices = ws_workers_get_count () * SLICES_PER_WORKER,
  };
  guint n_cut;

  builder.slices = g_new0 (Slice, builder.n_slices);
  index->carries = g_array_new (FALSE, FALSE, sizeof (WsRow));
  index->first_stray = -1;
  while ((n_cut = cut_slices (&builder)) > 0) {
    if (g_cancellable_set_error_if_cancelled (cancellable, error))
      return FALSE;
    ws_workers_run (n_cut, scan_on_trust, &builder);
    for (guint i = 0; i < n_cut; i++) {
      if (!add_slice (&builder, &builder.slices[i], error))
        return FALSE;
    }
  }
  index->line_end = get_commonest_line_end (&builder.line_ends);
  return note_start (index, text->length, error);
}

void
ws_record_index_clear (WsRecordIndex *index)
{
  g_free (index->starts);
  g_clear_pointer (&index->carries, g_array_unref);
  ws_row_set_clear (&index->irregular);
}

gsize
ws_record_index_get_start (const WsRecordIndex *index, WsRow record)
{
  guint64 upper = 0;

  while (upper < index->carries->len && g_array_index (index->carries, WsRow, upper) <= record)
    upper++;
  return upper << 32 | index->starts[record];
}
