/* What a search looks for. It never changes, and any thread may use it. */

#pragma once

#include "store/strings.h"

typedef enum {
  WS_PATTERN_MATCH_CASE = 1 << 0,
  WS_PATTERN_WHOLE_CELL = 1 << 1,
  WS_PATTERN_REGEX = 1 << 2,
} WsPatternFlags;

typedef struct WsPattern WsPattern;

/* `text` is not empty. Fails with the cause if it is a bad regular expression. */
WsPattern *ws_pattern_new (const char *text, WsPatternFlags flags, GError **error);
WsPattern *ws_pattern_ref (WsPattern *pattern);
void ws_pattern_unref (WsPattern *pattern);

/* FALSE with an error if a regular expression takes too many steps. */
gboolean ws_pattern_matches (WsPattern *pattern, WsText text, GError **error);

/* Quick tests for numbers, which say FALSE only when it is sure: whether some part of `text` may
 * match, and whether a text made of the characters of `alphabet` may. */
gboolean ws_pattern_may_be_in (const WsPattern *pattern, WsText text);
gboolean ws_pattern_may_be_of (const WsPattern *pattern, const char *alphabet);

/* Checks what the user typed, and gives it as ws_pattern_replace() takes it. After a regular
 * expression, $1, ${name} and \1 stand for its groups, and $$ for a dollar sign. */
char *ws_pattern_read_replacement (WsPattern *pattern, const char *typed, GError **error);

/* Sets `out` to `text` with every match replaced. Returns whether that differs from `text`. */
gboolean ws_pattern_replace (WsPattern *pattern, const char *replacement, WsText text, GString *out,
                             GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsPattern, ws_pattern_unref)
