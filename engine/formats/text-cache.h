/* One thread's copy of the short texts that it has lately found in a pool. Most columns of text
 * have few distinct values, and here one costs a single cache line where the pool takes three. */

#pragma once

#include "store/strings.h"

/* The longest text that it holds. So many bytes are read of any, and may hold anything. */
#define WS_CACHED_TEXT_BYTES 24

typedef struct WsTextCache WsTextCache;

/* It borrows the pool. */
WsTextCache *ws_text_cache_new (WsStrings *strings);
void ws_text_cache_free (WsTextCache *self);

WsStrings *ws_text_cache_get_strings (const WsTextCache *self);

/* ws_strings_find_many(), for those that it holds. */
void ws_text_cache_find (const WsTextCache *self, const WsText *texts, guint n_texts,
                         WsValue *values, guint8 *notes);

/* Takes what ws_strings_find_many() gave, in place of what it held. */
void ws_text_cache_add (WsTextCache *self, const WsText *texts, guint n_texts,
                        const WsValue *values, const guint8 *notes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsTextCache, ws_text_cache_free)
