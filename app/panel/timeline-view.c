/* Draws the spans of each lane with cairo, and describes one in a tooltip. */

#include "config.h"

#include "app/panel/timeline-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/panel/figures.h"
#include "app/widgets/helpers.h"

/* In pixels. */
#define MIN_BAR_WIDTH 2
#define POINTER_REACH 4

/* Columns of the chart, whose rows are the kinds of span. */
enum {
  NAME,
  LANE,
  TOTAL,
  N_COLUMNS
};

struct _WsTimelineView {
  GtkBox parent_instance;

  WsReport *report;
  double length; /* in ms */

  GtkGrid *chart, *facts;
  GtkLabel *end;
};

G_DEFINE_FINAL_TYPE (WsTimelineView, ws_timeline_view, GTK_TYPE_BOX)

static guint
count_spans (WsTimelineView *self)
{
  return self->report != NULL && self->report->spans != NULL ? self->report->spans->len : 0;
}

static const WsTimeSpan *
get_span (WsTimelineView *self, guint index)
{
  return &g_array_index (self->report->spans, WsTimeSpan, index);
}

/* Where a span lies in a lane; FALSE if it belongs to another. */
static gboolean
locate (WsTimelineView *self, GtkWidget *lane, const WsTimeSpan *span, double *left, double *right)
{
  double scale = (gtk_widget_get_width (lane) - MIN_BAR_WIDTH) / self->length;

  *left = round (span->start * scale);
  *right = MAX (round (span->end * scale), *left + MIN_BAR_WIDTH);
  return lane == gtk_grid_get_child_at (self->chart, LANE, span->kind);
}

static void
draw_lane (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer user_data)
{
  WsTimelineView *self = user_data;
  GdkRGBA color;
  double left, right;

  gtk_style_context_get_color (gtk_widget_get_style_context (GTK_WIDGET (area)), &color);
  gdk_cairo_set_source_rgba (cr, &color);
  for (guint i = 0; i < count_spans (self); i++) {
    /* The gap tells neighbours apart. */
    if (locate (self, GTK_WIDGET (area), get_span (self, i), &left, &right))
      cairo_rectangle (cr, left, 0, MAX (right - left - 1, MIN_BAR_WIDTH), height);
  }
  cairo_fill (cr);
}

static char *
describe_span (const WsTimeSpan *span)
{
  g_autofree char *start = ws_describe_time (span->start);
  g_autofree char *busy = ws_describe_time (span->busy);
  g_autofree char *area = ws_rows_count (span->area.rows) > 0 ? ws_area_name (span->area) : NULL;
  GString *text = g_string_new (ws_span_kind_describe (span->kind));

  if (area != NULL)
    g_string_append_printf (text, " · %s", area);
  g_string_append_c (text, '\n');
  /* Translators: how long something took, and when it began. */
  g_string_append_printf (text, _ ("%s, starting at %s"), busy, start);
  if (span->n_parts > 1) {
    g_autofree char *count = ws_figure_print_count (span->n_parts);

    g_string_append_c (text, '\n');
    g_string_append_printf (text, ngettext ("In %s part", "In %s parts", span->n_parts), count);
  }
  return g_string_free (text, FALSE);
}

