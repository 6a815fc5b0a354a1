/* From a sheet to the bytes of a file. What the user did not touch keeps the source's bytes. */

#pragma once

#include "calc/results.h"
#include "formats/csv/reader.h"

typedef enum {
  WS_WRITE_VALUES,   /* each formula is replaced by its result */
  WS_WRITE_FORMULAS, /* formulas stay in their fields */
  WS_WRITE_JSON,     /* JSON Lines, in UTF-8: an array of values for each row */
} WsWriteMode;

typedef struct {
  WsWriteMode mode;
  WsSource *source;
  WsSheet *sheet;           /* the source's, after any edits */
  WsResults *results;       /* of `sheet`, with every row; NULL will do if no result is written */
  const WsRowMask *skipped; /* rows that are left out, or NULL */
  guint n_threads;          /* 0 for one a core */
} WsWriteRequest;

/* It blocks, and leaves the stream open. `checksum`, if not NULL, is fed what is written. A
 * character that the source's encoding lacks is WS_FAILED_ENCODING. */
gboolean ws_write_sheet (const WsWriteRequest *request, GOutputStream *stream, GChecksum *checksum,
                         WsProgress *progress, GCancellable *cancellable, GError **error);
