/* Makes commands, checks their arguments, and has the table that leads from a name to its edit. */

#include "config.h"

#include "edit/command.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "edit/command-table.h"
#include "formula/address.h"
#include "store/row-mask-private.h"
#include "workbook/borders.h"
#include "workbook/workbook-private.h"

GVariant *
ws_command_new (const char *name, GVariant *arguments)
{
  return g_variant_new ("(sv)", name, arguments);
}

static GVariant *
area_serialize (WsArea area)
{
  return g_variant_new ("(iiii)", area.first_column, area.rows.first, area.end_column,
                        area.rows.end);
}

GVariant *
ws_command_set (WsArea area, const char *input)
{
  return ws_command_new ("type", g_variant_new ("(@(iiii)s)", area_serialize (area), input));
}

GVariant *
ws_command_fill_down (WsArea area)
{
  return ws_command_new ("copy-down", area_serialize (area));
}

GVariant *
ws_command_fill (WsArea source, WsArea target, WsFillMode mode)
{
  return ws_command_new ("continue", g_variant_new ("(@(iiii)@(iiii)u)", area_serialize (source),
                                                    area_serialize (target), mode));
}

GVariant *
ws_command_insert_rows (WsRows rows)
{
  return ws_command_new ("insert-rows", g_variant_new ("(ii)", rows.first, rows.end));
}

GVariant *
ws_command_delete_rows (WsRows rows)
{
  return ws_command_new ("delete-rows", g_variant_new ("(ii)", rows.first, rows.end));
}

GVariant *
ws_command_insert_columns (int first_column, int end_column)
{
  return ws_command_new ("insert-columns", g_variant_new ("(ii)", first_column, end_column));
}

GVariant *
ws_command_delete_columns (int first_column, int end_column)
{
  return ws_command_new ("delete-columns", g_variant_new ("(ii)", first_column, end_column));
}

GVariant *
ws_command_drop_rows (const WsRowMask *rows)
{
  return ws_command_new ("drop-rows", ws_row_mask_serialize (rows));
}

GVariant *
ws_command_reorder_rows (WsRow first, const guint32 *sources, WsRow n_rows)
{
  gsize size = n_rows * sizeof *sources;
  gpointer copy = g_memdup2 (sources, size);

  /* Trusted, or each of its numbers would be checked for its form. */
  GVariant *order = g_variant_new_from_data (G_VARIANT_TYPE ("au"), copy, size, TRUE, g_free, copy);

  return ws_command_new ("reorder-rows", g_variant_new ("(i@au)", first, order));
}

GVariant *
ws_command_move_cells (WsArea area, int column, WsRow row)
{
  return ws_command_new ("move-cells",
                         g_variant_new ("(@(iiii)ii)", area_serialize (area), column, row));
}

static GVariant *
format_command_new (const char *name, int column, const WsColumnFormat *format)
{
  g_autoptr (GVariant) keys = g_variant_take_ref (ws_column_format_serialize (format));

  return ws_command_new (name, g_variant_new ("(i@a{sv})", column, keys));
}

GVariant *
ws_command_set_format (int column, const WsColumnFormat *format)
{
  return format_command_new ("set-format", column, format);
}

GVariant *
ws_command_adopt_format (int column, const WsColumnFormat *format)
{
  return format_command_new ("adopt-format", column, format);
}

GVariant *
ws_command_reset_format (int column)
{
  return ws_command_new ("reset-format", g_variant_new_int32 (column));
}

GVariant *
ws_command_set_filter (int column, GVariant *condition, const WsRowMask *rejected)
{
  return ws_command_new (
      "set-filter", g_variant_new ("(iv@at)", column, condition, ws_row_mask_serialize (rejected)));
}

GVariant *
ws_command_clear_filter (int column)
{
  return ws_command_new ("clear-filter", g_variant_new_int32 (column));
}

GVariant *
ws_command_batch (GVariant *const *commands, guint n_commands)
{
  return ws_command_new ("batch", g_variant_new_array (WS_COMMAND_TYPE, commands, n_commands));
}

gboolean
ws_edit_refuse_command (GError **error)
{
  g_set_error_literal (error, WS_ERROR, WS_FAILED_SYNTAX,
                       _ ("This edit is damaged, or from a later version of Warpsheet"));
  return FALSE;
}

gboolean
ws_edit_refuse_size (GError **error)
{
  g_autofree char *whole = ws_area_name ((WsArea){ 0, WS_MAX_COLUMNS, WS_ALL_ROWS });

  /* Translators: %s is the range of all possible cells. */
  g_set_error (error, WS_ERROR, WS_FAILED_LIMIT, _ ("A sheet cannot reach beyond %s"), whole);
  return FALSE;
}

