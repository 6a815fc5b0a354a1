/* The window's actions. Each area of it has a table, which ends with a row of zeros. */

#pragma once

#include "app/window/window.h"

typedef enum {
  WS_ALWAYS,
  WS_WITH_SHEET,
  WS_WITH_SHEET_AT_REST, /* while no file is being read or saved */
  WS_WITH_FILTERS,
  WS_WITH_UNDO,
  WS_WITH_REDO,
} WsAvailability;

typedef struct {
  const char *name;
  void (*activate) (WsWindow *self);
  WsAvailability availability;

  /* Keys, as gtk_shortcut_trigger_parse_string() reads them; or NULL. They are bindings rather than
   * accelerators, so that an entry with the focus has them first. */
  const char *trigger;

  /* In place of `activate`, for an action that takes a string; its keys pass `trigger_choice`. To
   * give other choices keys, repeat the row. */
  void (*choose) (WsWindow *self, const char *choice);
  const char *trigger_choice;
} WsAction;

/* A new table is declared here, and listed in window-actions.c. */
extern const WsAction ws_arrange_actions[];
extern const WsAction ws_chart_actions[];
extern const WsAction ws_clipboard_actions[];
extern const WsAction ws_fill_actions[];
extern const WsAction ws_find_actions[];
extern const WsAction ws_general_actions[];
extern const WsAction ws_grid_actions[];
extern const WsAction ws_number_actions[];
extern const WsAction ws_row_actions[];
extern const WsAction ws_slider_actions[];
extern const WsAction ws_tool_actions[];
