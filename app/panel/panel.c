#include "config.h"

#include "app/panel/panel.h"

#include <glib/gi18n.h>

#include "app/panel/comparison-window.h"
#include "app/panel/device-chooser.h"
#include "app/panel/figures.h"
#include "app/panel/run-row.h"

struct _WsPanel {
  GtkBox parent_instance;

  WsModel *model;
  WsRunList *runs;

  WsDeviceChooser *chooser;
  GtkWidget *device_facts;
  GtkLabel *platform, *device, *driver;
  GtkLabel *device_note;
  GtkWidget *offer;
  GtkLabel *offer_label;
  GtkLabel *failure;
  GtkLabel *ran_on, *cells, *compile_time, *recalc_time, *speed, *transfers;
  GtkWidget *compare;
  GtkLabel *runs_heading;
  GtkWidget *no_runs;
  GtkListView *run_view;
};

G_DEFINE_FINAL_TYPE (WsPanel, ws_panel, GTK_TYPE_BOX)

G_GNUC_PRINTF (2, 3)
static void
print_label (GtkLabel *label, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  gtk_label_set_text (label, text);
}

static void
show_device (WsPanel *self)
{
  GPtrArray *devices = ws_device_chooser_get_devices (self->chooser);
  WsDevice *device = ws_device_chooser_get_device (self->chooser);

  gtk_widget_set_visible (self->device_facts, device != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->device_note), device == NULL);

  if (device != NULL) {
    gtk_label_set_text (self->platform, device->platform);
    gtk_label_set_text (self->device, device->name);
    gtk_label_set_text (self->driver, device->driver);
  } else if (devices == NULL) {
    gtk_label_set_text (self->device_note, _ ("Looking for OpenCL devices…"));
  } else if (devices->len == 0) {
    gtk_label_set_text (self->device_note,
                        _ ("No OpenCL platform was found, so everything runs on the host."));
  } else {
    gtk_label_set_text (self->device_note, _ ("No OpenCL device is usable, so everything runs on "
                                              "the host. The list above gives the reasons."));
  }
}

static guint
count_placed (const WsReport *report, WsPlacement placement)
{
  guint count = 0;

  for (guint i = 0; report != NULL && i < report->runs->len; i++)
    count += g_array_index (report->runs, WsRunReport, i).placement == placement;
  return count;
}

static void
show_offer (WsPanel *self, const WsReport *report)
{
  guint n_runs = count_placed (report, WS_HOST_FASTER);

  gtk_widget_set_visible (self->offer,
                          n_runs > 0 && ws_device_chooser_get_device (self->chooser) != NULL &&
                              ws_device_chooser_get_mode (self->chooser) == WS_MODE_AUTO);
  print_label (self->offer_label,
               ngettext ("Auto kept %'u run on the host, which it expects to finish before the "
                         "device would.",
                         "Auto kept %'u runs on the host, which it expects to finish before the "
                         "device would.",
                         n_runs),
               n_runs);
}

static void
show_failure (WsPanel *self, const WsReport *report)
{
  gboolean failed = report != NULL && report->failure != NULL;

  gtk_widget_set_visible (GTK_WIDGET (self->failure), failed);
  if (failed)
    print_label (self->failure, _ ("The device failed, and the host took over: %s"),
                 report->failure);
}

/* Takes `text`. */
static void
show_figure (GtkLabel *label, char *text)
{
  gtk_label_set_text (label, text);
  g_free (text);
}

static void
show_times (WsPanel *self, const WsReport *report)
{
  GtkLabel *labels[] = { self->ran_on, self->cells, self->compile_time, self->recalc_time, self->speed,
                         self->transfers };
  g_autofree char *sent = NULL;
  g_autofree char *read = NULL;

  if (report == NULL || report->runs->len == 0) {
    for (guint i = 0; i < G_N_ELEMENTS (labels); i++)
      gtk_label_set_text (labels[i], "—");
    return;
  }

  sent = g_format_size (report->bytes_uploaded);
  read = g_format_size (report->bytes_read);
  gtk_label_set_text (self->ran_on, report->device != NULL ? report->device : _ ("Host"));
  /* Translators: how many formula cells were computed, and how many there are. */
  print_label (self->cells, _ ("%'lld of %'lld"), (long long) report->computed_cells,
               (long long) report->formula_cells);
  show_figure (self->compile_time, ws_describe_time (report->compile_ms));
  show_figure (self->recalc_time, ws_describe_time (report->recalc_ms));
  show_figure (self->speed, ws_describe_speed (report->computed_cells, report->recalc_ms));
  /* Translators: amounts of data, to and from the device. */
  print_label (self->transfers, _ ("%s sent, %s read"), sent, read);
}

static void
show_runs (WsPanel *self)
{
  guint n_runs;

  ws_run_list_update (self->runs, self->model);
  n_runs = g_list_model_get_n_items (G_LIST_MODEL (self->runs));
  print_label (self->runs_heading, ngettext ("%'u Run", "%'u Runs", n_runs), n_runs);
  gtk_widget_set_visible (self->no_runs, n_runs == 0 && ws_model_get_report (self->model) != NULL);
}

