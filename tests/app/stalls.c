#include "tests/app/stalls.h"

#define METER_KEY "stall-meter"
#define IDLE_SLEEP_MICROSECONDS 500

typedef struct {
  Stalls stalls;
  gint64 paint_started, painting;
  gulong hooks[2];
} Meter;

static const char *const signals[] = { "paint", "after-paint" };

static gboolean
on_frame_signal (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer data)
{
  Meter *meter = data;
  gint64 now = g_get_monotonic_time ();

  if (g_str_equal (g_signal_name (hint->signal_id), "paint")) {
    meter->paint_started = now;
  } else if (meter->paint_started != 0) {
    double frame_ms = (double) (now - meter->paint_started) / G_TIME_SPAN_MILLISECOND;

    g_array_append_val (meter->stalls.frames_ms, frame_ms);
    meter->painting += now - meter->paint_started;
    meter->paint_started = 0;
  }
  return TRUE;
}

void
stalls_start (void)
{
  Meter *meter = g_new0 (Meter, 1);

  meter->stalls.frames_ms = g_array_new (FALSE, FALSE, sizeof (double));
  for (gsize i = 0; i < G_N_ELEMENTS (signals); i++)
    meter->hooks[i] = g_signal_add_emission_hook (
        g_signal_lookup (signals[i], GDK_TYPE_FRAME_CLOCK), 0, on_frame_signal, meter, NULL);
  g_object_set_data (G_OBJECT (g_application_get_default ()), METER_KEY, meter);
}

Stalls
stalls_stop (void)
{
  g_autofree Meter *meter =
      g_object_steal_data (G_OBJECT (g_application_get_default ()), METER_KEY);

  for (gsize i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_remove_emission_hook (g_signal_lookup (signals[i], GDK_TYPE_FRAME_CLOCK),
                                   meter->hooks[i]);
  return meter->stalls;
}

void
stalls_iterate (void)
{
  GApplication *application = g_application_get_default ();
  Meter *meter = application != NULL ? g_object_get_data (G_OBJECT (application), METER_KEY) : NULL;
  gint64 started = g_get_monotonic_time ();

  if (meter == NULL) {
    g_main_context_iteration (NULL, TRUE);
    return;
  }

  /* Without blocking, or the wait for an event would count as a stall. */
  meter->painting = 0;
  if (g_main_context_iteration (NULL, FALSE))
    meter->stalls.longest_stall_ms = MAX (
        meter->stalls.longest_stall_ms,
        (double) (g_get_monotonic_time () - started - meter->painting) / G_TIME_SPAN_MILLISECOND);
  else
    g_usleep (IDLE_SLEEP_MICROSECONDS);
}
