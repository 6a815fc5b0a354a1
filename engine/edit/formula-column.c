/* Checks the formula, and joins the commands for its cells and its name. */

#include "edit/formula-column.h"

#include <string.h>

#include "edit/command.h"
#include "edit/put.h"

GVariant *
ws_command_formula_column (WsArea cells, const char *name, const char *formula, GError **error)
{
  WsRow first = cells.rows.first;
  g_autoptr (WsFormula) parsed = ws_input_parse (formula, cells.first_column, first, NULL, error);
  WsPut *put;

  if (parsed == NULL)
    return NULL;
  put = ws_put_new (cells.first_column);
  if (name[0] != '\0' && first > 0)
    ws_put_add_text (put, (WsRows){ first - 1, first }, (WsText){ name, strlen (name) });
  ws_put_add_formula (put, cells.rows, parsed, cells.first_column, first);
  return ws_command_put_values (put);
}
