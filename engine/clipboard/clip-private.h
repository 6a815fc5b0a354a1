/* The fields of a clip, for the code that pastes it. */

#pragma once

#include "clipboard/clip.h"
#include "clipboard/strip.h"

struct WsClip {
  WsArea selection;
  GMutex lock;
  GCond settling;
  gboolean is_settled;

  /* Once it is settled with results. */
  WsResults *results;
  WsSheet *sheet;
  WsArea area;
  WsRow height; /* in visible rows */
};

/* Fails if the clip never got its cells. */
gboolean ws_clip_wait (WsClip *clip, GError **error);

/* One of its columns: with formulas and number formats, or else with values alone. */
gboolean ws_clip_get_strip (const WsClip *clip, int column, gboolean values_only, WsStrip *strip,
                            GError **error);

/* `area`, in which whole columns and rows end with a sheet of that size, but keep one cell. */
WsArea ws_area_close (WsArea area, int n_columns, WsRow n_rows);

gboolean ws_clip_check_size (gint64 width, gint64 height, GError **error);
