/* Matching and replacing with a pattern. */

#pragma once

#include "tools/pattern.h"

/* The same pattern for one thread alone, which runs its regular expression several times as fast.
 */
WsPattern *ws_pattern_new_local (WsPattern *pattern);

/* FALSE with an error if a regular expression takes too many steps. */
gboolean ws_pattern_matches (WsPattern *pattern, WsText text, GError **error);

/* Quick tests for numbers, which say FALSE only when it is sure: whether some part of `text` may
 * match, and whether a text made of the characters of `alphabet` may. */
gboolean ws_pattern_may_be_in (const WsPattern *pattern, WsText text);
gboolean ws_pattern_may_be_of (const WsPattern *pattern, const char *alphabet);

/* Sets `out` to `text` with every match replaced. Returns whether that differs from `text`. */
gboolean ws_pattern_replace (WsPattern *pattern, const char *replacement, WsText text, GString *out,
                             GError **error);
