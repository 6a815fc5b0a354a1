#pragma once

#include "fixture.h"
#include "../lone-sheet.h"
#include "store/row-mask-private.h"

/* Hides every row from `first` on, up to `end`, at that interval. */
static inline void
hide_rows (WsSheet **sheet, WsRow first, WsRow end, WsRow interval)
{
  g_autoptr (WsSheet) old = *sheet;
  g_autoptr (WsRowMask) mask = NULL;
  g_autoptr (GError) error = NULL;
  guint64 *words = g_new0 (guint64, ws_mask_count_words (end));

  for (WsRow row = first; row < end; row += interval)
    ws_mask_words_add (words, row);
  mask = ws_row_mask_new (words, ws_mask_count_words (end));
  *sheet = apply_to_sheet (old, ws_command_set_filter (0, g_variant_new ("()"), mask), &error);
  g_assert_no_error (error);
}
