/* The commands that change only a sheet's view: widths, charts and sliders. */

#include "edit/edit.h"
#include "workbook/workbook-private.h"

static GVariant *
ints_new (const int *numbers, int n_numbers)
{
  return g_variant_new_fixed_array (G_VARIANT_TYPE_INT32, numbers, n_numbers, sizeof *numbers);
}

/* Fails unless there are at most `most`, each from 0 to `greatest`. */
static gboolean
read_ints (GVariant *array, int most, int greatest, const int **numbers, int *n_numbers)
{
  gsize length;

  *numbers = g_variant_get_fixed_array (array, &length, sizeof **numbers);
  *n_numbers = (int) length;
  for (gsize i = 0; i < length; i++) {
    if ((*numbers)[i] < 0 || (*numbers)[i] > greatest)
      return FALSE;
  }
  return length <= (gsize) most;
}

GVariant *
ws_command_set_widths (int first_column, const int *widths, int n_widths)
{
  return ws_command_new ("set-widths",
                         g_variant_new ("(i@ai)", first_column, ints_new (widths, n_widths)));
}

gboolean
ws_edit_set_widths (WsEditTarget *target, GVariant *arguments, GError **error)
{
  g_autoptr (GVariant) array = NULL;
  const int *widths;
  int first, n_widths;

  g_variant_get (arguments, "(i@ai)", &first, &array);
  if (first < 0 || first > WS_MAX_COLUMNS ||
      !read_ints (array, WS_MAX_COLUMNS - first, G_MAXINT, &widths, &n_widths))
    return ws_edit_refuse_command (error);
  ws_sheet_view_set_widths (&target->view, first, widths, n_widths);
  return TRUE;
}

GVariant *
ws_command_set_chart (const WsChartSpec *chart)
{
  return ws_command_new (
      "set-chart", g_variant_new ("(us(ii)i@ai)", chart->id, ws_chart_kind_get_name (chart->kind),
                                  chart->rows.first, chart->rows.end, chart->x_column,
                                  ints_new (chart->columns, chart->n_columns)));
}

gboolean
ws_edit_set_chart (WsEditTarget *target, GVariant *arguments, GError **error)
{
  g_autoptr (GVariant) array = NULL;
  WsChartSpec chart = { 0 };
  const int *columns;
  const char *kind;

  g_variant_get (arguments, "(u&s(ii)i@ai)", &chart.id, &kind, &chart.rows.first, &chart.rows.end,
                 &chart.x_column, &array);
  if (!ws_chart_kind_parse (kind, &chart.kind) || chart.rows.first < 0 ||
      chart.rows.end < chart.rows.first || chart.rows.end > WS_MAX_ROWS ||
      chart.x_column < WS_CHART_X_AUTOMATIC || chart.x_column >= WS_MAX_COLUMNS ||
      !read_ints (array, WS_CHART_MAX_COLUMNS, WS_MAX_COLUMNS - 1, &columns, &chart.n_columns))
    return ws_edit_refuse_command (error);
  for (int i = 0; i < chart.n_columns; i++)
    chart.columns[i] = columns[i];
  ws_sheet_view_set_chart (&target->view, chart.id, &chart);
  return TRUE;
}

GVariant *
ws_command_remove_chart (guint32 id)
{
  return ws_command_new ("remove-chart", g_variant_new_uint32 (id));
}

gboolean
ws_edit_remove_chart (WsEditTarget *target, GVariant *arguments, GError **error)
{
  ws_sheet_view_set_chart (&target->view, g_variant_get_uint32 (arguments), NULL);
  return TRUE;
}

GVariant *
ws_command_set_slider (WsPlace cell, WsSliderRange range)
{
  return ws_command_new ("set-slider", g_variant_new ("(iiddd)", cell.column, cell.row, range.low,
                                                      range.high, range.step));
}

gboolean
ws_edit_set_slider (WsEditTarget *target, GVariant *arguments, GError **error)
{
  WsSlider slider;

  g_variant_get (arguments, "(iiddd)", &slider.cell.column, &slider.cell.row, &slider.range.low,
                 &slider.range.high, &slider.range.step);
  if (!ws_area_holds ((WsArea){ 0, WS_MAX_COLUMNS, WS_ALL_ROWS }, slider.cell))
    return ws_edit_refuse_command (error);
  if (!ws_slider_range_check (slider.range, error))
    return FALSE;
  slider.seen = ws_column_get (ws_sheet_get_column (target->sheet, slider.cell.column)->inputs,
                               slider.cell.row);
  ws_sheet_view_set_slider (&target->view, slider.cell, &slider);
  return TRUE;
}

GVariant *
ws_command_remove_slider (WsPlace cell)
{
  return ws_command_new ("remove-slider", g_variant_new ("(ii)", cell.column, cell.row));
}

gboolean
ws_edit_remove_slider (WsEditTarget *target, GVariant *arguments, GError **error)
{
  WsPlace cell;

  g_variant_get (arguments, "(ii)", &cell.column, &cell.row);
  ws_sheet_view_set_slider (&target->view, cell, NULL);
  return TRUE;
}

void
ws_edit_grow_sliders (WsEditTarget *target)
{
  for (guint i = 0; i < target->view.sliders->len; i++) {
    const WsSlider *slider = &g_array_index (target->view.sliders, WsSlider, i);
    WsSlider grown = ws_slider_take_in_value (slider, target->sheet);

    if (grown.seen != slider->seen)
      ws_sheet_view_set_slider (&target->view, grown.cell, &grown);
  }
}
