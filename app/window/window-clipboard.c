/* Cut, copy and paste. Copying waits its turn among the edits, so it takes the cells as all the
 * earlier ones leave them. */

#include "config.h"

#include <glib/gi18n.h>

#include "app/edit/clip-content.h"
#include "app/edit/clip-text.h"
#include "app/window/window-private.h"

typedef struct {
  WsClip *clip;
  char *text; /* if there is no clip */
  WsPasteKind kind;
  WsArea selection, pasted;
  GWeakRef cut_window; /* another, which loses the cells */
} Paste;

typedef struct {
  WsWindow *window;
  WsDocument *document;
  Paste *paste;
} Reading;

/* Whether the action is for the cells. An entry with the keyboard gets its own instead. */
static gboolean
is_for_cells (WsWindow *self, const char *entry_action)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));

  if (!GTK_IS_TEXT (focus))
    return ws_editor_commit (self->editor);
  gtk_widget_activate_action (focus, entry_action, NULL);
  return FALSE;
}

static GVariant *
take_cells (WsSheet *sheet, const WsResults *results, gpointer clip, GCancellable *cancellable,
            GError **error)
{
  ws_clip_settle (clip, results);
  return NULL;
}

static void
end_copying (gpointer clip)
{
  ws_clip_settle (clip, NULL);
  ws_clip_unref (clip);
}

static void
on_copied (WsWindow *self, gpointer clip)
{
  WsClipContent *content = ws_clip_content_find (GTK_WIDGET (self));

  if (content != NULL && ws_clip_content_get_clip (content) == clip)
    ws_clip_content_mark (content, ws_window_get_model (self));
}

static void
put_on_clipboard (WsWindow *self, gboolean is_cut)
{
  WsArea area = ws_selection_get_area (ws_window_get_selection (self));
  g_autoptr (WsClipContent) content = NULL;
  g_autoptr (GError) error = NULL;
  WsClip *clip = ws_clip_new (ws_window_get_sheet (self), area, &error);

  if (clip == NULL) {
    ws_window_show_error (self, _ ("Could Not Copy the Cells"), error);
    return;
  }
  content = ws_clip_content_new (clip, GTK_WIDGET (self->grid), area, is_cut);
  gdk_clipboard_set_content (gtk_widget_get_clipboard (GTK_WIDGET (self)),
                             GDK_CONTENT_PROVIDER (content));
  ws_window_edit (self, _ ("Copying…"), &(WsEdit){ take_cells, clip, end_copying, TRUE },
                  on_copied);
}

static void
cut (WsWindow *self)
{
  if (is_for_cells (self, "clipboard.cut"))
    put_on_clipboard (self, TRUE);
}

static void
copy (WsWindow *self)
{
  if (is_for_cells (self, "clipboard.copy"))
    put_on_clipboard (self, FALSE);
}

static void
paste_free (gpointer data)
{
  Paste *paste = data;

  g_clear_pointer (&paste->clip, ws_clip_unref);
  g_weak_ref_clear (&paste->cut_window);
  g_free (paste->text);
  g_free (paste);
}

static GVariant *
make_paste (WsSheet *sheet, const WsResults *results, gpointer data, GCancellable *cancellable,
            GError **error)
{
  Paste *paste = data;

  paste->pasted = paste->selection;
  if (paste->clip != NULL)
    return ws_paste_clip (paste->clip, paste->kind, sheet, &paste->pasted, cancellable, error);
  return ws_paste_text (paste->text, paste->kind, sheet, &paste->pasted, cancellable, error);
}

static GVariant *
make_clearing (WsSheet *sheet, const WsResults *results, gpointer clip, GCancellable *cancellable,
               GError **error)
{
  return ws_paste_clear_source (clip, sheet, error);
}

static gboolean
is_same_area (WsArea a, WsArea b)
{
  return memcmp (&a, &b, sizeof a) == 0;
}

static void
on_pasted (WsWindow *self, gpointer data)
{
  Paste *paste = data;
  WsSelection *selection = ws_window_get_selection (self);
  g_autoptr (WsWindow) source = g_weak_ref_get (&paste->cut_window);

  if (is_same_area (ws_selection_get_area (selection), paste->selection) &&
      !is_same_area (paste->pasted, paste->selection) && !ws_editor_is_editing (self->editor))
    ws_selection_set_area (selection, paste->pasted);
  if (source != NULL && source->document != NULL)
    ws_window_edit (source, _ ("Cutting…"),
                    &(WsEdit){ make_clearing, ws_clip_ref (paste->clip),
                               (GDestroyNotify) ws_clip_unref, FALSE },
                    NULL);
}

/* Takes `paste`. */
static void
start_paste (WsWindow *self, Paste *paste)
{
  ws_window_edit (self, _ ("Pasting…"), &(WsEdit){ make_paste, paste, paste_free, FALSE },
                  on_pasted);
}

static void
on_text_read (GObject *clipboard, GAsyncResult *result, gpointer user_data)
{
  g_autofree Reading *reading = user_data;
  g_autoptr (WsWindow) self = reading->window;
  g_autoptr (WsDocument) document = reading->document;
  g_autoptr (GError) error = NULL;
  Paste *paste = reading->paste;

  paste->text = ws_clip_text_read_finish (result, &error);
  if (self->document == document && paste->text != NULL) {
    start_paste (self, paste);
    return;
  }
  paste_free (paste);
  if (self->document != document)
    return;
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED) ||
      g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    ws_window_show_toast (self, _ ("The clipboard holds no cells or text"));
  else
    ws_window_show_error (self, _ ("Could Not Paste"), error);
}

static void
paste_as (WsWindow *self, WsPasteKind kind)
{
  WsClipContent *content = ws_clip_content_find (GTK_WIDGET (self));
  Paste *paste = g_new0 (Paste, 1);
  GtkWidget *cut_grid;

  paste->kind = kind;
  paste->selection = ws_selection_get_area (ws_window_get_selection (self));
  if (content == NULL) {
    Reading reading = { g_object_ref (self), g_object_ref (self->document), paste };

    ws_clip_text_read_async (gtk_widget_get_clipboard (GTK_WIDGET (self)), on_text_read,
                             g_memdup2 (&reading, sizeof reading));
    return;
  }
  paste->clip = ws_clip_ref (ws_clip_content_get_clip (content));
  cut_grid = ws_clip_content_get_cut_grid (content);
  if (kind == WS_PASTE_ALL && cut_grid != NULL) {
    paste->kind = WS_PASTE_MOVE;
    if (cut_grid != GTK_WIDGET (self->grid))
      g_weak_ref_set (&paste->cut_window, gtk_widget_get_root (cut_grid));
  }
  start_paste (self, paste);
}

static void
paste_all (WsWindow *self)
{
  if (is_for_cells (self, "clipboard.paste"))
    paste_as (self, WS_PASTE_ALL);
}

static void
paste_values (WsWindow *self)
{
  if (is_for_cells (self, "clipboard.paste"))
    paste_as (self, WS_PASTE_VALUES);
}

const WsAction ws_clipboard_actions[] = {
  { "win.cut", cut, WS_WITH_SHEET, .trigger = "<Control>x" },
  { "win.copy", copy, WS_WITH_SHEET, .trigger = "<Control>c|<Control>Insert" },
  { "win.paste", paste_all, WS_WITH_SHEET, .trigger = "<Control>v|<Shift>Insert" },
  { "win.paste-values", paste_values, WS_WITH_SHEET, .trigger = "<Control><Shift>v" },
  { 0 },
};
