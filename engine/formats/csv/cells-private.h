/* What the threads that read blocks of rows share. */

#pragma once

#include "formats/csv/cells.h"
#include "formats/text-cache.h"
#include "store/column.h"

#define WS_BYTES_BETWEEN_MEMORY_CHECKS ((guint64) 32 << 20)
#define WS_N_CHUNK_LOCKS 61

typedef struct {
  int column;
  GArray *runs;
} WsColumnRuns;

/* The first few that a column has in a block. Only more than those are worth a chunk. */
typedef struct {
  int column;
  GArray *cells; /* of WsColumnCell */
} WsColumnStrays;

/* A chunk of rows, or a part of one if they are long; and what was found there. */
typedef struct {
  WsRows rows;
  GArray *runs;      /* of WsColumnRuns */
  GArray *strays;    /* of WsColumnStrays */
  GArray *stretches; /* of WsRecordStretch */
  int unparsed_column;
  WsRow unparsed_row;
  GError *error;
} WsBlock;

typedef struct {
  const WsCellsRequest *request;
  WsStrings *strings;
  GPtrArray *text_caches;    /* one for each worker, or NULL until it works */
  WsChunkCache *chunk_cache; /* or NULL */
  WsBlock *blocks;
  guint n_blocks;
  int n_blocks_done, first_failed_block;

  GArray *decided;             /* a WsColumnTyping for each column seen before this pass */
  WsColumnFormat usual_format; /* for the others */
  gboolean *rereads;           /* NULL in the first pass; else which columns it reads */

  GMutex chunk_locks[WS_N_CHUNK_LOCKS]; /* the blocks of a chunk must not all make it */

  GMutex lock; /* for what follows */
  GPtrArray *inputs;
  GArray *typings;
  guint64 bytes_taken, bytes_checked;
} WsLoader;

/* Reads one block in the current pass, and sets its error if that fails. Threads may read different
 * blocks at once. */
void ws_loader_read_block (WsLoader *loader, WsBlock *block, WsTextCache *cache);

/* Where to write a block's values of one column. Any thread may call it. */
WsValue *ws_loader_open_values (WsLoader *loader, int column, WsRows rows, GError **error);

/* Any thread may call it. */
void ws_loader_add_survey (WsLoader *loader, int column, const WsSurvey *survey);

const WsColumnFormat *ws_loader_get_format (const WsLoader *loader, guint column);

static inline void
ws_stretches_append (GArray *stretches, WsRecordStretch stretch)
{
  WsRecordStretch *last =
      stretches->len > 0 ? &g_array_index (stretches, WsRecordStretch, stretches->len - 1) : NULL;

  if (last != NULL && last->width == stretch.width)
    last->rows.end = stretch.rows.end;
  else
    g_array_append_val (stretches, stretch);
}
