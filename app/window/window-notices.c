/* The banners about how a file was read, each with the way to choose otherwise. */

#include "config.h"

#include <glib/gi18n.h>

#include "app/window/window-private.h"

static void
add_remedy (WsWindow *self, const WsNotice *notice)
{
  WsBanner *banner = self->notice_banner;
  g_autofree char *as_numbers = g_strdup_printf ("format.column-as-numbers(%d)", notice->column);

  if (notice->kind == WS_NOTICE_DECIMAL_GUESS)
    ws_banner_add_menu (banner, _ ("Decimal Mark"),
                        ws_format_bar_get_decimal_menu (self->format_bar));
  else if (notice->kind == WS_NOTICE_DATE_GUESS)
    ws_banner_add_menu (banner, _ ("Date Order"), ws_format_bar_get_dates_menu (self->format_bar));
  else if (notice->kind == WS_NOTICE_CODES && notice->column >= 0)
    ws_banner_add_button (banner, _ ("Read as Numbers"), as_numbers);
  else if (notice->kind == WS_NOTICE_RAGGED)
    ws_banner_add_button (banner, _ ("Go to Next Such Row"), "win.next-ragged-row");
}

/* One at a time, as a wide file may have one for every column. */
static void
show_notice (WsWindow *self, guint index)
{
  WsSource *source = ws_document_get_source (self->document);
  guint n_notices = 0;
  const WsNotice *notices = source != NULL ? ws_source_get_notices (source, &n_notices) : NULL;

  if (n_notices == 0) {
    ws_banner_set_message (self->notice_banner, NULL);
    return;
  }

  self->notice = index % n_notices;
  ws_banner_set_message (self->notice_banner, notices[self->notice].message);
  add_remedy (self, &notices[self->notice]);
  if (n_notices > 1) {
    /* Translators: a button that says which notice is showing, and shows the next. */
    g_autofree char *label = g_strdup_printf (_ ("%u of %u ›"), self->notice + 1, n_notices);

    ws_banner_add_button (self->notice_banner, label, "win.next-notice");
  }
}

static void
show_sidecar (WsWindow *self)
{
  ws_banner_set_message (self->sidecar_banner, ws_document_get_sidecar_message (self->document));
  if (ws_document_get_sidecar_state (self->document) == WS_SIDECAR_PENDING) {
    ws_banner_add_button (self->sidecar_banner, _ ("Forget Formulas"), "win.drop-sidecar");
    ws_banner_add_button (self->sidecar_banner, _ ("Apply Formulas"), "win.apply-sidecar");
  }
}

void
ws_window_show_notices (WsWindow *self)
{
  show_notice (self, 0);
  show_sidecar (self);
}

void
ws_window_show_next_notice (WsWindow *self)
{
  show_notice (self, self->notice + 1);
}

typedef struct {
  WsSource *source;
  WsRow row;
} RaggedQuestion;

static void
ragged_question_free (gpointer data)
{
  ws_source_unref (((RaggedQuestion *) data)->source);
  g_free (data);
}

static gpointer
find_ragged_row (const WsResults *results, gconstpointer data, GCancellable *cancellable,
                 GError **error)
{
  const RaggedQuestion *question = data;
  WsRow row = ws_find_ragged_row (ws_results_get_sheet (results), question->source, question->row);

  return g_memdup2 (&row, sizeof row);
}

static void
on_ragged_row_found (GObject *model, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (WsWindow) self = user_data;
  g_autofree WsRow *row = ws_model_query_finish (WS_MODEL (model), result, NULL, NULL);

  if (row == NULL || self->document == NULL || ws_window_get_model (self) != WS_MODEL (model) ||
      ws_editor_is_editing (self->editor))
    return;
  if (*row >= 0)
    ws_grid_go_to (self->grid, (WsArea){ 0, WS_MAX_COLUMNS, { *row, *row + 1 } });
  else
    ws_window_show_toast (self, _ ("No visible row has too few or too many fields"));
}

void
ws_window_go_to_ragged_row (WsWindow *self)
{
  static const WsQuery query = { find_ragged_row, ragged_question_free, g_free };
  RaggedQuestion *question;

  if (!ws_editor_commit (self->editor))
    return;
  question = g_new (RaggedQuestion, 1);
  question->source = ws_source_ref (ws_document_get_source (self->document));
  question->row = ws_window_get_cursor (self).row;
  ws_model_query_async (ws_window_get_model (self), &query, question, NULL, on_ragged_row_found,
                        g_object_ref (self));
}

void
ws_window_apply_sidecar (WsWindow *self)
{
  if (ws_document_get_sidecar_state (self->document) == WS_SIDECAR_PENDING &&
      ws_window_begin_rereading (self))
    ws_document_apply_pending_async (self->document, self->job.progress, self->job.cancellable,
                                     ws_window_finish_rereading, g_object_ref (self));
}

void
ws_window_drop_sidecar (WsWindow *self)
{
  ws_document_drop_pending (self->document);
  show_sidecar (self);
}
