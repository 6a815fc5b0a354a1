/* The name box and the formula entry, and under them why an edit was refused. */

#pragma once

#include "app/shell.h"

#define WS_TYPE_FORMULA_BAR (ws_formula_bar_get_type ())
G_DECLARE_FINAL_TYPE (WsFormulaBar, ws_formula_bar, WS, FORMULA_BAR, GtkBox)

void ws_formula_bar_set_shell (WsFormulaBar *self, WsShell *shell);
void ws_formula_bar_focus_name (WsFormulaBar *self);
