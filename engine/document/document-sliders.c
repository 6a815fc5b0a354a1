/* A document's sliders. It has the history that tells them where their cells have gone. */

#include "document/document-private.h"

static guint
count_sliders (WsDocument *self)
{
  return g_list_model_get_n_items (G_LIST_MODEL (self->sliders));
}

GListModel *
ws_document_get_sliders (WsDocument *self)
{
  return G_LIST_MODEL (self->sliders);
}

WsSlider *
ws_document_add_slider (WsDocument *self, int column, WsRow row, GError **error)
{
  g_autoptr (WsSlider) added = NULL;

  for (guint i = 0; i < count_sliders (self); i++) {
    g_autoptr (WsSlider) slider = g_list_model_get_item (G_LIST_MODEL (self->sliders), i);
    WsArea cell = ws_slider_get_cell (slider);

    if (!ws_slider_is_gone (slider) && cell.first_column == column && cell.rows.first == row)
      return slider;
  }
  added = ws_slider_new (self->model, column, row, error);
  if (added != NULL)
    g_list_store_append (self->sliders, added);
  return added;
}

void
ws_document_remove_slider (WsDocument *self, WsSlider *slider)
{
  guint position;

  if (g_list_store_find (self->sliders, slider, &position))
    g_list_store_remove (self->sliders, position);
}

void
ws_document_move_sliders (WsDocument *self, guint step_before, gboolean is_new)
{
  guint step = self->draft.n_applied;
  WsHistoryMove move = { self->draft.commands->pdata[MAX (step, step_before) - 1], step_before,
                         step, is_new };

  for (guint i = count_sliders (self); i-- > 0;) {
    g_autoptr (WsSlider) slider = g_list_model_get_item (G_LIST_MODEL (self->sliders), i);

    if (!ws_slider_follow (slider, &move))
      g_list_store_remove (self->sliders, i);
  }
}

void
ws_document_copy_sliders (WsDocument *self, WsDocument *from)
{
  for (guint i = 0; i < count_sliders (from); i++) {
    g_autoptr (WsSlider) slider = g_list_model_get_item (G_LIST_MODEL (from->sliders), i);
    g_autoptr (WsSlider) copy = ws_slider_copy (slider, self->model);

    if (copy != NULL)
      g_list_store_append (self->sliders, copy);
  }
}

void
ws_document_arrange_example (WsDocument *self, const WsExample *example)
{
  for (int column = 0; example->widths[column] > 0; column++)
    ws_document_set_column_width (self, column, example->widths[column]);
  for (guint i = 0; i < example->sliders->len; i++) {
    const WsExampleSlider *wanted = &g_array_index (example->sliders, WsExampleSlider, i);

    ws_slider_set_range (ws_document_add_slider (self, wanted->column, wanted->row, NULL),
                         wanted->range, NULL);
  }
}
