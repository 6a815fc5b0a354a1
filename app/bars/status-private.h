/* What status-bar.c shares with status-layout.c. */

#pragma once

#include "app/bars/status-bar.h"

/* In the order that they stand in. */
typedef enum {
  WS_FIGURE_COUNT,
  WS_FIGURE_SUM,
  WS_FIGURE_MEAN,
  WS_FIGURE_MIN,
  WS_FIGURE_MAX,
  WS_FIGURE_ERRORS,
  WS_N_FIGURES,
} WsFigure;

struct _WsStatusBar {
  GtkWidget parent_instance;

  WsShell *shell;
  WsWatch *watch;
  WsArea area;      /* that the figures are of, or are awaited for */
  gboolean watched; /* else they are taken on the main thread */
  gboolean waiting;
  gboolean filtered;

  GtkWidget *rows_label;
  GtkWidget *figures[WS_N_FIGURES];
  GtkWidget *more_button; /* for when some do not fit */
  GMenu *more_menu;
  int end_width; /* that the last child was given */
};

/* status-layout.c */
void ws_status_bar_measure (GtkWidget *widget, GtkOrientation orientation, int for_size,
                            int *minimum, int *natural, int *minimum_baseline,
                            int *natural_baseline);
void ws_status_bar_allocate (GtkWidget *widget, int width, int height, int baseline);
