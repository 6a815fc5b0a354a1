#include "index/identity.h"

#include "text/digits.h"

/* Unlike g_ascii_tolower(), it is inlined. */
static inline guchar
lower (char c)
{
  return (guchar) (c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

/* Folded, but for the case of ASCII: most text then needs no copy. */
static WsText
get_nearly_folded (WsTexts *texts, WsValue value)
{
  WsText text = ws_texts_get (texts, value);

  return ws_text_is_ascii (text) ? text : ws_texts_get_folded (texts, value);
}

static gboolean
is_text_or_blank (WsValue value)
{
  return value >= WS_BLANK && value < WS_FALSE;
}

static guint64
mix (guint64 word)
{
  return (word ^ (word >> 32)) * 0x9E3779B97F4A7C15U;
}

guint32
ws_identity_hash (WsTexts *texts, WsValue value)
{
  guint64 hash = 0;

  if (is_text_or_blank (value)) {
    WsText text = get_nearly_folded (texts, value);

    for (gsize i = 0; i < text.length; i++)
      hash = (hash + lower (text.bytes[i]) + 1) * 0x100000001B3U;
  } else {
    hash = ws_is_number (value) ? ws_number (ws_round_to_15_quickly (ws_real_of (value))) : value;
  }
  return mix (mix (hash)) >> 32;
}

static int
compare_texts (WsText a, WsText b)
{
  if (a.length != b.length)
    return a.length < b.length ? -1 : 1;
  for (gsize i = 0; i < a.length; i++) {
    if (lower (a.bytes[i]) != lower (b.bytes[i]))
      return lower (a.bytes[i]) - lower (b.bytes[i]);
  }
  return 0;
}

int
ws_identity_compare (WsTexts *texts, WsValue a, WsValue b)
{
  if (ws_is_number (a) && ws_is_number (b))
    return (int) ws_compare_reals (ws_real_of (a), ws_real_of (b));
  if (a != b && is_text_or_blank (a) && is_text_or_blank (b))
    return compare_texts (get_nearly_folded (texts, a), get_nearly_folded (texts, b));
  return (a > b) - (a < b);
}

void
ws_identity_fold (WsTexts *texts, WsValue text, GString *out)
{
  WsText folded = get_nearly_folded (texts, text);

  g_string_append_len (out, folded.bytes, (gssize) folded.length);
  for (gsize i = out->len - folded.length; i < out->len; i++)
    out->str[i] = (char) lower (out->str[i]);
}
