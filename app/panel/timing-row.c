/* Words a device's time, speed and results against the host's. */

#include "config.h"

#include "app/panel/timing-row.h"

#include <glib/gi18n.h>

#include "app/panel/figures.h"
#include "app/widgets/helpers.h"

struct _WsTimingRow {
  GtkListBoxRow parent_instance;

  GtkLabel *name, *time, *speed, *share, *verdict;
  GtkLevelBar *bar;
};

G_DEFINE_FINAL_TYPE (WsTimingRow, ws_timing_row, GTK_TYPE_LIST_BOX_ROW)

static void
ws_timing_row_class_init (WsTimingRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, APP_PATH "/panel/timing-row.ui");
  gtk_widget_class_bind_template_child (widget_class, WsTimingRow, name);
  gtk_widget_class_bind_template_child (widget_class, WsTimingRow, time);
  gtk_widget_class_bind_template_child (widget_class, WsTimingRow, speed);
  gtk_widget_class_bind_template_child (widget_class, WsTimingRow, share);
  gtk_widget_class_bind_template_child (widget_class, WsTimingRow, verdict);
  gtk_widget_class_bind_template_child (widget_class, WsTimingRow, bar);
}

static void
ws_timing_row_init (WsTimingRow *self)
{
  const char *levels[] = { GTK_LEVEL_BAR_OFFSET_LOW, GTK_LEVEL_BAR_OFFSET_HIGH,
                           GTK_LEVEL_BAR_OFFSET_FULL };

  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; i < G_N_ELEMENTS (levels); i++)
    gtk_level_bar_remove_offset_value (self->bar, levels[i]);
}

static void
show_verdict (WsTimingRow *self, const char *style, char *text)
{
  gtk_widget_add_css_class (GTK_WIDGET (self->verdict), style);
  ws_label_take (self->verdict, text);
}

static void
compare_with_host (WsTimingRow *self, const WsTiming *timing, const WsTiming *host)
{
  g_autofree char *speed = ws_describe_speed (timing->cells, timing->milliseconds);
  g_autofree char *taken = ws_figure_print_count (timing->device_cells);
  g_autofree char *all = ws_figure_print_count (timing->cells);
  g_autofree char *differing = ws_figure_print_count (timing->differences);

  /* Translators: %s is as "48.2 million cells a second". */
  ws_label_take (self->speed,
                 g_strdup_printf (_ ("%s, %.2f times the host’s speed"), speed,
                                  host->milliseconds / MAX (timing->milliseconds, 1e-3)));
  if (timing->device_cells < timing->cells)
    ws_label_take (
        self->share,
        g_strdup_printf (ngettext ("It took %s of %s cell, and the host the rest",
                                   "It took %s of %s cells, and the host the rest", timing->cells),
                         taken, all));
  if (timing->differences == 0)
    show_verdict (self, "success", g_strdup (_ ("Every result equals the host’s")));
  else
    show_verdict (
        self, "error",
        g_strdup_printf (ngettext ("%s result differs from the host’s",
                                   "%s results differ from the host’s", timing->differences),
                         differing));
}

GtkWidget *
ws_timing_row_new (const WsTiming *timing, const WsTiming *host, double longest)
{
  WsTimingRow *self = g_object_new (WS_TYPE_TIMING_ROW, NULL);

  gtk_label_set_text (self->name, timing->device != NULL ? timing->device->name : _ ("Host"));
  if (timing->failure != NULL) {
    show_verdict (self, "error", g_strdup_printf (_ ("The device failed: %s"), timing->failure));
    return GTK_WIDGET (self);
  }
  if (timing->device != NULL && timing->device_cells == 0) {
    ws_label_take (self->share, g_strdup (_ ("None of these formulas can run on a device")));
    return GTK_WIDGET (self);
  }

  ws_label_take (self->time, ws_describe_time (timing->milliseconds));
  gtk_level_bar_set_value (self->bar, longest > 0 ? timing->milliseconds / longest : 0);
  gtk_widget_set_visible (GTK_WIDGET (self->bar), TRUE);
  if (timing->device != NULL)
    compare_with_host (self, timing, host);
  else
    ws_label_take (self->speed, ws_describe_speed (timing->cells, timing->milliseconds));
  return GTK_WIDGET (self);
}
