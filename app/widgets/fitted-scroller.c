/* A custom layout, which keeps to the scrolled window's "max-content-height". */

#include "app/widgets/fitted-scroller.h"

struct _WsFittedScroller {
  AdwBin parent_instance;
};

G_DEFINE_FINAL_TYPE (WsFittedScroller, ws_fitted_scroller, ADW_TYPE_BIN)

static GtkSizeRequestMode
get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
         int *minimum_baseline, int *natural_baseline)
{
  GtkWidget *scroller = adw_bin_get_child (ADW_BIN (widget));
  GtkWidget *viewport = gtk_scrolled_window_get_child (GTK_SCROLLED_WINDOW (scroller));
  int most = gtk_scrolled_window_get_max_content_height (GTK_SCROLLED_WINDOW (scroller));

  gtk_widget_measure (scroller, orientation, -1, minimum, natural, NULL, NULL);
  if (orientation == GTK_ORIENTATION_VERTICAL && for_size >= 0)
    gtk_widget_measure (gtk_viewport_get_child (GTK_VIEWPORT (viewport)), orientation, for_size,
                        NULL, natural, NULL, NULL);
  if (orientation == GTK_ORIENTATION_VERTICAL && most >= 0)
    *natural = MIN (*natural, most);
  *natural = MAX (*natural, *minimum);
}

static void
allocate (GtkWidget *widget, int width, int height, int baseline)
{
  gtk_widget_allocate (adw_bin_get_child (ADW_BIN (widget)), width, height, -1, NULL);
}

static void
ws_fitted_scroller_class_init (WsFittedScrollerClass *klass)
{
}

static void
ws_fitted_scroller_init (WsFittedScroller *self)
{
  gtk_widget_set_layout_manager (GTK_WIDGET (self),
                                 gtk_custom_layout_new (get_request_mode, measure, allocate));
}
