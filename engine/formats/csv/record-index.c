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
#include "formats/csv/borders.h"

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
  GArray *comments; /* or NULL */
  gsize signs[WS_N_SIGNS];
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
note_sign (Slice *slice, WsSign sign)
{
  if (slice->signs[sign] == 0)
    slice->signs[sign] = slice->span.start + slice->starts[slice->n_records - 1];
}

/* Moves `offset` from the start of a field to its end. Fails at a quote that is not closed. */
static gboolean
skip_field (const WsCsvText *text, Slice *slice, gsize *offset)
{
  gsize start = *offset;
  WsQuoting quoting = ws_csv_scan_field (text, start, offset);
  gboolean has_lines;

  if (quoting == WS_QUOTING_NONE)
    return TRUE;
  has_lines = ws_csv_find_line_end (&(WsCsvText){ .bytes = text->bytes, .length = *offset },
                                    start) < *offset;
  if (quoting == WS_QUOTING_UNCLOSED || quoting == WS_QUOTING_STRAY)
    note_sign (slice, WS_SIGN_BROKEN_QUOTE);
  else if (has_lines)
    note_sign (slice, WS_SIGN_QUOTED_LINES);

  /* A quote that ends lines later, in the middle of a field, was another field's. */
  if (quoting == WS_QUOTING_UNCLOSED || (quoting == WS_QUOTING_STRAY && has_lines)) {
    slice->opening = start;
    return FALSE;
  }
  if (quoting == WS_QUOTING_STRAY && slice->first_stray < 0)
    slice->first_stray = slice->n_records - 1;
  return TRUE;
}

/* Most quoted fields end at the next quote, in their line. Returns that end, or 0. */
static inline gsize
skip_simply_quoted (const WsCsvText *text, gsize opening)
{
  gsize end = ws_csv_find (text, opening + 1, '"', '\n', '\r') + 1;

  return end < text->length && text->bytes[end - 1] == '"' &&
                 (text->bytes[end] == text->delimiter || ws_is_line_end (text->bytes[end]))
             ? end
             : 0;
}

static gboolean
quotes_delimiter_after_equals (const WsCsvText *text, gsize quote)
{
  gsize next;

  if (text->bytes[quote - 1] != '=')
    return FALSE;
  next = ws_csv_find (text, quote + 1, '"', text->delimiter, '"');
  return next < text->length && text->bytes[next] != '"';
}

/* Moves `offset` from the start of a record to its line end. Fails at a quote that is not closed.
 */
static gboolean
skip_record (const WsCsvText *text, Slice *slice, gsize *offset)
{
  for (gsize record_start = *offset;;) {
    gsize quote = ws_csv_find (text, *offset, '"', '\n', '\r'), end;

    if (quote == text->length || text->bytes[quote] != '"') {
      *offset = quote;
      return TRUE;
    }
    if (!opens_field (text, record_start, quote, offset)) {
      if (quotes_delimiter_after_equals (text, quote))
        note_sign (slice, WS_SIGN_EQUALS_QUOTED);
      *offset = quote + 1;
    } else if (*offset == quote && (end = skip_simply_quoted (text, quote)) > 0) {
      *offset = end;
    } else if (!skip_field (text, slice, offset)) {
      return FALSE;
    }
  }
}

/* Likewise. */
static gboolean
skip_unusual_record (const WsCsvText *text, Slice *slice, gsize *offset)
{
  for (gboolean is_first = TRUE; ws_csv_seek_field (text, offset, is_first); is_first = FALSE) {
    if (!skip_field (text, slice, offset))
      return FALSE;
  }
  return TRUE;
}

static inline gsize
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

static gsize
skip_comment (const WsCsvText *text, Slice *slice, gsize start)
{
  gsize end = skip_line_end (text, ws_csv_find_line_end (text, start), &slice->line_ends);
  WsComment comment = { { start, end }, slice->n_records };

  if (slice->comments == NULL)
    slice->comments = g_array_new (FALSE, FALSE, sizeof (WsComment));
  g_array_append_val (slice->comments, comment);
  return end;
}

static inline void
add_record (const WsCsvText *text, Slice *slice, gsize start)
{
  if (G_UNLIKELY (text->bytes[start] == '#'))
    slice->signs[WS_SIGN_HASH] = start;
  if (G_UNLIKELY (slice->n_records == slice->capacity)) {
    slice->capacity = MAX (2 * slice->capacity, FIRST_CAPACITY);
    slice->starts = g_renew (guint32, slice->starts, slice->capacity);
  }
  slice->starts[slice->n_records++] = (guint32) (start - slice->span.start);
}

/* Adds the records from `start` on for as long as each is one line, with no odd quote. Returns
 * where the next one starts. */