static gboolean
on_query_tooltip (GtkWidget *lane, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip,
                  WsTimelineView *self)
{
  const WsTimeSpan *nearest = NULL;
  g_autofree char *text = NULL;
  double least = POINTER_REACH, left, right;

  for (guint i = 0; i < count_spans (self); i++) {
    if (locate (self, lane, get_span (self, i), &left, &right) &&
        MAX (left - x, x - right) < least) {
      least = MAX (left - x, x - right);
      nearest = get_span (self, i);
    }
  }
  if (nearest == NULL)
    return FALSE;
  text = describe_span (nearest);
  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

static void
show_chart (WsTimelineView *self)
{
  g_autofree char *end = NULL;

  self->length = 1e-3;
  for (guint i = 0; i < count_spans (self); i++)
    self->length = MAX (self->length, get_span (self, i)->end);
  end = ws_describe_time (self->length);
  gtk_label_set_text (self->end, end);
  gtk_widget_set_visible (GTK_WIDGET (self->chart), count_spans (self) > 0);

  for (WsSpanKind kind = 0; count_spans (self) > 0 && kind < WS_N_SPAN_KINDS; kind++) {
    double busy = ws_report_get_busy_ms (self->report, kind);
    g_autofree char *total = ws_describe_time (busy);

    for (int column = 0; column < N_COLUMNS; column++)
      gtk_widget_set_visible (gtk_grid_get_child_at (self->chart, column, kind), busy >= 0);
    gtk_label_set_text (GTK_LABEL (gtk_grid_get_child_at (self->chart, TOTAL, kind)), total);
    gtk_widget_queue_draw (gtk_grid_get_child_at (self->chart, LANE, kind));
  }
}

static void
show_facts (WsTimelineView *self, const WsReport *report)
{
  g_autofree char *sent = g_format_size (report->bytes_uploaded);
  g_autofree char *read = g_format_size (report->bytes_read);
  g_autofree char *in_use = g_format_size (report->memory_in_use);
  g_autofree char *budget = g_format_size (report->memory_budget);
  /* Translators: amounts of data, to and from the device. */
  g_autofree char *transfers = g_strdup_printf (_ ("%s sent, %s read"), sent, read);
  /* Translators: amounts of the device's memory. */
  g_autofree char *memory = g_strdup_printf (_ ("%s of %s in use"), in_use, budget);
  g_autofree char *n_built = ws_figure_print_count (report->programs_built);
  g_autofree char *n_in_memory =
      ws_figure_print_count (report->programs_cached - report->programs_loaded);
  g_autofree char *n_on_disk = ws_figure_print_count (report->programs_loaded);
  g_autofree char *built =
      g_strdup_printf (ngettext ("%s program", "%s programs", report->programs_built), n_built);
  g_autofree char *hits =
      /* Translators: how many compiled programs came from each cache. */
      g_strdup_printf (_ ("%s in memory, %s on disk"), n_in_memory, n_on_disk);
  const WsFact facts[] = {
    { _ ("Transfers"), transfers },
    { _ ("Memory"), report->memory_budget > 0 ? memory : "—" },
    { C_ ("programs", "Built"), built },
    { _ ("Cache hits"), hits },
  };

  ws_facts_show (self->facts, facts, G_N_ELEMENTS (facts));
}

static void
show_report (WsTimelineView *self)
{
  show_chart (self);
  show_facts (self, self->report != NULL ? self->report : &(WsReport){ 0 });
}

static void
ws_timeline_view_finalize (GObject *object)
{
  g_clear_pointer (&WS_TIMELINE_VIEW (object)->report, ws_report_unref);
  G_OBJECT_CLASS (ws_timeline_view_parent_class)->finalize (object);
}

static void
ws_timeline_view_class_init (WsTimelineViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ws_timeline_view_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, APP_PATH "/panel/timeline-view.ui");
  gtk_widget_class_bind_template_child (widget_class, WsTimelineView, chart);
  gtk_widget_class_bind_template_child (widget_class, WsTimelineView, facts);
  gtk_widget_class_bind_template_child (widget_class, WsTimelineView, end);
  gtk_widget_class_bind_template_callback (widget_class, show_report);
}

static void
add_lane (WsTimelineView *self, WsSpanKind kind)
{
  const char *name = ws_span_kind_describe (kind);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, NULL);
  GtkWidget *total = g_object_new (GTK_TYPE_LABEL, "xalign", 1.0, NULL);
  GtkWidget *lane = g_object_new (GTK_TYPE_DRAWING_AREA, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG,
                                  "hexpand", TRUE, "has-tooltip", TRUE, NULL);

  gtk_widget_add_css_class (label, "dim-label");
  gtk_widget_add_css_class (total, "numeric");
  gtk_widget_set_css_classes (lane, (const char *[]){ "lane", ws_span_kind_id (kind), NULL });
  gtk_accessible_update_property (GTK_ACCESSIBLE (lane), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (lane), draw_lane, self, NULL);
  g_signal_connect (lane, "query-tooltip", G_CALLBACK (on_query_tooltip), self);
  gtk_grid_insert_row (self->chart, kind);
  gtk_grid_attach (self->chart, label, NAME, kind, 1, 1);
  gtk_grid_attach (self->chart, lane, LANE, kind, 1, 1);
  gtk_grid_attach (self->chart, total, TOTAL, kind, 1, 1);
}

static void
ws_timeline_view_init (WsTimelineView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (WsSpanKind kind = 0; kind < WS_N_SPAN_KINDS; kind++)
    add_lane (self, kind);
}

void
ws_timeline_view_set_report (WsTimelineView *self, WsReport *report)
{
  if (report == self->report)
    return;
  g_clear_pointer (&self->report, ws_report_unref);
  self->report = report != NULL ? ws_report_ref (report) : NULL;
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    show_report (self);
}
