/* Sliders: their ranges, their steps in the history, and the cells that they follow. */

#include "documents.h"

static WsSlider *
add_slider (WsDocument *document, const char *name)
{
  WsSlider *slider;
  WsArea cell;

  g_assert_true (ws_area_parse (name, 1, 1, &cell, NULL));
  slider = ws_document_add_slider (document, cell.first_column, cell.rows.first, NULL);
  g_assert_nonnull (slider);
  return slider;
}

static void
drag (WsSlider *slider, double value)
{
  g_assert_true (ws_slider_drag (slider, value, NULL));
}

static char *
place_of (WsSlider *slider)
{
  return ws_slider_is_gone (slider) ? g_strdup ("gone")
                                    : ws_area_name (ws_slider_get_cell (slider));
}

static void
assert_range (WsSlider *slider, WsSliderRange expected)
{
  WsSliderRange range = ws_slider_get_range (slider);

  g_assert_cmpfloat_with_epsilon (range.low, expected.low, expected.step / 1000);
  g_assert_cmpfloat_with_epsilon (range.high, expected.high, expected.step / 1000);
  g_assert_cmpfloat_with_epsilon (range.step, expected.step, expected.step / 1000);
}

static void
test_ranges (void)
{
  static const struct {
    const char *input;
    WsSliderRange range;
  } cases[] = {
    { "0.3", { 0, 1, 0.01 } },         { "0.05", { 0, 0.1, 0.001 } },
    { "1", { 0, 2, 0.01 } },           { "7", { 0, 20, 1 } },
    { "0", { -1, 1, 0.01 } },          { "-1234.5", { -5000, 0, 10 } },
    { "1E+308", { 0, 2e299, 1e297 } }, { "2024-01-01", { 45109, 45475, 1 } },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (WsDocument) document = ws_document_new ();

    set (document, "A1", cases[i].input);
    assert_range (add_slider (document, "A1"), cases[i].range);
    ws_document_discard_recovery (document);
  }
}

static void
test_chosen_range (void)
{
  g_autoptr (WsDocument) document = open_text ("name;rate\nx;0,25\n");
  WsSlider *slider = add_slider (document, "B2");
  double number;

  g_assert_false (ws_slider_set_range (slider, (WsSliderRange){ 1, 1, 0 }, NULL));
  g_assert_false (ws_slider_set_range (slider, (WsSliderRange){ 0, 1, 2 }, NULL));
  g_assert_false (ws_slider_set_range (slider, (WsSliderRange){ -1e308, 1e308, 0 }, NULL));
  g_assert_false (ws_slider_parse (slider, "many", &number, NULL));
  g_assert_true (ws_slider_parse (slider, "1,25", &number, NULL));
  g_assert_true (ws_slider_set_range (slider, (WsSliderRange){ -1, number, 0.1 }, NULL));

  drag (slider, 0.3123);
  assert_text (input_at (document, "B2"), "0,3");
  drag (slider, -0.01);
  assert_text (input_at (document, "B2"), "0");
  drag (slider, 9);
  assert_text (input_at (document, "B2"), "1,25");
  set (document, "B2", "4");
  assert_range (slider, (WsSliderRange){ -1, 10, 0.1 });
  ws_document_discard_recovery (document);
}

static void
test_which_cells (void)
{
  g_autoptr (WsDocument) document =
      open_text ("item,rate,setting,value\npear,2,gain,5\n=1+1,,loss,6\n7,,,8\n");
  WsSlider *rate = add_slider (document, "B2");
  double value;

  g_assert_true (add_slider (document, "B2") == rate);
  assert_text (ws_slider_dup_label (rate), "rate");
  assert_text (ws_slider_dup_label (add_slider (document, "D2")), "gain");
  assert_text (ws_slider_dup_label (add_slider (document, "D3")), "loss");
  g_assert_null (ws_slider_dup_label (add_slider (document, "A4")));
  g_assert_null (ws_document_add_slider (document, 0, 1, NULL));
  g_assert_null (ws_document_add_slider (document, 0, 2, NULL));
  g_assert_null (ws_document_add_slider (document, 1, 2, NULL));

  set (document, "B2", "=D2");
  g_assert_false (ws_slider_get_value (rate, &value));
  drag (rate, 1);
  assert_text (input_at (document, "B2"), "=D2");
  ws_document_discard_recovery (document);
}

