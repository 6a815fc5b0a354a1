/* Sheets for tests. Functions that take a WsSheet ** replace the sheet by the edited one. */

#pragma once

#include "edit/command.h"

WsSheet *sheet_from_csv (const char *text);
WsArea area_of (const char *name);

void apply (WsSheet **sheet, GVariant *command);
void type_in (WsSheet **sheet, const char *area, const char *input);

/* The message has `cause` in it. */
void assert_refused (WsSheet *sheet, GVariant *command, int code, const char *cause);

/* Its formula, or its value as the grid would show an edited one. */
char *cell_text (const WsSheet *sheet, int column, WsRow row);

/* `expected` has a bar between the cells of a row, and a newline between rows. */
void assert_cells (const WsSheet *sheet, const char *area, const char *expected);

guint count_runs (const WsSheet *sheet, int column);
