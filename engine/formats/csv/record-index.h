/* Where each record of a file starts, in four bytes a record. */

#pragma once

#include "formats/csv/syntax.h"

/* A line that is no record. */
typedef struct {
  WsSpan span;  /* with its line end */
  WsRow record; /* the next one */
} WsComment;

/* What may mean that a file has another syntax than the usual one. */
typedef enum {
  WS_SIGN_BROKEN_QUOTE,  /* it is not closed, or its field goes on */
  WS_SIGN_QUOTED_LINES,  /* a field of several lines */
  WS_SIGN_EQUALS_QUOTED, /* ="a, b" */
  WS_SIGN_HASH,          /* a record starts with # */
  WS_N_SIGNS,
} WsSign;

/* Zeroed, it is ready to be built. */
typedef struct {
  gsize start; /* after any BOM and sep= line */
  WsRow n_records;
  guint32 *starts; /* the lower halves of the offsets, and of the text's end */
  gsize capacity;
  GArray *carries; /* of WsRow: each record at which the upper half goes up by one */

  GArray *comments; /* of WsComment, in order */

  /* Where a record with each sign starts: the first, but the last with a hash; 0 for none. They are
   * set even if the file is refused. */
  gsize signs[WS_N_SIGNS];

  WsRow first_stray; /* the first record with WS_QUOTING_STRAY, or -1 */
  gboolean has_nul;
  const char *line_end; /* the commonest */
} WsRecordIndex;

/* Indexes the records from `start` on. Refuses a quote that would swallow lines, and too many. */
gboolean ws_record_index_build (WsRecordIndex *index, const WsCsvText *text, gsize start,
                                GCancellable *cancellable, GError **error);
void ws_record_index_clear (WsRecordIndex *index);

/* `record` may be one past the last. */
static inline gsize
ws_record_index_get_start (const WsRecordIndex *index, WsRow record)
{
  guint64 upper = 0;

  while (upper < index->carries->len && g_array_index (index->carries, WsRow, upper) <= record)
    upper++;
  return upper << 32 | index->starts[record];
}

/* Where its line end ends. */
gsize ws_record_index_get_end (const WsRecordIndex *index, WsRow record);

/* Whether any follows one of these records. */
gboolean ws_record_index_has_comments (const WsRecordIndex *index, WsRows records);
