/* A record of the source that is split only if one of its fields is wanted alone. The reader has
 * noted the ragged ones, so the width of any other is known. */

#pragma once

#include "formats/csv/csv.h"

typedef struct {
  WsSpan content; /* without its line end */
  GArray *fields; /* a WsSpan for each, but they are set only once it is split */
  gboolean is_split;
} WsLazyRecord;

/* Returns its line end. */
static inline WsSpan
ws_lazy_record_open (WsLazyRecord *self, const WsCsvSource *csv, WsRow record)
{
  const char *bytes = csv->text.bytes;
  gsize start = ws_csv_get_start (csv, record);
  WsSpan line_end;

  self->is_split = record < csv->first_data_row || record >= csv->index.n_records - 1 ||
                   (guint) csv->usual_width != self->fields->len || ws_is_line_end (bytes[start]) ||
                   !ws_csv_has_usual_fields (&csv->text) ||
                   ws_row_set_contains (&csv->source.ragged, record);
  if (self->is_split) {
    line_end = ws_csv_split_record (&csv->text, start, self->fields);
  } else {
    line_end.end = ws_record_index_get_end (&csv->index, record);
    line_end.start = line_end.end - 1 - (bytes[line_end.end - 2] == '\r');
  }
  self->content = (WsSpan){ start, line_end.start };
  return line_end;
}

/* `count` fields that it has, with the delimiters between them. */
static inline WsSpan
ws_lazy_record_get (WsLazyRecord *self, const WsCsvSource *csv, int first, int count)
{
  if ((guint) count == self->fields->len && !self->is_split)
    return self->content;
  if (!self->is_split)
    ws_csv_split_record (&csv->text, self->content.start, self->fields);
  self->is_split = TRUE;
  return (WsSpan){ g_array_index (self->fields, WsSpan, first).start,
                   g_array_index (self->fields, WsSpan, first + count - 1).end };
}
