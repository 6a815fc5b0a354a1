/* Polls the work's progress, and shows only after a few polls. The time left goes by its pace
 * since it last began. */

#include "config.h"

#include "app/widgets/job-bar.h"

#include <glib/gi18n.h>
#include <math.h>

#define POLL_MS 100
#define QUIET_POLLS 3

/* A shorter time is not worth telling, and a shorter pace not worth trusting. */
#define MIN_SECONDS_LEFT 5
#define MIN_SECONDS_WATCHED 2

/* The time that is told counts down by itself, until the pace is off it by this share. */
#define LEEWAY 0.25

struct _WsJobBar {
  AdwBin parent_instance;

  WsJobProgressFunc get_progress;
  gpointer user_data;
  guint poll_source, n_polls;
  double last_fraction, first_fraction;
  gint64 first_time; /* 0 until the work is seen to move */
  double told_end;   /* in seconds from then; 0 until a time is told */

  GtkLabel *title, *time_left;
  GtkProgressBar *progress;
};

G_DEFINE_FINAL_TYPE (WsJobBar, ws_job_bar, ADW_TYPE_BIN)

static char *
describe_time_left (double seconds)
{
  int minutes = (int) lround (MIN (seconds / 60, G_MAXINT / 2.0)), hours = (minutes + 30) / 60;
  int rounded = (int) ceil (MIN (seconds, 60) / 5) * 5;

  if (rounded < 60)
    return g_strdup_printf (ngettext ("About %d second left", "About %d seconds left", rounded),
                            rounded);
  if (minutes < 100)
    return g_strdup_printf (ngettext ("About %d minute left", "About %d minutes left", minutes),
                            minutes);
  return g_strdup_printf (ngettext ("About %d hour left", "About %d hours left", hours), hours);
}

/* Once it is there it stays, or the bar and its button would jump. */
static void
show_time_left (WsJobBar *self, double fraction)
{
  gint64 now = g_get_monotonic_time ();
  double watched = (double) (now - self->first_time) / G_USEC_PER_SEC;
  g_autofree char *text = NULL;

  if (fraction == self->last_fraction)
    return;
  if (fraction < self->last_fraction || self->first_time == 0) {
    self->first_time = fraction > 0 ? now : 0;
    self->first_fraction = fraction;
    self->told_end = 0;
  } else if (watched >= MIN_SECONDS_WATCHED) {
    double left = watched * (1 - fraction) / (fraction - self->first_fraction);

    if (left >= MIN_SECONDS_LEFT && fabs (watched + left - self->told_end) > LEEWAY * left)
      self->told_end = watched + left;
    else if (left < MIN_SECONDS_LEFT)
      self->told_end = MIN (self->told_end, watched + left);
  }
  self->last_fraction = fraction;
  text = describe_time_left (MAX (self->told_end - watched, MIN_SECONDS_LEFT));
  gtk_label_set_text (self->time_left, text);
  gtk_widget_set_visible (GTK_WIDGET (self->time_left), self->told_end > 0);
}

static gboolean
poll_progress (gpointer data)
{
  WsJobBar *self = data;
  double fraction = self->get_progress != NULL ? self->get_progress (self->user_data) : 0;

  show_time_left (self, fraction);
  if (fraction > 0)
    gtk_progress_bar_set_fraction (self->progress, fraction);
  else
    gtk_progress_bar_pulse (self->progress);
  gtk_widget_set_visible (GTK_WIDGET (self), ++self->n_polls >= QUIET_POLLS);
  return G_SOURCE_CONTINUE;
}

static void
on_cancel_clicked (WsJobBar *self)
{
  g_signal_emit_by_name (self, "cancelled");
}

static void
ws_job_bar_dispose (GObject *object)
{
  g_clear_handle_id (&WS_JOB_BAR (object)->poll_source, g_source_remove);
  G_OBJECT_CLASS (ws_job_bar_parent_class)->dispose (object);
}

static void
ws_job_bar_class_init (WsJobBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ws_job_bar_dispose;
  g_signal_new ("cancelled", WS_TYPE_JOB_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);

  gtk_widget_class_set_template_from_resource (widget_class, APP_PATH "/widgets/job-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, WsJobBar, title);
  gtk_widget_class_bind_template_child (widget_class, WsJobBar, time_left);
  gtk_widget_class_bind_template_child (widget_class, WsJobBar, progress);
  gtk_widget_class_bind_template_callback (widget_class, on_cancel_clicked);
}

static void
ws_job_bar_init (WsJobBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
ws_job_bar_start (WsJobBar *self, const char *title, WsJobProgressFunc get_progress,
                  gpointer user_data)
{
  gtk_label_set_text (self->title, title);
  self->get_progress = get_progress;
  self->user_data = user_data;
  if (self->poll_source == 0)
    self->poll_source = g_timeout_add (POLL_MS, poll_progress, self);
}

void
ws_job_bar_stop (WsJobBar *self)
{
  g_clear_handle_id (&self->poll_source, g_source_remove);
  self->n_polls = 0;
  show_time_left (self, 0);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}
