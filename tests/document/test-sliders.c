/* Sliders: their ranges, their steps in the history, and the cells that they follow. */

#include "documents.h"
#include "store/row-mask-private.h"

static WsSheet *
get_sheet (WsDocument *document)
{
  return ws_model_get_sheet (ws_document_get_model (document));
}

/* The one that was added last, until the next edit. */
static const WsSlider *
get_slider (WsDocument *document)
{
  const GArray *sliders = get_view (document)->sliders;

  return sliders->len > 0 ? &g_array_index (sliders, WsSlider, sliders->len - 1) : NULL;
}

static const WsSlider *
add_slider (WsDocument *document, const char *name)
{
  WsSliderRange range;
  WsPlace cell;
  WsArea area;

  g_assert_true (ws_area_parse (name, 1, 1, &area, NULL));
  cell = (WsPlace){ area.first_column, area.rows.first };
  if (!ws_slider_suggest_range (get_sheet (document), cell, &range, NULL))
    return NULL;
  apply (document, ws_command_set_slider (cell, range));
  return get_slider (document);
}

static gboolean
set_range (WsDocument *document, WsSliderRange range)
{
  return ws_model_apply (ws_document_get_model (document),
                         ws_command_set_slider (get_slider (document)->cell, range), NULL);
}

static void
drag (WsDocument *document, double value)
{
  g_assert_true (ws_model_drag_slider (ws_document_get_model (document),
                                       get_slider (document)->cell, value, NULL));
}

static char *
place_of (const WsSlider *slider)
{
  return slider != NULL ? ws_area_name (ws_place_area (slider->cell)) : g_strdup ("gone");
}

static void
assert_range (const WsSlider *slider, WsSliderRange expected)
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
    discard_recovery (document);
  }
}

static void
test_chosen_range (void)
{
  g_autoptr (WsDocument) document = open_text ("name;rate\nx;0,25\n");
  const WsSlider *slider = add_slider (document, "B2");
  double number;

  g_assert_false (set_range (document, (WsSliderRange){ 1, 1, 0 }));
  g_assert_false (set_range (document, (WsSliderRange){ 0, 1, 2 }));
  g_assert_false (set_range (document, (WsSliderRange){ -1e308, 1e308, 0 }));
  g_assert_false (ws_slider_parse (slider, get_sheet (document), "many", &number, NULL));
  g_assert_true (ws_slider_parse (slider, get_sheet (document), "1,25", &number, NULL));
  g_assert_true (set_range (document, (WsSliderRange){ -1, number, 0.1 }));

  drag (document, 0.3123);
  assert_text (input_at (document, "B2"), "0,3");
  drag (document, -0.01);
  assert_text (input_at (document, "B2"), "0");
  drag (document, 9);
  assert_text (input_at (document, "B2"), "1,25");
  set (document, "B2", "4");
  assert_range (get_slider (document), (WsSliderRange){ -1, 10, 0.1 });

  /* It may leave out the number that is there, and its end is not beyond itself when rounded. */
  g_assert_true (set_range (document, (WsSliderRange){ 0, 2.0 / 3, 0.1 }));
  set (document, "A2", "y");
  drag (document, 1);
  assert_range (get_slider (document), (WsSliderRange){ 0, 2.0 / 3, 0.1 });
  discard_recovery (document);
}

static char *
label_at (WsDocument *document, const char *name)
{
  const WsSlider *slider = add_slider (document, name);

  return ws_slider_dup_label (slider, get_sheet (document));
}

static void
test_which_cells (void)
{
  g_autoptr (WsDocument) document =
      open_text ("item,rate,setting,value\npear,2,gain,5\n=1+1,,loss,6\n7,,,8\n");
  double value;

  assert_text (label_at (document, "D2"), "gain");
  assert_text (label_at (document, "D3"), "loss");
  g_assert_null (label_at (document, "A4"));
  assert_text (label_at (document, "B2"), "rate");
  add_slider (document, "B2");
  g_assert_null (add_slider (document, "A2"));
  g_assert_null (add_slider (document, "A3"));
  g_assert_null (add_slider (document, "B3"));
  g_assert_cmpuint (get_view (document)->sliders->len, ==, 4);

  set (document, "B2", "=D2");
  g_assert_false (ws_slider_get_value (get_slider (document), get_sheet (document), &value));
  drag (document, 1);
  assert_text (input_at (document, "B2"), "=D2");
  discard_recovery (document);
}