static gboolean
check_span (gint64 first, gint64 end, gint64 limit, GError **error)
{
  if (first < 0 || first > end)
    return ws_edit_refuse_command (error);
  return end <= limit || ws_edit_refuse_size (error);
}

static gboolean
check_area (WsArea area, GError **error)
{
  return check_span (area.first_column, area.end_column, WS_MAX_COLUMNS, error) &&
         check_span (area.rows.first, area.rows.end, WS_MAX_ROWS, error);
}

static gboolean
apply_set (WsSheet *sheet, GVariant *arguments, gboolean spells, GError **error)
{
  WsArea area;
  const char *input;

  g_variant_get (arguments, "((iiii)&s)", &area.first_column, &area.rows.first, &area.end_column,
                 &area.rows.end, &input);
  return check_area (area, error) && ws_edit_set (sheet, area, input, spells, error);
}

static gboolean
apply_fill_down (WsSheet *sheet, GVariant *arguments, gboolean spells, GError **error)
{
  WsArea area;

  g_variant_get (arguments, "(iiii)", &area.first_column, &area.rows.first, &area.end_column,
                 &area.rows.end);
  return check_area (area, error) && ws_edit_fill_down (sheet, area, spells, error);
}

static gboolean
apply_fill (WsSheet *sheet, GVariant *arguments, gboolean spells, GError **error)
{
  WsArea source, target;
  guint32 mode;

  g_variant_get (arguments, "((iiii)(iiii)u)", &source.first_column, &source.rows.first,
                 &source.end_column, &source.rows.end, &target.first_column, &target.rows.first,
                 &target.end_column, &target.rows.end, &mode);
  if (mode > WS_FILL_COUNT)
    return ws_edit_refuse_command (error);
  return check_area (source, error) && check_area (target, error) &&
         ws_edit_fill (sheet, source, target, mode, spells, error);
}

static gboolean
apply_put_values (WsSheet *sheet, GVariant *arguments, GError **error)
{
  g_autoptr (GVariant) steps = NULL;
  int column;

  g_variant_get (arguments, "(i@ay)", &column, &steps);
  return check_span (column, (gint64) column + 1, WS_MAX_COLUMNS, error) &&
         ws_edit_put (sheet, column, g_variant_get_data (steps), g_variant_get_size (steps), error);
}

static gboolean
apply_shift (WsEditTarget *target, GVariant *arguments, WsDimension dimension, int sign,
             GError **error)
{
  WsTransform transform;
  int first, end;

  g_variant_get (arguments, "(ii)", &first, &end);
  if (!check_span (first, end, ws_dimension_get_size (dimension), error))
    return FALSE;
  transform = ws_transform_shift (dimension, first, sign * (end - first));
  return ws_edit_transform (target, &transform, error);
}

static gboolean
apply_drop_rows (WsEditTarget *target, GVariant *arguments, GError **error)
{
  g_auto (WsTransform) transform = ws_transform_drop (ws_row_mask_deserialize (arguments));

  return ws_edit_transform (target, &transform, error);
}

static gboolean
apply_reorder_rows (WsEditTarget *target, GVariant *arguments, GError **error)
{
  g_autoptr (GVariant) order = NULL;
  g_auto (WsTransform) transform = { 0 };
  const guint32 *sources;
  gsize n_rows;
  WsRow first;

  g_variant_get (arguments, "(i@au)", &first, &order);
  sources = g_variant_get_fixed_array (order, &n_rows, sizeof *sources);
  if (first < 0 || first + n_rows > (gsize) target->sheet->n_rows) {
    g_set_error_literal (error, WS_ERROR, WS_FAILED_SYNTAX,
                         _ ("The rows to sort are not all in the sheet"));
    return FALSE;
  }
  return ws_transform_init_reorder (&transform, (WsRows){ first, first + (WsRow) n_rows }, sources,
                                    error) &&
         ws_edit_transform (target, &transform, error);
}

static gboolean
apply_move_cells (WsEditTarget *target, GVariant *arguments, GError **error)
{
  WsTransform transform;
  WsArea area;
  WsPlace to;

  g_variant_get (arguments, "((iiii)ii)", &area.first_column, &area.rows.first, &area.end_column,
                 &area.rows.end, &to.column, &to.row);
  if (!check_area (area, error) ||
      !check_span (to.column, (gint64) to.column + area.end_column - area.first_column,
                   WS_MAX_COLUMNS, error) ||
      !check_span (to.row, (gint64) to.row + ws_rows_count (area.rows), WS_MAX_ROWS, error))
    return FALSE;
  transform = ws_transform_move (area, to.column - area.first_column, to.row - area.rows.first);
  return ws_edit_transform (target, &transform, error);
}

