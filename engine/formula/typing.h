/* A formula while it is typed, when it need not parse: what an editor asks about the text around
 * the caret. Offsets are in bytes. In a text that does not start with "=" nothing is found. */

#pragma once

#include "store/place.h"

typedef struct {
  gsize start, end;
} WsTextRange;

typedef struct {
  WsTextRange text;
  WsArea area;
  guint number; /* counts the different areas from 0, in the order of the text */
} WsTypedReference;

/* An array of WsTypedReference, from left to right. */
GArray *ws_typing_list_references (const char *text);

/* Whether a name that may become a function's ends at the caret, and where it starts. */
gboolean ws_typing_find_name (const char *text, gsize caret, gsize *start);

/* The innermost function whose arguments hold the caret, in capitals, and which of them it is in,
 * from 0. NULL outside all calls. */
char *ws_typing_find_call (const char *text, gsize caret, guint *argument);

/* Whether a reference may stand in place of `selection`, which may be empty. */
gboolean ws_typing_expects_reference (const char *text, WsTextRange selection);

/* A reference to `area`: B2, B2:C9, B:C or 2:9. */
char *ws_typing_name_area (WsArea area);

/* Takes the references that `range` touches one step round A1, $A$1, A$1, $A1. Returns what is to
 * replace `range`, which now spans them; NULL if there are none. */
char *ws_typing_cycle_anchors (const char *text, WsTextRange *range);

/* The text with the closing parentheses that its end lacks. */
char *ws_typing_close (const char *text);

/* What was typed in `cell`, as it reads in the first cell of `area`. */
char *ws_typing_move (const char *text, WsPlace cell, WsArea area);