static void
show_model (WsPanel *self)
{
  WsReport *last = ws_model_get_last_report (self->model);

  show_offer (self, last);
  show_failure (self, last);
  show_times (self, last);
  show_runs (self);
  gtk_widget_set_sensitive (self->compare, last != NULL && last->runs->len > 0 &&
 ws_device_chooser_get_devices (self->chooser) != NULL);
}

static void
on_choice_changed (WsPanel *self)
{
  WsMode mode = ws_device_chooser_get_mode (self->chooser);

  show_device (self);
  if (self->model == NULL)
    return;
  ws_model_set_device (self->model, mode,
                       mode == WS_MODE_HOST ? NULL : ws_device_chooser_get_device (self->chooser));
  show_model (self);
}

void
ws_panel_choose_best_device (WsPanel *self)
{
  ws_device_chooser_choose_best (self->chooser);
}

static void
on_compare_clicked (WsPanel *self)
{
  ws_comparison_window_present (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))),
                                ws_model_get_sheet (self->model),
                                ws_device_chooser_get_devices (self->chooser));
}

static void
on_run_activated (WsPanel *self, guint position)
{
  const WsRunReport *run = ws_run_list_get_run (self->runs, position);
  WsArea area = { run->column, run->column + 1, run->rows };

  g_signal_emit_by_name (self, "go-to", &area);
}

static void
forget_model (WsPanel *self)
{
  if (self->model != NULL)
    g_signal_handlers_disconnect_by_data (self->model, self);
  g_clear_object (&self->model);
}

static void
ws_panel_dispose (GObject *object)
{
  WsPanel *self = WS_PANEL (object);

  forget_model (self);
  g_clear_object (&self->runs);
  G_OBJECT_CLASS (ws_panel_parent_class)->dispose (object);
}

static void
ws_panel_class_init (WsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ws_panel_dispose;
  g_signal_new ("go-to", WS_TYPE_PANEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_POINTER);

  g_type_ensure (WS_TYPE_DEVICE_CHOOSER);
  gtk_widget_class_set_template_from_resource (widget_class, APP_PATH "/panel/panel.ui");
  gtk_widget_class_bind_template_child (widget_class, WsPanel, chooser);
  gtk_widget_class_bind_template_child (widget_class, WsPanel, device_facts);
  gtk_widget_class_bind_template_child (widget_class, WsPanel, platform);
  gtk_widget_class_bind_template_child (widget_class, WsPanel, device);
  gtk_widget_class_bind_template_child (widget_class, WsPanel, driver);
  gtk_widget_class_bind_template_child (widget_class, WsPanel, device_note);
  gtk_widget_class_bind_template_child (widget_class, WsPanel, offer);
  gtk_widget_class_bind_template_child (widget_class, WsPanel, offer_label);
  gtk_widget_class_bind_template_child (widget_class, WsPanel, failure);
  gtk_widget_class_bind_template_child (widget_class, WsPanel, ran_on);
  gtk_widget_class_bind_template_child (widget_class, WsPanel, cells);
  gtk_widget_class_bind_template_child (widget_class, WsPanel, compile_time);
  gtk_widget_class_bind_template_child (widget_class, WsPanel, recalc_time);
  gtk_widget_class_bind_template_child (widget_class, WsPanel, speed);
  gtk_widget_class_bind_template_child (widget_class, WsPanel, transfers);
  gtk_widget_class_bind_template_child (widget_class, WsPanel, compare);
  gtk_widget_class_bind_template_child (widget_class, WsPanel, runs_heading);
  gtk_widget_class_bind_template_child (widget_class, WsPanel, no_runs);
  gtk_widget_class_bind_template_child (widget_class, WsPanel, run_view);
  gtk_widget_class_bind_template_callback (widget_class, on_choice_changed);
  gtk_widget_class_bind_template_callback (widget_class, ws_panel_choose_best_device);
  gtk_widget_class_bind_template_callback (widget_class, on_compare_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_run_activated);
}

static void
ws_panel_init (WsPanel *self)
{
  g_autoptr (GtkListItemFactory) factory = NULL;
  g_autoptr (GtkNoSelection) selection = NULL;

  gtk_widget_init_template (GTK_WIDGET (self));
  self->runs = ws_run_list_new ();
  factory = ws_run_row_factory_new (self->runs);
  selection = gtk_no_selection_new (G_LIST_MODEL (g_object_ref (self->runs)));
  gtk_list_view_set_factory (self->run_view, factory);
  gtk_list_view_set_model (self->run_view, GTK_SELECTION_MODEL (selection));
  show_device (self);
}

void
ws_panel_set_model (WsPanel *self, WsModel *model)
{
  forget_model (self);
  self->model = g_object_ref (model);
  g_signal_connect_swapped (model, "phase-changed", G_CALLBACK (show_model), self);
  on_choice_changed (self);
}

void
ws_panel_set_devices (WsPanel *self, GPtrArray *devices)
{
  ws_device_chooser_set_devices (self->chooser, devices);
  show_device (self);
  if (self->model != NULL)
    show_model (self);
}
