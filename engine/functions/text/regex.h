/* Regular expressions with a limit on their steps, which depends on the length of the text. */

#pragma once

#include "store/strings.h"

#define WS_REGEX_N_LENGTHS 21

/* Below WS_REGEX_N_LENGTHS, and 0 for short texts. */
guint ws_regex_classify_length (gsize length);

GRegex *ws_regex_compile (WsText pattern, guint length_class, gboolean ignores_case,
                          GError **error);