static void
test_drag_is_one_step (void)
{
  g_autoptr (WsDocument) document = open_text ("7,=A1*2\n");
  WsModel *model = ws_document_get_model (document);

  add_slider (document, "A1");
  for (int i = 8; i <= 12; i++)
    drag (document, i);
  ws_model_release_slider (model);
  drag (document, 13);
  drag (document, 14);
  /* An edit in the middle of a drag is not swallowed by it. */
  set (document, "C1", "kept");
  drag (document, 15);
  assert_text (shown_at (document, "B1"), "30");

  ws_model_undo (model);
  assert_text (shown_at (document, "C1"), "kept");
  ws_model_undo (model);
  assert_text (shown_at (document, "B1"), "28");
  ws_model_undo (model);
  assert_text (shown_at (document, "B1"), "24");
  ws_model_undo (model);
  g_assert_false (ws_document_get_modified (document));
  ws_model_undo (model);
  g_assert_false (ws_model_can_undo (model));
  ws_model_redo (model);
  ws_model_redo (model);
  assert_text (shown_at (document, "B1"), "24");
  discard_recovery (document);
}

static void
test_drag_is_steady (void)
{
  g_autoptr (WsDocument) document = open_text ("7,=A1*2\n");
  WsModel *model = ws_document_get_model (document);

  add_slider (document, "A1");
  drag (document, 8);
  g_assert_true (ws_model_get_cell (model, 1, 0).stale);
  assert_text (shown_at (document, "B1"), "16");
  drag (document, 9);
  drag (document, 10);
  apply (document, ws_command_set_widths (0, (int[]){ 50 }, 1));
  g_assert_false (ws_model_get_cell (model, 1, 0).stale);
  set (document, "A1", "11");
  g_assert_true (ws_model_get_cell (model, 1, 0).stale);
  drag (document, 12);
  g_assert_true (ws_model_get_cell (model, 1, 0).stale);
  discard_recovery (document);
}

static void
test_follows_cell (void)
{
  g_autoptr (WsDocument) document = open_text ("1,2\n3,4\n5,6\n7,8\n");
  g_autoptr (GVariant) words = g_variant_ref_sink (g_variant_new_parsed ("[uint64 1]"));
  g_autoptr (WsRowMask) first_row = ws_row_mask_deserialize (words);
  WsModel *model = ws_document_get_model (document);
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

  add_slider (document, "B2");
  for (gsize i = 1; i < G_N_ELEMENTS (steps); i++) {
    apply (document, steps[i].command);
    assert_text (place_of (get_slider (document)), steps[i].place);
    g_assert_true (
        get_slider (document) == NULL ||
        (ws_slider_get_value (get_slider (document), get_sheet (document), &value) && value == 4));
  }
  for (gsize i = G_N_ELEMENTS (steps) - 1; i-- > 0;) {
    ws_model_undo (model);
    assert_text (place_of (get_slider (document)), steps[i].place);
  }
  ws_model_redo (model);
  assert_text (place_of (get_slider (document)), "B4");
  discard_recovery (document);
}

static void
test_drag_swallows_nothing (void)
{
  g_autoptr (WsDocument) document = open_text ("7,7\n");
  WsModel *model = ws_document_get_model (document);

  add_slider (document, "A1");
  add_slider (document, "B1");
  g_assert_true (ws_model_drag_slider (model, (WsPlace){ 0, 0 }, 8, NULL));
  drag (document, 9);
  apply (document, ws_command_set_widths (0, (int[]){ 50 }, 1));
  drag (document, 10);
  assert_text (input_at (document, "A1"), "8");
  g_assert_cmpint (ws_sheet_view_get_width (get_view (document), 0), ==, 50);
  discard_recovery (document);
}

static void
test_undone_for_good (void)
{
  g_autoptr (WsDocument) document = open_text ("1\n2\n");
  WsModel *model = ws_document_get_model (document);

  add_slider (document, "A2");
  ws_model_undo (model);
  assert_text (place_of (get_slider (document)), "gone");
  ws_model_redo (model);
  assert_text (place_of (get_slider (document)), "A2");
  ws_model_undo (model);
  set (document, "B1", "another future");
  ws_model_redo (model);
  assert_text (place_of (get_slider (document)), "gone");
  discard_recovery (document);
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
  g_test_add_func ("/sliders/drag-swallows-nothing", test_drag_swallows_nothing);
  g_test_add_func ("/sliders/undone-for-good", test_undone_for_good);
  return g_test_run ();
}
