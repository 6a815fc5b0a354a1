/* The window's side of the find bar. */

#include "config.h"

#include <glib/gi18n.h>

#include "app/window/window-private.h"

typedef struct {
  WsSearch *search;
  char *replacement;
  WsReplaced replaced;
} Replacing;

static void
replacing_free (gpointer data)
{
  Replacing *job = data;

  ws_search_free (job->search);
  g_free (job->replacement);
  g_free (job);
}

static GVariant *
make_replacement (WsSheet *sheet, const WsResults *results, gpointer data,
                  GCancellable *cancellable, GError **error)
{
  Replacing *job = data;

  return ws_command_replace (results, job->search, job->replacement, &job->replaced, cancellable,
                             error);
}

static void
explain_no_change (WsWindow *self, const WsReplaced *replaced)
{
  ws_window_show_toast (self, replaced->n_computed > 0 ? _ ("Results of formulas are not replaced")
                                                       : _ ("Nothing was replaced"));
}

static void
on_replaced (WsWindow *self, gpointer data)
{
  const WsReplaced *replaced = &((Replacing *) data)->replaced;

  if (replaced->n_changed == 0)
    explain_no_change (self, replaced);
  ws_find_bar_step (self->find_bar, FALSE);
}

static void
on_all_replaced (WsWindow *self, gpointer data)
{
  const WsReplaced *replaced = &((Replacing *) data)->replaced;
  g_autofree char *count = ws_figure_print_count (replaced->n_changed);
  g_autofree char *text = g_strdup_printf (
      ngettext ("Replaced in %s cell", "Replaced in %s cells", replaced->n_changed), count);

  if (replaced->n_changed > 0)
    ws_window_show_undo_toast (self, text);
  else
    explain_no_change (self, replaced);
}

static void
on_replace (WsWindow *self, const WsSearch *search, const char *replacement, gboolean all)
{
  Replacing *job;

  if (!ws_editor_commit (self->editor))
    return;
  job = g_new0 (Replacing, 1);
  job->search = ws_search_new (search->pattern, search->area, search->source);
  job->replacement = g_strdup (replacement);
  ws_window_edit (self, _ ("Replacing…"), &(WsEdit){ make_replacement, job, replacing_free, TRUE },
                  all ? on_all_replaced : on_replaced);
}

static void
on_moved (WsWindow *self)
{
  ws_grid_reveal (self->grid, ws_window_get_cursor (self));
}

void
ws_window_connect_find_bar (WsWindow *self)
{
  ws_find_bar_set_editor (self->find_bar, self->editor);
  g_signal_connect_swapped (self->find_bar, "replace", G_CALLBACK (on_replace), self);
  g_signal_connect_object (self->find_bar, "found", G_CALLBACK (ws_grid_set_matches), self->grid,
                           G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->find_bar, "moved", G_CALLBACK (on_moved), self);
  g_signal_connect_swapped (self->find_bar, "closed", G_CALLBACK (gtk_widget_grab_focus),
                            self->grid);
}

static void
find (WsWindow *self)
{
  if (ws_editor_commit (self->editor))
    ws_find_bar_open (self->find_bar, FALSE);
}

static void
find_to_replace (WsWindow *self)
{
  if (ws_editor_commit (self->editor))
    ws_find_bar_open (self->find_bar, TRUE);
}

static void
find_next (WsWindow *self)
{
  if (ws_editor_commit (self->editor))
    ws_find_bar_step (self->find_bar, FALSE);
}

static void
find_previous (WsWindow *self)
{
  if (ws_editor_commit (self->editor))
    ws_find_bar_step (self->find_bar, TRUE);
}

const WsAction ws_find_actions[] = {
  { "win.find", find, WS_WITH_SHEET, .trigger = "<Control>f" },
  { "win.replace", find_to_replace, WS_WITH_SHEET, .trigger = "<Control>h" },
  { "win.find-next", find_next, WS_WITH_SHEET, .trigger = "F3" },
  { "win.find-previous", find_previous, WS_WITH_SHEET, .trigger = "<Shift>F3" },
  { 0 },
};
