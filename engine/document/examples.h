/* Sheets that show what Warpsheet does, made at any size. Each is a CSV of inputs, and the edits
 * that a user would make to it, so that it is saved and recovered like any other. */

#pragma once

#include <glib.h>

typedef enum {
  WS_EXAMPLE_OPTIONS,
  WS_EXAMPLE_MONTE_CARLO,
  WS_EXAMPLE_SALES,
  WS_N_EXAMPLES,
} WsExampleKind;

#define WS_EXAMPLE_MIN_ROWS 20

/* Translated. */
const char *ws_example_get_title (WsExampleKind kind);
const char *ws_example_get_summary (WsExampleKind kind);
