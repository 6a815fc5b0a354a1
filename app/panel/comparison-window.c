/* Runs the comparison while the window is open, and adds a row for each timing. */

#include "config.h"

#include "app/panel/comparison-window.h"

#include <glib/gi18n.h>

#include "app/panel/timing-row.h"
#include "app/widgets/helpers.h"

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
    gtk_list_box_append (self->rows, ws_timing_row_new (&host[i], host, longest));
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
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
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
  WsComparisonWindow *self =
      g_object_new (WS_TYPE_COMPARISON_WINDOW, "transient-for", parent, NULL);

  ws_compare_devices_async (workbook, devices, self->progress, self->cancellable, on_compared,
                            self);
  ws_dialog_present (GTK_WINDOW (self));
}
