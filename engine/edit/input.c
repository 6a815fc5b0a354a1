/* Formulas that are typed. They are held to more than those of a file, and tidied. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "edit/command.h"
#include "edit/edit.h"
#include "functions/catalog.h"

static gboolean
check_arguments (const WsFunctionInfo *function, guint n_arguments, GError **error)
{
  guint bound = CLAMP (n_arguments, function->min_arguments, function->max_arguments);
  const char *message;

  if (bound == n_arguments)
    return TRUE;
  if (function->min_arguments == function->max_arguments)
    message = g_dngettext (GETTEXT_PACKAGE, "%s takes %u argument", "%s takes %u arguments", bound);
  else if (n_arguments < bound)
    message = g_dngettext (GETTEXT_PACKAGE, "%s takes at least %u argument",
                           "%s takes at least %u arguments", bound);
  else
    message = g_dngettext (GETTEXT_PACKAGE, "%s takes at most %u argument",
                           "%s takes at most %u arguments", bound);
  g_set_error (error, WS_ERROR, WS_FAILED_SYNTAX, message, function->name, bound);
  return FALSE;
}

WsFormula *
ws_input_parse (const char *input, int column, WsRow row, guint *error_offset, GError **error)
{
  g_autoptr (WsFormula) formula = ws_formula_parse (input, -1, column, row, error_offset, error);
  g_autofree char *tidy = NULL;
  const WsNode *nodes;
  guint n_nodes;

  if (formula == NULL)
    return NULL;
  tidy = g_strdup (input);
  nodes = ws_formula_get_nodes (formula, &n_nodes);
  for (const WsNode *node = nodes; node < nodes + n_nodes; node++) {
    const WsFunctionInfo *known = node->kind == WS_NODE_CALL ? ws_catalog_find (node->text) : NULL;

    if (known != NULL && !check_arguments (known, node->n_children, error)) {
      if (error_offset != NULL)
        *error_offset = (guint) g_utf8_strlen (input, node->start);
      return NULL;
    }
    /* Other programs know the prefix _xlfn. only in small letters. */
    if ((known != NULL && input[node->start] != '_') || node->kind == WS_NODE_VALUE) {
      for (guint i = node->start; i < node->end; i++)
        tidy[i] = g_ascii_toupper (tidy[i]);
    }
  }
  return ws_formula_parse (tidy, -1, column, row, error_offset, error);
}

gboolean
ws_input_check (const char *input, guint *error_offset, GError **error)
{
  g_autoptr (WsFormula) formula = NULL;

  if (input[0] != '=')
    return TRUE;
  formula = ws_input_parse (input, 0, 0, error_offset, error);
  return formula != NULL;
}
