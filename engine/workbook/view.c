/* A view's arrays are short, so a change copies the one that it touches. */

#include "workbook/view.h"

#include "workbook/workbook-private.h"

WsSheetView
ws_sheet_view_new (void)
{
  return (WsSheetView){ g_array_new (FALSE, TRUE, sizeof (int)),
                        g_array_new (FALSE, FALSE, sizeof (WsChartSpec)),
                        g_array_new (FALSE, FALSE, sizeof (WsSlider)) };
}

WsSheetView
ws_sheet_view_copy (const WsSheetView *self)
{
  return (WsSheetView){ g_array_ref (self->widths), g_array_ref (self->charts),
                        g_array_ref (self->sliders) };
}

void
ws_sheet_view_clear (WsSheetView *self)
{
  g_array_unref (self->widths);
  g_array_unref (self->charts);
  g_array_unref (self->sliders);
}

int
ws_sheet_view_get_width (const WsSheetView *self, int column)
{
  return (guint) column < self->widths->len ? g_array_index (self->widths, int, column) : 0;
}

const WsChartSpec *
ws_sheet_view_find_chart (const WsSheetView *self, guint32 id)
{
  for (guint i = 0; i < self->charts->len; i++) {
    if (g_array_index (self->charts, WsChartSpec, i).id == id)
      return &g_array_index (self->charts, WsChartSpec, i);
  }
  return NULL;
}

const WsSlider *
ws_sheet_view_find_slider (const WsSheetView *self, WsPlace cell)
{
  for (guint i = 0; i < self->sliders->len; i++) {
    const WsSlider *slider = &g_array_index (self->sliders, WsSlider, i);

    if (slider->cell.column == cell.column && slider->cell.row == cell.row)
      return slider;
  }
  return NULL;
}

void
ws_sheet_view_set_widths (WsSheetView *self, int first_column, const int *widths, int n_widths)
{
  g_autoptr (GArray) shared = self->widths;

  self->widths =
      g_array_set_size (g_array_copy (shared), MAX ((int) shared->len, first_column + n_widths));
  for (int i = 0; i < n_widths; i++)
    g_array_index (self->widths, int, first_column + i) = widths[i];
}

/* Puts `new` in the place of the element `old`, or else at the end. Either may be NULL. */
static void
replace_element (GArray **array, const void *old, const void *new)
{
  g_autoptr (GArray) shared = *array;
  guint index = old != NULL
                    ? ((const char *) old - shared->data) / g_array_get_element_size (shared)
                    : shared->len;

  *array = g_array_copy (shared);
  if (old != NULL)
    g_array_remove_index (*array, index);
  if (new != NULL)
    g_array_insert_vals (*array, index, new, 1);
}

void
ws_sheet_view_set_chart (WsSheetView *self, guint32 id, const WsChartSpec *chart)
{
  replace_element (&self->charts, ws_sheet_view_find_chart (self, id), chart);
}

void
ws_sheet_view_set_slider (WsSheetView *self, WsPlace cell, const WsSlider *slider)
{
  replace_element (&self->sliders, ws_sheet_view_find_slider (self, cell), slider);
}
