/* The commands that only tell: explain and functions. */

#include "config.h"

#include <glib/gi18n.h>

#include "app/messages.h"
#include "cli.h"

static void
append_run (GString *out, const WsRunReport *run)
{
  g_autofree char *range = ws_area_name ((WsArea){ run->column, run->column + 1, run->rows });
  g_autofree char *formula = ws_run_report_dup_formula (run);

  cli_append_field (out, range, '\t');
  cli_append_field (out, formula, '\t');
  cli_append_field (out, ws_step_kind_id (run->step), '\t');
  cli_append_field (out, run->placement == WS_ON_DEVICE ? "device" : "host", '\t');
  cli_append_field (out, ws_placement_id (run->placement), '\t');
  cli_append_field (out, ws_placement_describe (run->placement), '\n');
}

gboolean
cli_explain (char **arguments, GError **error)
{
  gboolean with_source = FALSE;
  const GOptionEntry entries[] = {
    { "source", 0, 0, G_OPTION_ARG_NONE, &with_source, N_ ("Also print the kernels"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) context = cli_context_new (
      _ ("FILE"), _ ("List each run of formulas: its step, where it runs, and why."), entries);
  g_auto (CliInput) input = { 0 };
  g_autoptr (WsLoaded) loaded = NULL;
  g_autoptr (WsReport) report = NULL;
  g_autoptr (GString) out = g_string_new (NULL);
  g_autofree char *source = NULL;

  if (!cli_input_parse (&input, context, arguments, error) ||
      !cli_input_find_device (&input, error))
    return FALSE;
  loaded = cli_input_load (&input, error);
  if (loaded == NULL)
    return FALSE;

  report = ws_calculator_explain (loaded->workbook, &input.request, with_source ? &source : NULL);
  if (report->runs->len == 0)
    cli_tell (_ ("The sheet has no formulas."));

  /* Scripts read the list. */
  ws_messages_stop_translating ();
  for (guint i = 0; i < report->runs->len; i++)
    append_run (out, &g_array_index (report->runs, WsRunReport, i));
  if (source != NULL && source[0] != '\0')
    g_string_append_printf (out, "\n%s", source);
  return cli_print (out->str, error);
}

gboolean
cli_functions (char **arguments, GError **error)
{
  g_autoptr (GOptionContext) context =
      cli_context_new (NULL, _ ("List the functions, and where each can run."), NULL);
  g_autoptr (GString) out = g_string_new (NULL);
  const WsFunctionInfo *function;

  if (!cli_parse (context, arguments, NULL, error))
    return FALSE;
  for (guint i = 0; (function = ws_catalog_get (i)) != NULL; i++) {
    cli_append_field (out, function->name, '\t');
    cli_append_field (out, function->in_kernels ? "kernel" : "host", '\t');
    cli_append_field (out, function->summary, '\n');
  }
  return cli_print (out->str, error);
}
