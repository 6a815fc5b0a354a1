/* Each text has one place, by its hash, and is compared there as whole words with no branch. */

#include "formats/text-cache.h"

#include <string.h>

#define PLACE_BITS 14
#define GROUP_SIZE 64

typedef struct {
  guint64 words[WS_CACHED_TEXT_BYTES / sizeof (guint64)]; /* with zeros after the text */
} Key;

typedef struct {
  Key key;
  guint32 id;
  guint8 length, note;
} Place;

struct WsTextCache {
  WsStrings *strings;
  Place *places; /* in `memory`, where none lies in two cache lines */
  char memory[((1 << PLACE_BITS) + 1) * sizeof (Place)];
};

WsTextCache *
ws_text_cache_new (WsStrings *strings)
{
  WsTextCache *self = g_new0 (WsTextCache, 1);

  self->strings = strings;
  self->places = (Place *) (self->memory + -(guintptr) self->memory % sizeof (Place));
  return self;
}

void
ws_text_cache_free (WsTextCache *self)
{
  g_free (self);
}

WsStrings *
ws_text_cache_get_strings (const WsTextCache *self)
{
  return self->strings;
}

static inline Key
get_key (WsText text)
{
  static const Key masks[2] = { { { G_MAXUINT64, G_MAXUINT64, G_MAXUINT64 } } };
  const char *mask = (const char *) masks + sizeof (Key) - MIN (text.length, sizeof (Key));
  Key key;

  for (gsize i = 0; i < G_N_ELEMENTS (key.words); i++) {
    guint64 word, kept;

    memcpy (&word, text.bytes + i * sizeof word, sizeof word);
    memcpy (&kept, mask + i * sizeof word, sizeof word);
    key.words[i] = word & kept;
  }
  return key;
}

static inline guint
place_key (Key key)
{
  guint64 sum = key.words[0] * 0x9E3779B97F4A7C15U + key.words[1] * 0xC2B2AE3D27D4EB4FU +
                key.words[2] * 0x165667B19E3779F9U;

  return (sum ^ sum >> 32) * 0x9E3779B97F4A7C15U >> (64 - PLACE_BITS);
}

/* In two passes, so that the cache misses overlap. */
static void
find_group (const WsTextCache *self, const WsText *texts, guint n_texts, WsValue *values,
            guint8 *notes)
{
  const Place *places[GROUP_SIZE];
  Key keys[GROUP_SIZE];

  for (guint i = 0; i < n_texts; i++) {
    keys[i] = get_key (texts[i]);
    places[i] = &self->places[place_key (keys[i])];
    __builtin_prefetch (places[i]);
  }
  for (guint i = 0; i < n_texts; i++) {
    guint64 difference = places[i]->length ^ texts[i].length;

    for (gsize word = 0; word < G_N_ELEMENTS (keys[i].words); word++)
      difference |= keys[i].words[word] ^ places[i]->key.words[word];
    values[i] = WS_TEXT + places[i]->id;
    notes[i] = places[i]->note & -(difference == 0);
  }
}

void
ws_text_cache_find (const WsTextCache *self, const WsText *texts, guint n_texts, WsValue *values,
                    guint8 *notes)
{
  for (guint i = 0; i < n_texts; i += GROUP_SIZE)
    find_group (self, texts + i, MIN (n_texts - i, GROUP_SIZE), values + i, notes + i);
}

void
ws_text_cache_add (WsTextCache *self, const WsText *texts, guint n_texts, const WsValue *values,
                   const guint8 *notes)
{
  for (guint i = 0; i < n_texts; i++) {
    Key key = get_key (texts[i]);

    if (notes[i] != 0 && texts[i].length <= sizeof key)
      self->places[place_key (key)] =
          (Place){ key, (guint32) values[i], texts[i].length, notes[i] };
  }
}
