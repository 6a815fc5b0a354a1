/* Follows the model's report and phase, and grows a few rows at a time. */

#include "config.h"

#include "app/panel/run-list.h"

#include <glib/gi18n.h>

#include "app/widgets/helpers.h"

/* A list view makes and measures some 200 rows, however few it shows. So the list starts short, and
 * grows between frames until the view has them all. */
#define ROWS_OF_A_VIEW 220
#define ROWS_AT_ONCE 10
#define GROWTH_INTERVAL_MS 20

struct _WsRunList {
  GObject parent_instance;

  WsReport *report;
  WsPhase phase;
  gboolean cancelled;
  guint n_items, growth;
};

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return WS_RUN_LIST (model)->n_items;
}

static gpointer
get_item (GListModel *model, guint position)
{
  return position < get_n_items (model) ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
list_model_init (GListModelInterface *interface)
{
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (WsRunList, ws_run_list, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
ws_run_list_finalize (GObject *object)
{
  g_clear_handle_id (&WS_RUN_LIST (object)->growth, g_source_remove);
  g_clear_pointer (&WS_RUN_LIST (object)->report, ws_report_unref);
  G_OBJECT_CLASS (ws_run_list_parent_class)->finalize (object);
}

static void
ws_run_list_class_init (WsRunListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ws_run_list_finalize;
  g_signal_new ("changed", WS_TYPE_RUN_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
}

static void
ws_run_list_init (WsRunList *self)
{
}

guint
ws_run_list_count_runs (WsRunList *self)
{
  return self->report != NULL ? self->report->runs->len : 0;
}

static void
resize (WsRunList *self, guint after)
{
  guint before = self->n_items, kept = MIN (before, after);

  self->n_items = after;
  if (before != after)
    g_list_model_items_changed (G_LIST_MODEL (self), kept, before - kept, after - kept);
}

static gboolean
grow (gpointer data)
{
  WsRunList *self = data;
  guint n_runs = ws_run_list_count_runs (self);

  resize (self,
          self->n_items < ROWS_OF_A_VIEW ? MIN (self->n_items + ROWS_AT_ONCE, n_runs) : n_runs);
  if (self->n_items < n_runs)
    return G_SOURCE_CONTINUE;
  self->growth = 0;
  return G_SOURCE_REMOVE;
}

void
ws_run_list_update (WsRunList *self, WsModel *model)
{
  WsReport *report = ws_model_get_report (model);

  self->phase = ws_model_is_steady (model) ? WS_PHASE_RUNNING : ws_model_get_phase (model);
  self->cancelled = ws_model_is_cancelled (model);

  /* The plan that was stopped says more than the report before it. */
  if (!self->cancelled) {
    g_clear_pointer (&self->report, ws_report_unref);
    self->report = report != NULL ? ws_report_ref (report) : NULL;
  }

  resize (self, MIN (self->n_items, ws_run_list_count_runs (self)));
  if (self->growth == 0 && grow (self) == G_SOURCE_CONTINUE)
    self->growth =
        g_timeout_add_full (G_PRIORITY_DEFAULT_IDLE, GROWTH_INTERVAL_MS, grow, self, NULL);
  g_signal_emit_by_name (self, "changed");
}

const WsRunReport *
ws_run_list_get_run (WsRunList *self, guint position)
{
  if (position >= ws_run_list_count_runs (self))
    return NULL;
  return &g_array_index (self->report->runs, WsRunReport, position);
}

/* A word for how far the run has come. */
static const char *
describe_state (WsRunList *self, const WsRunReport *run)
{
  if (run->dirty_rows > 0 && self->cancelled)
    return C_ ("run", "Stopped");

  switch (run->dirty_rows > 0 ? self->phase : WS_PHASE_DONE) {
  case WS_PHASE_QUEUED:
    return C_ ("run", "Queued");
  case WS_PHASE_COMPILING:
    return run->placement == WS_ON_DEVICE ? C_ ("run", "Compiling") : C_ ("run", "Queued");
  case WS_PHASE_READY:
    return C_ ("run", "Ready");
  case WS_PHASE_RUNNING:
    return C_ ("run", "Running");
  default:
    return run->placement == WS_ON_DEVICE ? _ ("Done on the device") : _ ("Done on the host");
  }
}

static char *
describe_step (const WsRunReport *run)
{
  const char *step = ws_step_kind_describe (run->step);

  if (run->placement == WS_ON_DEVICE)
    return g_strdup (step);
  return g_strdup_printf ("%s · %s", step, ws_placement_describe (run->placement));
}

static void
show_run (GtkListItem *item, WsRunList *self)
{
  const WsRunReport *run = ws_run_list_get_run (self, gtk_list_item_get_position (item));
  GtkWidget *row = gtk_list_item_get_child (item);
  g_autofree char *formula = NULL;
  g_autofree char *range = NULL;
  g_autofree char *detail = NULL;

  if (run == NULL)
    return;

  range = ws_area_name ((WsArea){ run->column, run->column + 1, run->rows });
  detail = describe_step (run);
  formula = ws_run_report_dup_formula (run);
  ws_label_update (ws_widget_get_part (row, "range"), range);
  ws_label_update (ws_widget_get_part (row, "state"), describe_state (self, run));
  ws_label_update (ws_widget_get_part (row, "formula"), formula);
  ws_label_update (ws_widget_get_part (row, "detail"), detail);
  ws_widget_set_css_class (ws_widget_get_part (row, "state"), "on-device",
                           run->placement == WS_ON_DEVICE);
}

static void
set_up_item (WsRunList *self, GtkListItem *item)
{
  gtk_list_item_set_child (item, ws_widget_load (APP_PATH "/panel/run-row.ui", "run_row"));
  g_signal_connect_object (self, "changed", G_CALLBACK (show_run), item, G_CONNECT_SWAPPED);
}

static void
bind_item (WsRunList *self, GtkListItem *item)
{
  show_run (item, self);
}

WsRunList *
ws_run_list_new (GtkListView *view)
{
  WsRunList *self = g_object_new (WS_TYPE_RUN_LIST, NULL);
  g_autoptr (GtkNoSelection) selection = gtk_no_selection_new (G_LIST_MODEL (self));
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();

  g_signal_connect_swapped (factory, "setup", G_CALLBACK (set_up_item), self);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (bind_item), self);
  gtk_list_view_set_factory (view, factory);
  gtk_list_view_set_model (view, GTK_SELECTION_MODEL (selection));
  return self;
}
