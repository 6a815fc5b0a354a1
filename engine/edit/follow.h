/* Where commands take a cell. */

#pragma once

#include "edit/command.h"

/* Moves the position as a command that was applied moved its cell, or back if it was `undone`.
 * FALSE, with the position unchanged, if the cell is no more. */
gboolean ws_command_follow_cell (GVariant *command, gboolean undone, int *column, WsRow *row);
