/* Where each record of a file starts, in four bytes a record. */

#pragma once

#include "formats/csv/syntax.h"
#include "store/row-set.h"

/* Zeroed, it is ready to be built. */
typedef struct {
  WsRow n_records;
  guint32 *starts; /* the lower halves of the offsets, and of the text's end */
  gsize capacity;
  GArray *carries; /* of WsRow: each record at which the upper half goes up by one */

  WsRowSet irregular; /* the chunks of rows with quoting that libcsv would misread */
  WsRow first_stray;  /* the first record with WS_QUOTING_STRAY, or -1 */
  gboolean has_nul;
  const char *line_end; /* the commonest */
} WsRecordIndex;

/* Indexes the records from `start` on. Refuses a quote that would swallow lines, and too many. */
gboolean ws_record_index_build (WsRecordIndex *index, const WsCsvText *text, gsize start,
                                GCancellable *cancellable, GError **error);
void ws_record_index_clear (WsRecordIndex *index);

/* `record` may be one past the last. */
gsize ws_record_index_get_start (const WsRecordIndex *index, WsRow record);