static gboolean
apply_format (WsSheet *sheet, GVariant *arguments,
              void (*edit) (WsSheet *, int, const WsColumnFormat *), GError **error)
{
  g_autoptr (GVariant) keys = NULL;
  WsColumnFormat format;
  int column;

  g_variant_get (arguments, "(i@a{sv})", &column, &keys);
  if (!check_span (column, (gint64) column + 1, WS_MAX_COLUMNS, error))
    return FALSE;
  format = ws_column_format_deserialize (keys);
  edit (sheet, column, &format);
  return TRUE;
}

static gboolean
apply_set_format (WsSheet *sheet, GVariant *arguments, GError **error)
{
  return apply_format (sheet, arguments, ws_edit_set_format, error);
}

static gboolean
apply_adopt_format (WsSheet *sheet, GVariant *arguments, GError **error)
{
  return apply_format (sheet, arguments, ws_edit_adopt_format, error);
}

static gboolean
apply_reset_format (WsSheet *sheet, GVariant *arguments, GError **error)
{
  int column = g_variant_get_int32 (arguments);

  if (!check_span (column, (gint64) column + 1, WS_MAX_COLUMNS, error))
    return FALSE;
  ws_edit_set_format (sheet, column, &ws_sheet_get_column (sheet, WS_MAX_COLUMNS)->format);
  ws_sheet_edit_column (sheet, column)->format_chosen = FALSE;
  return TRUE;
}

static gboolean
apply_set_filter (WsSheet *sheet, GVariant *arguments, GError **error)
{
  g_autoptr (GVariant) condition = NULL;
  g_autoptr (GVariant) words = NULL;
  g_autoptr (WsRowMask) rejected = NULL;
  int column;

  g_variant_get (arguments, "(iv@at)", &column, &condition, &words);
  if (!check_span (column, (gint64) column + 1, WS_MAX_COLUMNS, error))
    return FALSE;
  rejected = ws_row_mask_deserialize (words);
  ws_sheet_set_filter (sheet, column, condition, rejected);
  return TRUE;
}

static gboolean
apply_clear_filter (WsSheet *sheet, GVariant *arguments, GError **error)
{
  ws_sheet_set_filter (sheet, g_variant_get_int32 (arguments), NULL, NULL);
  return TRUE;
}

static gboolean apply_batch (WsEditTarget *target, GVariant *arguments, GError **error);

/* It has one of the functions, the first if it needs the view; or else it is a shift. */
typedef struct {
  const char *name, *type;
  gboolean (*apply) (WsEditTarget *target, GVariant *arguments, GError **error);
  gboolean (*apply_to_cells) (WsSheet *sheet, GVariant *arguments, GError **error);
  gboolean (*write) (WsSheet *sheet, GVariant *arguments, gboolean spells, GError **error);
  gboolean spells;
  WsDimension dimension;
  int sign; /* of a shift: 1 inserts, and -1 deletes */
} Kind;

static const Kind kinds[] = {
  { "batch", "a(sv)", .apply = apply_batch },
  { "type", "((iiii)s)", .write = apply_set, .spells = TRUE },
  { "copy-down", "(iiii)", .write = apply_fill_down, .spells = TRUE },
  { "continue", "((iiii)(iiii)u)", .write = apply_fill, .spells = TRUE },
  { "set", "((iiii)s)", .write = apply_set },
  { "fill-down", "(iiii)", .write = apply_fill_down },
  { "fill", "((iiii)(iiii)u)", .write = apply_fill },
  { "put-values", "(iay)", .apply_to_cells = apply_put_values },
  { "insert-rows", "(ii)", .dimension = WS_ROWS, .sign = 1 },
  { "delete-rows", "(ii)", .dimension = WS_ROWS, .sign = -1 },
  { "drop-rows", "at", .apply = apply_drop_rows },
  { "insert-columns", "(ii)", .dimension = WS_COLUMNS, .sign = 1 },
  { "delete-columns", "(ii)", .dimension = WS_COLUMNS, .sign = -1 },
  { "reorder-rows", "(iau)", .apply = apply_reorder_rows },
  { "sort-records", "((iiii)a(ii)au)", .apply = ws_edit_sort_records },
  { "drop-records", "((iiii)a(ii)at)", .apply = ws_edit_drop_records },
  { "join-table", "(ib)", .apply_to_cells = ws_edit_join_table },
  { "set-format", "(ia{sv})", .apply_to_cells = apply_set_format },
  { "reset-format", "i", .apply_to_cells = apply_reset_format },
  { "set-filter", "(ivat)", .apply_to_cells = apply_set_filter },
  { "clear-filter", "i", .apply_to_cells = apply_clear_filter },
  { "adopt-format", "(ia{sv})", .apply_to_cells = apply_adopt_format },
  { "set-number-formats", "(iasa(iiu))", .apply_to_cells = ws_edit_set_number_formats },
  { "move-cells", "((iiii)ii)", .apply = apply_move_cells },
  { "set-widths", "(iai)", .apply = ws_edit_set_widths },
  { "set-chart", "(us(ii)iai)", .apply = ws_edit_set_chart },
  { "remove-chart", "u", .apply = ws_edit_remove_chart },
  { "set-slider", "(iiddd)", .apply = ws_edit_set_slider },
  { "remove-slider", "(ii)", .apply = ws_edit_remove_slider },
};

