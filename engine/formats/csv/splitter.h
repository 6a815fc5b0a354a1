/* Splits records into fields, a batch at a time: as many as stay in the processor's cache while
 * their columns are read one after the other. */

#pragma once

#include "formats/column-reader.h"
#include "formats/csv/record-index.h"

typedef struct {
  WsRows rows;
  int widths[WS_MOST_FIELDS]; /* 0 for a blank line; at most one more than a sheet has columns */
  int widest;
  gboolean is_regular; /* the vector scan has split it */
} WsBatch;

typedef struct WsSplitter WsSplitter;

WsSplitter *ws_splitter_new (const WsCsvText *text, const WsRecordIndex *index);
void ws_splitter_free (WsSplitter *self);

/* Splits the first of `records`, and more if they are short. The batch lasts until the next. */
const WsBatch *ws_splitter_split (WsSplitter *self, WsRows records);

/* Columns are taken from left to right. Their texts last until the next is. */
gboolean ws_splitter_take_column (WsSplitter *self, int column, WsFields *fields, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsSplitter, ws_splitter_free)
