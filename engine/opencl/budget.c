/* The limit is three quarters of the device's memory, unless the environment says less. */

#include "config.h"

#include "opencl/budget.h"

#include <glib/gi18n-lib.h>

/* Kernels count a buffer's words in an int. */
#define MAX_BUFFER_BYTES ((guint64) G_MAXINT32 * 8)

static void
heed_environment (WsBudget *budget)
{
  const char *text = g_getenv (WS_BUDGET_VARIABLE);
  double megabytes;
  char *end;

  if (text == NULL || *text == '\0')
    return;
  megabytes = g_ascii_strtod (text, &end);
  if (*end == '\0' && megabytes > 0)
    ws_budget_restrict (budget, (guint64) MIN (megabytes * 1e6, (double) budget->limit));
  else
    g_message (_ ("%s is ignored: “%s” is not a number of megabytes"), WS_BUDGET_VARIABLE, text);
}

WsBudget
ws_budget_for_device (const WsDevice *device)
{
  WsBudget budget = { G_MAXUINT64, MIN (device->max_buffer, MAX_BUFFER_BYTES), 0 };

  /* The rest is for the driver, its programs and a display. */
  ws_budget_restrict (&budget, device->memory / 4 * 3);
  heed_environment (&budget);
  return budget;
}

void
ws_budget_restrict (WsBudget *budget, guint64 limit)
{
  budget->limit = MIN (budget->limit, limit);
}

gboolean
ws_budget_has_room (const WsBudget *budget, const gsize *sizes, guint n_buffers)
{
  guint64 total = budget->in_use;

  for (guint i = 0; i < n_buffers; i++) {
    if (sizes[i] > budget->max_buffer)
      return FALSE;
    total += sizes[i];
  }
  return total <= budget->limit;
}
