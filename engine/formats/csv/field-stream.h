/* Hands the fields of a stretch of records to callbacks, through libcsv. */

#pragma once

#include "formats/csv/record-index.h"

typedef struct {
  void (*field) (void *bytes, gsize length, gpointer data); /* unquoted, with no NUL after it */
  void (*record_end) (gpointer data);
} WsFieldSink;

/* `records` lie in one chunk. A blank line is a record with no field. */
gboolean ws_field_stream_run (const WsCsvText *text, const WsRecordIndex *index, WsRows records,
                              const WsFieldSink *sink, gpointer data, GError **error);