static const Kind *
find_kind (GVariant *command, GVariant **arguments)
{
  const char *name;

  /* GVariant reads damaged data as zeros and empty strings, which would make another edit. */
  if (!g_variant_is_of_type (command, WS_COMMAND_TYPE) || !g_variant_is_normal_form (command))
    return NULL;
  g_variant_get (command, "(&sv)", &name, arguments);
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++) {
    if (g_str_equal (name, kinds[i].name) &&
        g_str_equal (g_variant_get_type_string (*arguments), kinds[i].type))
      return &kinds[i];
  }
  return NULL;
}

static gboolean
apply_command (WsEditTarget *target, GVariant *command, GError **error)
{
  g_autoptr (GVariant) arguments = NULL;
  const Kind *kind = find_kind (command, &arguments);

  if (kind == NULL)
    return ws_edit_refuse_command (error);
  if (kind->sign != 0)
    return apply_shift (target, arguments, kind->dimension, kind->sign, error);
  if (kind->apply != NULL)
    return kind->apply (target, arguments, error);
  target->sheet_changed = TRUE;
  if (kind->write != NULL)
    return kind->write (target->sheet, arguments, kind->spells, error);
  return kind->apply_to_cells (target->sheet, arguments, error);
}

static gboolean
apply_batch (WsEditTarget *target, GVariant *arguments, GError **error)
{
  for (gsize i = 0; i < g_variant_n_children (arguments); i++) {
    g_autoptr (GVariant) part = g_variant_get_child_value (arguments, i);

    if (!apply_command (target, part, error))
      return FALSE;
  }
  return TRUE;
}

static WsWorkbook *
apply (WsWorkbook *workbook, GVariant *command, const WsSheet *last_shared, WsMoveFunc on_move,
       gpointer data, GError **error)
{
  g_autoptr (GVariant) held = g_variant_ref_sink (command);
  WsSheet *sheet = ws_workbook_get_sheet (workbook, WS_MAIN_SHEET);
  WsEditTarget target = { .sheet = ws_sheet_copy (sheet),
                          .view =
                              ws_sheet_view_copy (ws_workbook_get_view (workbook, WS_MAIN_SHEET)),
                          .on_move = on_move,
                          .move_data = data };
  WsWorkbook *edited = NULL;
  gboolean is_done;

  target.sheet->last_shared = last_shared;
  is_done = apply_command (&target, held, error);
  target.sheet->last_shared = NULL;
  if (is_done) {
    ws_sheet_settle_columns (target.sheet, sheet);
    ws_edit_grow_sliders (&target);
    edited = ws_workbook_replace (workbook, WS_MAIN_SHEET,
                                  target.sheet_changed ? target.sheet : sheet, &target.view);
  }
  ws_sheet_unref (target.sheet);
  ws_sheet_view_clear (&target.view);
  return edited;
}

WsWorkbook *
ws_workbook_apply_watched (WsWorkbook *workbook, GVariant *command, WsMoveFunc on_move,
                           gpointer data, GError **error)
{
  return apply (workbook, command, NULL, on_move, data, error);
}

WsWorkbook *
ws_workbook_apply (WsWorkbook *workbook, GVariant *command, GError **error)
{
  return apply (workbook, command, NULL, NULL, NULL, error);
}

gboolean
ws_workbook_type_next (WsWorkbook **latest, const WsWorkbook *first, WsArea area, const char *input,
                       GError **error)
{
  g_autoptr (WsWorkbook) before = g_steal_pointer (latest);

  *latest = apply (before, ws_command_set (area, input),
                   ws_workbook_get_sheet (first, WS_MAIN_SHEET), NULL, NULL, error);
  return *latest != NULL;
}
