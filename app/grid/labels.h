/* Text fitted into cells. Laying text out is most of a frame's work, so a label is kept for as long
 * as each frame draws it. */

#pragma once

#include <gtk/gtk.h>

#include "app/edit/selection.h"

typedef enum {
  WS_LABEL_PLAIN = 0,
  WS_LABEL_NUMBER = 1 << 0,
  WS_LABEL_BOLD = 1 << 1,
  WS_LABEL_STALE = 1 << 2,
  WS_LABEL_AT_EDGE = 1 << 3, /* it lacks room because part of its cell is out of view */
  WS_LABEL_RIGHT_TO_LEFT = 1 << 4,
} WsLabelFlags;

typedef struct {
  gint64 key;
  char *text; /* the layout's may be shorter */
  int room;
  WsLabelFlags flags;

  PangoLayout *layout;
  int width, baseline;
  gboolean is_cut;
} WsLabel;

typedef struct WsLabels WsLabels;

WsLabels *ws_labels_new (GtkWidget *widget, double zoom);
void ws_labels_free (WsLabels *labels);

/* A header's label has the place -1 across it. */
const WsLabel *ws_labels_fit (WsLabels *labels, WsPlace place, const char *text, int room,
                              WsLabelFlags flags);
void ws_labels_end_frame (WsLabels *labels);

/* What the last frame drew there, or NULL. */
const WsLabel *ws_labels_find (WsLabels *labels, WsPlace place);

/* Text on as many lines as it needs, within that size. It is not kept. */
PangoLayout *ws_labels_wrap (WsLabels *labels, const char *text, int width, int height);

/* Close to the width of `text`, without laying it out. */
int ws_labels_estimate_width (WsLabels *labels, const char *text, WsLabelFlags flags);
int ws_labels_get_line_height (WsLabels *labels);
int ws_labels_get_baseline (WsLabels *labels);

/* A copy that ends in an ellipsis where it is too long. */
char *ws_text_abridge (const char *text, int max_characters, int max_lines);

/* Whether its first letter is of a script that runs so. */
gboolean ws_text_is_right_to_left (const char *text);
