/* The "format" actions, which read the file again in another way. Their states are the explicit
 * choices, and follow the document rather than the click, as reading may fail. */

#include "app/encodings.h"
#include "app/window/window-private.h"

#define AUTO "auto"

static void
choose_for_file (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  WsWindow *self = user_data;
  const char *name = g_action_get_name (G_ACTION (action));
  const char *choice = g_variant_get_string (parameter, NULL);
  const char *character = g_str_equal (choice, AUTO) ? "" : choice;
  WsReadOptions options = *ws_document_get_read_options (self->document);

  if (g_str_equal (name, "delimiter"))
    options.delimiter = character[0];
  else if (g_str_equal (name, "decimal"))
    options.decimal = character[0];
  else if (g_str_equal (name, "dates"))
    options.has_date_order = ws_date_order_parse (choice, &options.date_order);
  else
    options.encoding = g_str_equal (choice, ws_encodings_get_name (0)) ? NULL : choice;

  if (ws_window_begin_rereading (self))
    ws_document_reopen_async (self->document, &options, self->job.progress, self->job.cancellable,
                              ws_window_finish_rereading, g_object_ref (self));
}

static const WsSheetColumn *
get_column (WsWindow *self, int column)
{
  return ws_sheet_get_column (ws_window_get_sheet (self), column);
}

static void
retype (WsWindow *self, int column, const char *type)
{
  WsColumnFormat format = get_column (self, column)->format;

  format.type = g_str_equal (type, "text") ? WS_COLUMN_TEXT : WS_COLUMN_GENERAL;
  if (ws_date_order_parse (type, &format.date_order)) {
    format.style = format.style == WS_STYLE_DATE_TIME ? WS_STYLE_DATE_TIME : WS_STYLE_DATE;
  } else if (format.type == WS_COLUMN_GENERAL) {
    format.style = WS_STYLE_GENERAL;
    format.decimal_comma = g_str_equal (type, "comma");
    format.rounds_long_integers = TRUE;
  }

  /* A column that is not from the file has nothing to read again. */
  if (get_column (self, column)->origin < 0)
    ws_window_apply (self, g_str_equal (type, AUTO) ? ws_command_reset_format (column)
                                                    : ws_command_set_format (column, &format));
  else if (ws_window_begin_rereading (self))
    ws_document_retype_column_async (
        self->document, column, g_str_equal (type, AUTO) ? NULL : &format, self->job.progress,
        self->job.cancellable, ws_window_finish_rereading, g_object_ref (self));
}

static void
choose_for_column (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  WsWindow *self = user_data;

  retype (self, ws_window_get_cursor (self).column, g_variant_get_string (parameter, NULL));
}

/* A notice names a column of the file, which may since have moved or been deleted. */
static void
read_as_numbers (GSimpleAction *action, GVariant *origin, gpointer user_data)
{
  WsWindow *self = user_data;

  for (int column = 0; column < ws_sheet_get_n_columns (ws_window_get_sheet (self)); column++) {
    const WsSheetColumn *data = get_column (self, column);

    if (data->origin == g_variant_get_int32 (origin)) {
      retype (self, column, data->format.decimal_comma ? "comma" : "point");
      return;
    }
  }
}

void
ws_window_add_format_actions (WsWindow *self)
{
  static const GActionEntry entries[] = {
    { .name = "delimiter", .activate = choose_for_file, .parameter_type = "s", .state = "''" },
    { .name = "decimal", .activate = choose_for_file, .parameter_type = "s", .state = "''" },
    { .name = "dates", .activate = choose_for_file, .parameter_type = "s", .state = "''" },
    { .name = "encoding", .activate = choose_for_file, .parameter_type = "s", .state = "''" },
    { .name = "column", .activate = choose_for_column, .parameter_type = "s" },
    { .name = "column-as-numbers", .activate = read_as_numbers, .parameter_type = "i" },
  };

  self->format_actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->format_actions), entries,
                                   G_N_ELEMENTS (entries), self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "format",
                                  G_ACTION_GROUP (self->format_actions));
}

static void
set_state (WsWindow *self, const char *name, const char *choice)
{
  g_action_group_change_action_state (G_ACTION_GROUP (self->format_actions), name,
                                      g_variant_new_string (choice[0] != '\0' ? choice : AUTO));
}

void
ws_window_update_format (WsWindow *self)
{
  const WsReadOptions *options = ws_document_get_read_options (self->document);

  set_state (self, "delimiter", (char[]){ options->delimiter, '\0' });
  set_state (self, "decimal", (char[]){ options->decimal, '\0' });
  set_state (self, "dates",
             options->has_date_order ? ws_date_order_spell (options->date_order) : AUTO);
  set_state (self, "encoding",
             options->encoding != NULL ? options->encoding : ws_encodings_get_name (0));
  ws_format_bar_show (self->format_bar, self->document, ws_window_get_cursor (self).column);
}
