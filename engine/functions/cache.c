/* The first thread to ask for an entry makes it, and the others wait for that entry alone. */

#include "functions/cache.h"

typedef struct {
  const WsCacheKind *kind;
  GBytes *key;
  GMutex lock; /* its own, so that different entries are built side by side */
  gint64 demand;
  gpointer value;
} Entry;

struct WsCache {
  GMutex lock;
  GHashTable *entries;
};

static guint
entry_hash (gconstpointer entry)
{
  return g_bytes_hash (((const Entry *) entry)->key);
}

static gboolean
entry_equal (gconstpointer a, gconstpointer b)
{
  const Entry *first = a, *second = b;

  return first->kind == second->kind && g_bytes_equal (first->key, second->key);
}

static void
entry_free (gpointer data)
{
  Entry *entry = data;

  if (entry->value != NULL)
    entry->kind->free (entry->value);
  g_bytes_unref (entry->key);
  g_mutex_clear (&entry->lock);
  g_free (entry);
}

WsCache *
ws_cache_new (void)
{
  WsCache *cache = g_new0 (WsCache, 1);

  g_mutex_init (&cache->lock);
  cache->entries = g_hash_table_new_full (entry_hash, entry_equal, entry_free, NULL);
  return cache;
}

void
ws_cache_free (WsCache *cache)
{
  g_mutex_clear (&cache->lock);
  g_hash_table_unref (cache->entries);
  g_free (cache);
}

static Entry *
find_or_add (WsCache *cache, const WsCacheKind *kind, gconstpointer key)
{
  g_autoptr (GBytes) bytes = g_bytes_new (key, kind->key_size);
  Entry *entry;

  g_mutex_lock (&cache->lock);
  entry = g_hash_table_lookup (cache->entries, &(Entry){ .kind = kind, .key = bytes });
  if (entry == NULL) {
    entry = g_new0 (Entry, 1);
    entry->kind = kind;
    entry->key = g_steal_pointer (&bytes);
    g_mutex_init (&entry->lock);
    g_hash_table_add (cache->entries, entry);
  }
  g_mutex_unlock (&cache->lock);
  return entry;
}

gconstpointer
ws_cache_get (WsCache *cache, const WsCacheKind *kind, gconstpointer key, gint64 demand,
              gconstpointer data)
{
  Entry *entry = find_or_add (cache, kind, key);
  gconstpointer value;

  g_mutex_lock (&entry->lock);
  entry->demand += demand;
  if (entry->value == NULL && entry->demand >= kind->min_demand)
    entry->value = kind->build (key, data);
  value = entry->value;
  g_mutex_unlock (&entry->lock);
  return value;
}
