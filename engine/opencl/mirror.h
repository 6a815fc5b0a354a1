/* The columns as a device holds them: which rows are current there, and which only there. All of
 * it can be recomputed, so losing a mirror loses nothing. */

#pragma once

#include "opencl/queue.h"

typedef struct WsMirror WsMirror;

/* A buffer, and the bytes that it has to hold. */
typedef struct {
  WsBuffer *buffer;
  gsize size;
} WsNeed;

/* Some rows of a column in another buffer: row N is its value N + shift. */
typedef struct {
  const WsBuffer *buffer;
  gint64 shift;
} WsSlice;

WsMirror *ws_mirror_new (WsQueue *queue, WsCells *cells, WsChunkCache *chunks);

/* Before its queue is freed. */
void ws_mirror_free (WsMirror *mirror);

/* The host has newer values for these rows. */
void ws_mirror_forget (WsMirror *mirror, int column, const WsRowSet *rows);

/* A kernel has been enqueued that writes these rows. Those in `changed` differ from the host's. */
void ws_mirror_mark_written (WsMirror *mirror, int column, WsRows rows, const WsRowSet *changed);
const WsRowSet *ws_mirror_get_only_here (WsMirror *mirror, int column);

/* Of rows that only the device holds, it assumes so. */
gboolean ws_mirror_may_hold_text (WsMirror *mirror, int column, WsRows rows);

/* The first stretch of the rows that ws_mirror_upload() would send; or none. */
WsRows ws_mirror_find_absent (WsMirror *mirror, int column, WsRows rows);

/* How many of the rows ws_mirror_upload() would send. */
WsRow ws_mirror_count_absent (WsMirror *mirror, int column, WsRows rows);

/* Appends the column's WsNeed, and makes it the most recently used. */
void ws_mirror_add_need (WsMirror *mirror, int column, GArray *needs);

/* Among the columns that have a buffer; or -1. */
int ws_mirror_find_least_used (WsMirror *mirror);

/* Brings back the rows that only the device holds, waiting for them, and frees the buffer. */
gboolean ws_mirror_evict (WsMirror *mirror, int column, GError **error);

/* The column's buffer, as long as the column is; NULL on failure. */
const WsBuffer *ws_mirror_get_buffer (WsMirror *mirror, int column, GError **error);

/* Enqueue the transfer of those rows that the other side lacks. Downloads pass through pinned
 * memory in batches; when more than two are needed, it waits for the oldest. */
gboolean ws_mirror_upload (WsMirror *mirror, int column, WsRows rows, GError **error);
gboolean ws_mirror_download (WsMirror *mirror, int column, WsRows rows, GError **error);

/* Likewise for a slice. It is filled from whichever side has the rows; what comes from it is newer
 * than either. */
gboolean ws_mirror_copy_to (WsMirror *mirror, int column, WsRows rows, WsSlice slice,
                            GError **error);
gboolean ws_mirror_receive (WsMirror *mirror, int column, WsRows rows, WsSlice slice,
                            GError **error);

/* Puts all the downloads into the cells, waiting for their events unless the queue is `finished`.
 */
gboolean ws_mirror_collect (WsMirror *mirror, gboolean finished, GError **error);
