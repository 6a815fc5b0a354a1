/* Puts many texts in the order of their sort keys, on all cores. */

#pragma once

#include <gio/gio.h>

#include "text/texts.h"

/* The inverse of ws_text_index(). */
static inline WsValue
ws_text_of_index (gsize index)
{
  return WS_TEXT + (WsValue) (index / 2) + ((WsValue) (index % 2) << 32);
}

/* Writes the rank of each text, counted from 0. Those with equal keys share one, and none is
 * skipped. Each text gets a key of its own, so bring an id only once. */
gboolean ws_rank_texts (WsTexts *texts, const WsValue *values, guint32 count, guint32 *ranks,
                        GCancellable *cancellable, GError **error);
