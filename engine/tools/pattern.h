/* What a search looks for. It never changes, and any thread may use it. */

#pragma once

#include "store/value.h"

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

/* Checks what the user typed, and gives it as ws_pattern_replace() takes it. After a regular
 * expression, $1, ${name} and \1 stand for its groups, and $$ for a dollar sign. */
char *ws_pattern_read_replacement (WsPattern *pattern, const char *typed, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsPattern, ws_pattern_unref)