static WS_BORDER_LOOP gsize
add_regular_records_with (const WsCsvText *text, Slice *slice, gsize start, WsBorderMatch match)
{
  WsBorderScan scan = { 0 };
  guint64 oddities = 0;

  for (gsize offset = start; oddities == 0 && offset + WS_BORDER_BYTES <= slice->span.end;
       offset += WS_BORDER_BYTES) {
    WsBorders found = ws_border_scan_next (&scan, text->bytes + offset, text->delimiter, match);

    oddities = found.faults | found.quoted_line_ends;
    for (guint64 ends = found.line_ends & (oddities - 1) & ~oddities; ends != 0; ends &= ends - 1) {
      gsize end = offset + (guint) __builtin_ctzll (ends);

      if (end < start)
        continue;
      if (G_UNLIKELY (text->bytes[start] == text->syntax.comment))
        return start;
      add_record (text, slice, start);
      start = skip_line_end (text, end, &slice->line_ends);
    }
  }
  return start;
}

WS_WIDE_BORDERS static gsize
add_regular_records_wide (const WsCsvText *text, Slice *slice, gsize start)
{
  return add_regular_records_with (text, slice, start, ws_border_bytes_match_wide);
}

static gsize
add_regular_records (const WsCsvText *text, Slice *slice, gsize start)
{
  return ws_has_wide_borders ()
             ? add_regular_records_wide (text, slice, start)
             : add_regular_records_with (text, slice, start, ws_border_bytes_match);
}

static void
scan_slice (const WsCsvText *text, Slice *result)
{
  /* A copy: neighbours would share its cache lines. */
  Slice slice = { result->span, result->starts, .capacity = result->capacity, .first_stray = -1 };
  const gboolean is_usual = ws_csv_has_usual_fields (text);
  gsize offset = slice.span.start;

  while (offset < slice.span.end && !slice.is_unclosed) {
    if (is_usual && (offset = add_regular_records (text, &slice, offset)) >= slice.span.end)
      break;
    if (G_UNLIKELY (text->bytes[offset] == text->syntax.comment)) {
      offset = skip_comment (text, &slice, offset);
      continue;
    }
    add_record (text, &slice, offset);
    if (is_usual ? skip_record (text, &slice, &offset)
                 : skip_unusual_record (text, &slice, &offset))
      offset = skip_line_end (text, offset, &slice.line_ends);
    else
      slice.is_unclosed = TRUE;
  }
  if (!slice.is_unclosed)
    slice.span.end = offset;
  slice.has_nul = memchr (text->bytes + slice.span.start, '\0', offset - slice.span.start) != NULL;
  g_clear_pointer (&result->comments, g_array_unref);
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
add_comments (WsRecordIndex *index, const GArray *comments)
{
  for (guint i = 0; comments != NULL && i < comments->len; i++) {
    WsComment comment = g_array_index (comments, WsComment, i);

    comment.record += index->n_records;
    g_array_append_val (index->comments, comment);
  }
}

static void
add_signs (WsRecordIndex *index, const Slice *slice)
{
  for (WsSign sign = 0; sign < WS_N_SIGNS; sign++) {
    if (slice->signs[sign] > 0 && (index->signs[sign] == 0 || sign == WS_SIGN_HASH))
      index->signs[sign] = slice->signs[sign];
  }
}

static void
add_oddities (WsRecordIndex *index, const Slice *slice)
{
  add_comments (index, slice->comments);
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
  add_signs (index, slice);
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
    g_clear_pointer (&builder->slices[i].comments, g_array_unref);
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
  index->comments = g_array_new (FALSE, FALSE, sizeof (WsComment));
  index->start = start;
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
  g_clear_pointer (&index->comments, g_array_unref);
  *index = (WsRecordIndex){ 0 };
}

/* The first comment after the start of `record`, or NULL. */
static const WsComment *
find_comment_after (const WsRecordIndex *index, WsRow record)
{
  const WsComment *comments = (const WsComment *) index->comments->data;
  guint low = 0;

  for (guint high = index->comments->len; low < high;) {
    guint middle = low + (high - low) / 2;

    if (comments[middle].record <= record)
      low = middle + 1;
    else
      high = middle;
  }
  return low < index->comments->len ? &comments[low] : NULL;
}

gsize
ws_record_index_get_end (const WsRecordIndex *index, WsRow record)
{
  const WsComment *comment = find_comment_after (index, record);

  return comment != NULL && comment->record == record + 1
             ? comment->span.start
             : ws_record_index_get_start (index, record + 1);
}

gboolean
ws_record_index_has_comments (const WsRecordIndex *index, WsRows records)
{
  const WsComment *comment = find_comment_after (index, records.first);

  return comment != NULL && comment->record <= records.end;
}
