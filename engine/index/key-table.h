/* Numbers tuples of keys as they first appear, so that nothing depends on the order of string ids.
 * A device searches the same slots; see ws_find_group(). */

#pragma once

#include "functions/kernels.h"

#define WS_NO_GROUP G_MAXUINT32

typedef struct {
  guint n_keys; /* in a tuple */
  guint32 n_groups, mask;
  guint32 *slots; /* open addressing: a group + 1, or 0 */
  WsValue *keys;  /* by group */
} WsKeyTable;

void ws_key_table_init (WsKeyTable *table, guint n_keys);
void ws_key_table_clear (WsKeyTable *table);

/* The group of each of `count` tuples. The first adds those that are new; the second gives
 * WS_NO_GROUP for them. */
void ws_key_table_add (WsKeyTable *table, const WsValue *tuples, gsize count, guint32 *groups);
void ws_key_table_find (const WsKeyTable *table, const WsValue *tuples, gsize count,
                        guint32 *groups);
