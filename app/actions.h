/* The window's actions. Each feature keeps a table of its own beside its widget, which ends with a
 * row of zeros. window/window-actions.c installs them, and says what object each table acts on. */

#pragma once

#include "app/shell.h"

/* Each but the first also needs a document that is not about to be replaced. */
typedef enum {
  WS_ALWAYS = 0,
  WS_WITH_SHEET = 1 << 0,
  WS_AFTER_COMMIT = 1 << 1, /* what is being typed is entered first, and must be accepted */
  WS_AT_REST = 1 << 2,      /* no file is being written */
  WS_WITH_FILTERS = 1 << 3,
  WS_WITH_UNDO = 1 << 4,
  WS_WITH_REDO = 1 << 5,
} WsActionNeeds;

typedef struct {
  const char *name;
  GCallback activate; /* gets the table's object, and then `option` or the chosen string */
  WsActionNeeds needs;

  /* Tells apart the actions that share a function. */
  int option;

  /* As gtk_shortcut_trigger_parse_string() reads them; or NULL. They are bindings rather than
   * accelerators, so that an entry with the focus has them first. */
  const char *keys;

  /* Only for an action that takes a string: the one that its keys pass. To give other choices keys,
   * repeat the row. */
  const char *choice;
} WsAction;

extern const WsAction ws_arrange_actions[];
extern const WsAction ws_chart_actions[];
extern const WsAction ws_clipboard_actions[];
extern const WsAction ws_file_actions[];
extern const WsAction ws_fill_actions[];
extern const WsAction ws_find_actions[];
extern const WsAction ws_grid_actions[];
extern const WsAction ws_notice_actions[];
extern const WsAction ws_number_actions[];
extern const WsAction ws_row_actions[];
extern const WsAction ws_slider_actions[];
extern const WsAction ws_tool_actions[];
