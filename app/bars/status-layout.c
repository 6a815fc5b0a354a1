/* Shares out the status bar's width. As it narrows, the last child shrinks first; then the lesser
 * figures move into a menu; then the count of rows gives way. */

#include "app/bars/status-private.h"

static const WsFigure dropping_order[] = { WS_FIGURE_MAX, WS_FIGURE_MIN, WS_FIGURE_MEAN,
                                           WS_FIGURE_COUNT };

static int
get_width (GtkWidget *child, gboolean least)
{
  int minimum = 0, natural = 0;

  if (gtk_widget_get_visible (child))
    gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, &minimum, &natural, NULL, NULL);
  return least ? minimum : natural;
}

void
ws_status_bar_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                       int *natural, int *minimum_baseline, int *natural_baseline)
{
  WsStatusBar *self = WS_STATUS_BAR (widget);
  GtkWidget *last = gtk_widget_get_last_child (widget);

  if (orientation == GTK_ORIENTATION_HORIZONTAL) {
    *minimum = *natural = get_width (self->more_button, FALSE) + get_width (last, TRUE);
    return;
  }
  *minimum = 0;
  for (GtkWidget *child = last; child != NULL; child = gtk_widget_get_prev_sibling (child)) {
    int height;

    gtk_widget_measure (child, orientation, -1, &height, NULL, NULL, NULL);
    *minimum = MAX (*minimum, height);
  }
  *natural = *minimum;
}

/* A width of 0 leaves a child out. */
typedef struct {
  int rows, figures[WS_N_FIGURES], more;
} Widths;

static int
add_up (const Widths *widths)
{
  int total = widths->rows + widths->more;

  for (int i = 0; i < WS_N_FIGURES; i++)
    total += widths->figures[i];
  return total;
}

static void
drop_unless_fitting (WsStatusBar *self, Widths *widths, WsFigure figure, int room)
{
  if (add_up (widths) > room && widths->figures[figure] > 0) {
    widths->figures[figure] = 0;
    widths->more = get_width (self->more_button, FALSE);
  }
}

static Widths
share_out (WsStatusBar *self, int room)
{
  Widths widths = { .rows = get_width (self->rows_label, FALSE) };

  for (int i = 0; i < WS_N_FIGURES; i++)
    widths.figures[i] = get_width (self->figures[i], FALSE);
  for (guint i = 0; i < G_N_ELEMENTS (dropping_order); i++)
    drop_unless_fitting (self, &widths, dropping_order[i], room);
  if (add_up (&widths) <= room)
    return widths;

  /* That rows are hidden is worth saying even in part. */
  widths.rows = self->filtered ? widths.rows - (add_up (&widths) - room) : 0;
  if (widths.rows < get_width (self->rows_label, TRUE))
    widths.rows = 0;
  drop_unless_fitting (self, &widths, WS_FIGURE_SUM, room);
  drop_unless_fitting (self, &widths, WS_FIGURE_ERRORS, room);
  return widths;
}

/* Puts `child` at the start of `room`, and takes that part off. */
static void
place (GtkWidget *child, int width, GtkAllocation *room)
{
  GtkAllocation part = { room->x, 0, width, room->height };

  gtk_widget_set_child_visible (child, width > 0);
  if (width == 0)
    return;
  room->width -= width;
  if (gtk_widget_get_direction (child) == GTK_TEXT_DIR_RTL)
    part.x += room->width;
  else
    room->x += width;
  gtk_widget_size_allocate (child, &part, -1);
}

void
ws_status_bar_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  WsStatusBar *self = WS_STATUS_BAR (widget);
  GtkWidget *last = gtk_widget_get_last_child (widget);
  Widths widths = share_out (self, width - get_width (last, TRUE));
  GtkAllocation room = { 0, 0, width, height };
  int end_width = width - add_up (&widths);

  /* Else it would unfold for a moment at each step of a drag. */
  if (self->waiting)
    end_width = MIN (end_width, self->end_width);
  self->end_width = MAX (end_width, get_width (last, TRUE));

  place (self->rows_label, widths.rows, &room);
  for (int i = 0; i < WS_N_FIGURES; i++)
    place (self->figures[i], widths.figures[i], &room);
  place (self->more_button, widths.more, &room);
  if (gtk_widget_get_direction (widget) != GTK_TEXT_DIR_RTL)
    room.x += room.width - self->end_width;
  room.width = self->end_width;
  place (last, self->end_width, &room);
}
