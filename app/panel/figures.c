/* Chooses the unit by the size of the figure. */

#include "config.h"

#include "app/panel/figures.h"

#include <glib/gi18n.h>

#include "warpsheet.h"

char *
ws_describe_time (double milliseconds)
{
  return milliseconds >= 1000 ? g_strdup_printf (_ ("%.2f s"), milliseconds / 1000)
                              : g_strdup_printf (_ ("%.2f ms"), milliseconds);
}

char *
ws_describe_speed (gint64 n_cells, double milliseconds)
{
  double speed = milliseconds > 0 ? (double) n_cells * 1000 / milliseconds : 0;
  gulong whole = (gulong) MIN (speed + 0.5, 1e6);
  g_autofree char *count = ws_figure_print_count ((gint64) whole);

  if (speed == 0)
    return g_strdup ("—");
  if (speed >= 1e9)
    /* Translators: a billion is a thousand million. */
    return g_strdup_printf (_ ("%.2f billion cells a second"), speed / 1e9);
  if (speed >= 1e6)
    return g_strdup_printf (_ ("%.1f million cells a second"), speed / 1e6);
  return g_strdup_printf (ngettext ("%s cell a second", "%s cells a second", whole), count);
}
