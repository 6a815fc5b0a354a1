/* What host functions work out once for a whole recalculation. Any thread may use it. */

#pragma once

#include <glib.h>

typedef struct WsCache WsCache;
typedef struct WsCacheEntry WsCacheEntry;

typedef struct {
  /* It may give NULL. The key lasts as long as the result. */
  gpointer (*build) (gconstpointer key, gsize key_size, gconstpointer data);
  GDestroyNotify free;
  gint64 min_demand; /* uses that repay the building */
} WsCacheKind;

WsCache *ws_cache_new (void);
void ws_cache_free (WsCache *cache);

/* Announces `demand` more uses, and builds the entry once there are enough; until then, NULL. Keys
 * are compared as bytes, so they must be whole 32-bit words without padding.
 *
 * `last`, unless it is NULL, remembers the entry. Asking for that one again is quick, and announces
 * nothing. */
gconstpointer ws_cache_get (WsCache *cache, const WsCacheKind *kind, gconstpointer key,
                            gsize key_size, gint64 demand, gconstpointer data, WsCacheEntry **last);
