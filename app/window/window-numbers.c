/* Number formats for the selection. */

#include "config.h"

#include <glib/gi18n.h>

#include "app/window/window-private.h"

/* How far below the cursor a number is looked for: in a whole column it starts on the header. */
#define SAMPLE_ROWS 100

typedef struct {
  WsArea area;
  WsNumberFormat number_format;

  /* For more or fewer decimals than a cell has, by the time that the edit's turn comes. */
  int change;
  WsPlace sample;
  WsColumnFormat format;
  char *shown;
} Formatting;

static void
formatting_free (gpointer data)
{
  g_free (((Formatting *) data)->shown);
  g_free (data);
}

static GVariant *
make_formatting (WsSheet *sheet, const WsResults *results, gpointer data, GCancellable *cancellable,
                 GError **error)
{
  const Formatting *formatting = data;
  WsNumberFormat number_format = formatting->number_format;

  if (formatting->change != 0) {
    WsNumberFormat old =
        ws_sheet_get_number_format (sheet, formatting->sample.column, formatting->sample.row);

    number_format = ws_number_format_add_decimals (&old, &formatting->format, formatting->shown,
                                                   formatting->change);
    if (ws_number_format_equal (&number_format, &old))
      return NULL;
  }
  return ws_formatting_make_command (sheet, formatting->area, &number_format);
}

static void
format_selection (WsWindow *self, Formatting *formatting)
{
  formatting->area = ws_selection_get_area (ws_window_get_selection (self));
  ws_window_edit (self, _ ("Formatting…"),
                  &(WsEdit){ make_formatting, g_memdup2 (formatting, sizeof *formatting),
                             formatting_free, FALSE },
                  NULL);
}

static void
choose_format (WsWindow *self, const char *choice)
{
  WsNumberFormatKind kind;

  if (ws_number_format_kind_parse (choice, &kind) && ws_editor_commit (self->editor))
    format_selection (self, &(Formatting){ .number_format = ws_number_format_new (kind) });
}

static void
change_decimals (WsWindow *self, int change)
{
  WsModel *model = ws_window_get_model (self);
  WsSelection *selection = ws_window_get_selection (self);
  WsPlace cursor = ws_selection_get_cursor (selection);
  WsRow end = MIN (ws_selection_get_area (selection).rows.end, cursor.row + SAMPLE_ROWS);
  Formatting formatting = { .change = change, .sample = cursor };

  if (!ws_editor_commit (self->editor))
    return;
  for (WsRow row = cursor.row; row < end && formatting.shown == NULL; row++) {
    if (ws_is_number (ws_model_get_cell (model, cursor.column, row).value)) {
      formatting.sample.row = row;
      formatting.shown = ws_document_get_display_text (self->document, cursor.column, row);
    }
  }
  if (formatting.shown == NULL)
    formatting.shown = g_strdup ("");
  formatting.format = ws_model_get_format (model, cursor.column, formatting.sample.row);
  format_selection (self, &formatting);
}

static void
more_decimals (WsWindow *self)
{
  change_decimals (self, 1);
}

static void
fewer_decimals (WsWindow *self)
{
  change_decimals (self, -1);
}

/* Ctrl+Shift and a digit, which most layouts turn into a sign. */
#define FORMAT_KEY(choice, keys)                                                                   \
  {                                                                                                \
    "win.number-format", NULL, WS_WITH_SHEET, keys, choose_format, choice                          \
  }

const WsAction ws_number_actions[] = {
  FORMAT_KEY ("general", "<Control>asciitilde"),
  FORMAT_KEY ("number", "<Control>exclam|<Control><Shift>1"),
  FORMAT_KEY ("time", "<Control>at|<Control><Shift>2"),
  FORMAT_KEY ("date", "<Control>numbersign|<Control><Shift>3"),
  FORMAT_KEY ("currency", "<Control>dollar|<Control><Shift>4"),
  FORMAT_KEY ("percent", "<Control>percent|<Control><Shift>5"),
  { "win.more-decimals", more_decimals, WS_WITH_SHEET, .trigger = "<Control>greater" },
  { "win.fewer-decimals", fewer_decimals, WS_WITH_SHEET, .trigger = "<Control>less" },
  { 0 },
};