static void
test_drag_is_one_step (void)
{
  g_autoptr (WsDocument) document = open_text ("7,=A1*2\n");
  WsModel *model = ws_document_get_model (document);
  WsSlider *slider = add_slider (document, "A1");

  for (int i = 8; i <= 12; i++)
    drag (slider, i);
  ws_slider_release (slider);
  drag (slider, 13);
  drag (slider, 14);
  /* An edit in the middle of a drag is not swallowed by it. */
  set (document, "C1", "kept");
  drag (slider, 15);
  assert_text (shown_at (document, "B1"), "30");

  ws_model_undo (model);
  assert_text (shown_at (document, "C1"), "kept");
  ws_model_undo (model);
  assert_text (shown_at (document, "B1"), "28");
  ws_model_undo (model);
  assert_text (shown_at (document, "B1"), "24");
  ws_model_undo (model);
  g_assert_false (ws_model_can_undo (model));
  g_assert_false (ws_document_get_modified (document));
  ws_model_redo (model);
  assert_text (shown_at (document, "B1"), "24");
  ws_document_discard_recovery (document);
}

static void
test_drag_is_steady (void)
{
  g_autoptr (WsDocument) document = open_text ("7,=A1*2\n");
  WsModel *model = ws_document_get_model (document);
  WsSlider *slider = add_slider (document, "A1");

  drag (slider, 8);
  g_assert_true (ws_model_get_cell (model, 1, 0).stale);
  assert_text (shown_at (document, "B1"), "16");
  drag (slider, 9);
  drag (slider, 10);
  g_assert_false (ws_model_get_cell (model, 1, 0).stale);
  set (document, "A1", "11");
  g_assert_true (ws_model_get_cell (model, 1, 0).stale);
  drag (slider, 12);
  g_assert_true (ws_model_get_cell (model, 1, 0).stale);
  ws_document_discard_recovery (document);
}

static void
test_follows_cell (void)
{
  g_autoptr (WsDocument) document = open_text ("1,2\n3,4\n5,6\n7,8\n");
  g_autoptr (GVariant) words = g_variant_ref_sink (g_variant_new_parsed ("[uint64 1]"));
  g_autoptr (WsRowMask) first_row = ws_row_mask_deserialize (words);
  WsModel *model = ws_document_get_model (document);
  WsSlider *slider = add_slider (document, "B2");
  GVariant *both[] = { ws_command_insert_rows ((WsRows){ 0, 2 }),
                       ws_command_delete_rows ((WsRows){ 0, 1 }) };
  const struct {
    GVariant *command;
    const char *place;
  } steps[] = {
    { NULL, "B2" },
    { ws_command_reorder_rows (0, (guint32[]){ 2, 0, 3, 1 }, 4), "B4" },
    { ws_command_insert_columns (1, 3), "D4" },
    { ws_command_batch (both, 2), "D5" },
    { ws_command_drop_rows (first_row), "D4" },
    { ws_command_delete_columns (0, 1), "C4" },
    { ws_command_move_cells ((WsArea){ 2, 3, { 2, 4 } }, 4, 1), "E3" },
    { ws_command_delete_rows ((WsRows){ 2, 3 }), "gone" },
    { ws_command_insert_rows ((WsRows){ 0, 1 }), "gone" },
  };
  double value;

  for (gsize i = 1; i < G_N_ELEMENTS (steps); i++) {
    apply (document, steps[i].command);
    assert_text (place_of (slider), steps[i].place);
    g_assert_true (ws_slider_get_value (slider, &value) ? value == 4 : ws_slider_is_gone (slider));
  }
  for (gsize i = G_N_ELEMENTS (steps) - 1; i-- > 0;) {
    ws_model_undo (model);
    assert_text (place_of (slider), steps[i].place);
  }
  ws_model_redo (model);
  assert_text (place_of (slider), "B4");
  ws_document_discard_recovery (document);
}

static void
test_cell_undone_for_good (void)
{
  g_autoptr (WsDocument) document = open_text ("1\n2\n");
  WsModel *model = ws_document_get_model (document);
  WsSlider *slider;

  apply (document, ws_command_insert_rows ((WsRows){ 1, 2 }));
  set (document, "A2", "5");
  slider = add_slider (document, "A2");
  ws_model_undo (model);
  ws_model_undo (model);
  assert_text (place_of (slider), "gone");
  ws_model_redo (model);
  assert_text (place_of (slider), "A2");
  ws_model_undo (model);
  set (document, "B1", "another future");
  g_assert_cmpuint (g_list_model_get_n_items (ws_document_get_sliders (document)), ==, 0);
  ws_document_discard_recovery (document);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/sliders/ranges", test_ranges);
  g_test_add_func ("/sliders/chosen-range", test_chosen_range);
  g_test_add_func ("/sliders/which-cells", test_which_cells);
  g_test_add_func ("/sliders/drag-is-one-step", test_drag_is_one_step);
  g_test_add_func ("/sliders/drag-is-steady", test_drag_is_steady);
  g_test_add_func ("/sliders/follows-cell", test_follows_cell);
  g_test_add_func ("/sliders/cell-undone-for-good", test_cell_undone_for_good);
  return g_test_run ();
}
