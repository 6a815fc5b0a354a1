/* The parts of ws_edit_transform(), which builds a sheet's columns from those that it had. */

#pragma once

#include "edit/transform.h"
#include "workbook/sheet-private.h"

typedef struct {
  const WsTransform *transform;
  const WsSheet *before;
  WsValue *scratch; /* for rows that change places, a value each */
} WsMover;

/* Replaces `*values`, which lie in `column`. `arriving` are the old values of the column that cells
 * come from. */
gboolean ws_mover_move_values (const WsMover *mover, int column, const WsColumn *arriving,
                               WsColumn **values, GError **error);

/* Replaces the runs and the edited rows of `target`, the sheet's new `column`. */
gboolean ws_mover_move_runs (const WsMover *mover, int column, WsSheetColumn *target,
                             GError **error);
