/* The limit is three quarters of the device's memory, unless the environment says less. */

#include "config.h"

#include "opencl/budget.h"

#include <glib/gi18n-lib.h>

/* Kernels count a buffer's words in an int. */
#define MAX_BUFFER_BYTES ((guint64) G_MAXINT32 * 8)

WsBudget
ws_budget_for_device (const WsDevice *device)
{
  /* The rest is for the driver, its programs and a display. */
  WsBudget budget = { device->memory / 4 * 3, MIN (device->max_buffer, MAX_BUFFER_BYTES), 0 };
  const char *text = g_getenv (WS_BUDGET_VARIABLE);
  double megabytes;
  char *end;

  if (text == NULL || *text == '\0')
    return budget;
  megabytes = g_ascii_strtod (text, &end);
  if (*end != '\0' || !(megabytes > 0))
    g_message (_ ("%s is ignored: “%s” is not a number of megabytes"), WS_BUDGET_VARIABLE, text);
  else if (megabytes * 1e6 < (double) budget.limit)
    budget.limit = (guint64) (megabytes * 1e6);
  return budget;
}
