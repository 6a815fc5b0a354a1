/* Runs the comparison while the window is open, and adds a row for each timing. */

#include "config.h"

#include "app/panel/comparison-window.h"

#include <glib/gi18n.h>

#include "app/widgets/helpers.h"
#include "app/panel/figures.h"

#define POLL_MS 100

struct _WsComparisonWindow {
  AdwWindow parent_instance;

  GCancellable *cancellable;
  WsProgress *progress;
  guint poll_source;

  GtkWidget *waiting;
  GtkProgressBar *progress_bar;
  GtkLabel *summary;
  GtkListBox *rows;
};

G_DEFINE_FINAL_TYPE (WsComparisonWindow, ws_comparison_window, ADW_TYPE_WINDOW)

static gboolean
poll_progress (gpointer data)
{
  WsComparisonWindow *self = data;

  gtk_progress_bar_set_fraction (self->progress_bar, ws_progress_get (self->progress));
  return G_SOURCE_CONTINUE;
}

static void
show_verdict (GtkWidget *row, const char *style, char *text)
{
  gtk_widget_add_css_class (ws_widget_get_part (row, "verdict"), style);
  ws_label_take (ws_widget_get_part (row, "verdict"), text);
}

static void
compare_with_host (GtkWidget *row, const WsTiming *timing, const WsTiming *host)
{
  g_autofree char *speed = ws_describe_speed (timing->cells, timing->milliseconds);
  g_autofree char *taken = ws_figure_print_count (timing->device_cells);
  g_autofree char *all = ws_figure_print_count (timing->cells);
  g_autofree char *differing = ws_figure_print_count (timing->differences);

  /* Translators: %s is as "48.2 million cells a second". */
  ws_label_take (ws_widget_get_part (row, "speed"),
                 g_strdup_printf (_ ("%s, %.2f times the host’s speed"), speed,
                                  host->milliseconds / MAX (timing->milliseconds, 1e-3)));
  if (timing->device_cells < timing->cells)
    ws_label_take (
        ws_widget_get_part (row, "share"),
        g_strdup_printf (ngettext ("It took %s of %s cell, and the host the rest",
                                   "It took %s of %s cells, and the host the rest", timing->cells),
                         taken, all));
  if (timing->differences == 0)
    show_verdict (row, "success", g_strdup (_ ("Every result equals the host’s")));
  else
    show_verdict (
        row, "error",
        g_strdup_printf (ngettext ("%s result differs from the host’s",
                                   "%s results differ from the host’s", timing->differences),
                         differing));
}

/* A full bar is `longest` milliseconds. */
static GtkWidget *
create_row (const WsTiming *timing, const WsTiming *host, double longest)
{
  GtkWidget *row = ws_widget_load (APP_PATH "/panel/timing-row.ui", "timing_row");
  GtkLevelBar *bar = ws_widget_get_part (row, "bar");

  gtk_label_set_text (ws_widget_get_part (row, "name"),
                      timing->device != NULL ? timing->device->name : _ ("Host"));
  if (timing->failure != NULL) {
    show_verdict (row, "error", g_strdup_printf (_ ("The device failed: %s"), timing->failure));
    return row;
  }
  if (timing->device != NULL && timing->device_cells == 0) {
    ws_label_take (ws_widget_get_part (row, "share"),
                   g_strdup (_ ("None of these formulas can run on a device")));
    return row;
  }

  ws_label_take (ws_widget_get_part (row, "time"), ws_describe_time (timing->milliseconds));
  gtk_level_bar_remove_offset_value (bar, GTK_LEVEL_BAR_OFFSET_LOW);
  gtk_level_bar_remove_offset_value (bar, GTK_LEVEL_BAR_OFFSET_HIGH);
  gtk_level_bar_remove_offset_value (bar, GTK_LEVEL_BAR_OFFSET_FULL);
  gtk_level_bar_set_value (bar, longest > 0 ? timing->milliseconds / longest : 0);
  gtk_widget_set_visible (GTK_WIDGET (bar), TRUE);
  if (timing->device != NULL)
    compare_with_host (row, timing, host);
  else
    ws_label_take (ws_widget_get_part (row, "speed"),
                   ws_describe_speed (timing->cells, timing->milliseconds));
  return row;
}

static void
show_timings (WsComparisonWindow *self, GArray *timings)
{
  const WsTiming *host = &g_array_index (timings, WsTiming, 0);
  g_autoptr (GString) summary = g_string_new (NULL);
  g_autofree char *cells = ws_figure_print_count (host->cells);
  double longest = 0;

  for (guint i = 0; i < timings->len; i++)
    if (host[i].failure == NULL)
      longest = MAX (longest, host[i].milliseconds);
  for (guint i = 0; i < timings->len; i++)
    gtk_list_box_append (self->rows, create_row (&host[i], host, longest));
  gtk_widget_set_visible (GTK_WIDGET (self->rows), TRUE);

  g_string_printf (summary,
                   ngettext ("The time to recalculate %s formula cell, with kernels built and "
                             "inputs in place. Shorter is faster.",
                             "The time to recalculate all %s formula cells, with kernels built "
                             "and inputs in place. Shorter is faster.",
                             host->cells),
                   cells);
  if (timings->len == 1)
    g_string_append_printf (summary, "\n\n%s", _ ("There is no usable OpenCL device."));
  gtk_label_set_text (self->summary, summary->str);
}

static void
on_compared (GObject *source, GAsyncResult *result, gpointer user_data)
{
  WsComparisonWindow *self = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) timings = ws_compare_devices_finish (result, &error);

  /* Then the window is gone. */
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  g_clear_handle_id (&self->poll_source, g_source_remove);
  gtk_widget_set_visible (self->waiting, FALSE);
  if (timings != NULL) {
    show_timings (self, timings);
  } else {
    gtk_label_set_text (self->summary, error->message);
    gtk_widget_add_css_class (GTK_WIDGET (self->summary), "error");
  }
}

static void
ws_comparison_window_dispose (GObject *object)
{
  WsComparisonWindow *self = WS_COMPARISON_WINDOW (object);

  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_handle_id (&self->poll_source, g_source_remove);
  g_clear_pointer (&self->progress, ws_progress_unref);
  G_OBJECT_CLASS (ws_comparison_window_parent_class)->dispose (object);
}

static void
ws_comparison_window_class_init (WsComparisonWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ws_comparison_window_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               APP_PATH "/panel/comparison-window.ui");
  gtk_widget_class_bind_template_child (widget_class, WsComparisonWindow, waiting);
  gtk_widget_class_bind_template_child (widget_class, WsComparisonWindow, progress_bar);
  gtk_widget_class_bind_template_child (widget_class, WsComparisonWindow, summary);
  gtk_widget_class_bind_template_child (widget_class, WsComparisonWindow, rows);
}

static void
ws_comparison_window_init (WsComparisonWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->cancellable = g_cancellable_new ();
  self->progress = ws_progress_new ();
  self->poll_source = g_timeout_add (POLL_MS, poll_progress, self);
}

void
ws_comparison_window_present (GtkWindow *parent, WsWorkbook *workbook, GPtrArray *devices)
{
  WsComparisonWindow *self = g_object_new (WS_TYPE_COMPARISON_WINDOW, NULL);

  ws_compare_devices_async (workbook, devices, self->progress, self->cancellable, on_compared,
                            self);
  ws_dialog_present (GTK_WINDOW (self), parent);
}
