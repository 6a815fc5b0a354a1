/* Sheets that show what Warpsheet does, made at any size. Each is a CSV of inputs, and the edits
 * that a user would make to it, so that it is saved and recovered like any other. */

#pragma once

#include <gio/gio.h>

#include "base/progress.h"
#include "store/value.h"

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

typedef struct {
  GBytes *bytes;
  GPtrArray *commands; /* of GVariant */
} WsExample;

/* The same `n_rows` of data every time. It blocks, and fails with WS_FAILED_LIMIT at once if there
 * is no memory to calculate them. `progress` may be NULL. */
WsExample *ws_example_new (WsExampleKind kind, WsRow n_rows, WsProgress *progress,
                           GCancellable *cancellable, GError **error);
void ws_example_free (WsExample *example);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsExample, ws_example_free)
