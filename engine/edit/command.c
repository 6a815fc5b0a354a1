#include "config.h"

#include "edit/command.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "edit/edit.h"
#include "formula/address.h"

static GVariant *
command_new (const char *name, GVariant *arguments)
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
  return command_new ("set", g_variant_new ("(@(iiii)s)", area_serialize (area), input));
}

GVariant *
ws_command_fill_down (WsArea area)
{
  return command_new ("fill-down", area_serialize (area));
}

GVariant *
ws_command_fill (WsArea source, WsArea target, WsFillMode mode)
{
  return command_new ("fill", g_variant_new ("(@(iiii)@(iiii)u)", area_serialize (source),
                                             area_serialize (target), mode));
}

GVariant *
ws_command_insert_rows (WsRows rows)
{
  return command_new ("insert-rows", g_variant_new ("(ii)", rows.first, rows.end));
}

GVariant *
ws_command_delete_rows (WsRows rows)
{
  return command_new ("delete-rows", g_variant_new ("(ii)", rows.first, rows.end));
}

GVariant *
ws_command_insert_columns (int first_column, int end_column)
{
  return command_new ("insert-columns", g_variant_new ("(ii)", first_column, end_column));
}

GVariant *
ws_command_delete_columns (int first_column, int end_column)
{
  return command_new ("delete-columns", g_variant_new ("(ii)", first_column, end_column));
}

GVariant *
ws_command_drop_rows (const WsRowMask *rows)
{
  return command_new ("drop-rows", ws_row_mask_serialize (rows));
}

GVariant *
ws_command_reorder_rows (WsRow first, const guint32 *sources, WsRow n_rows)
{
  gsize size = n_rows * sizeof *sources;
  gpointer copy = g_memdup2 (sources, size);

  /* Trusted, or each of its numbers would be checked for its form. */
  GVariant *order = g_variant_new_from_data (G_VARIANT_TYPE ("au"), copy, size, TRUE, g_free, copy);

  return command_new ("reorder-rows", g_variant_new ("(i@au)", first, order));
}

GVariant *
ws_command_move_cells (WsArea area, int column, WsRow row)
{
  return command_new ("move-cells",
                      g_variant_new ("(@(iiii)ii)", area_serialize (area), column, row));
}

static GVariant *
format_command_new (const char *name, int column, const WsColumnFormat *format)
{
  g_autoptr (GVariant) keys = g_variant_take_ref (ws_column_format_serialize (format));

  return command_new (name, g_variant_new ("(i@a{sv})", column, keys));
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
  return command_new ("reset-format", g_variant_new_int32 (column));
}

GVariant *
ws_command_set_filter (int column, GVariant *condition, const WsRowMask *rejected)
{
  return command_new (
      "set-filter", g_variant_new ("(iv@at)", column, condition, ws_row_mask_serialize (rejected)));
}

GVariant *
ws_command_clear_filter (int column)
{
  return command_new ("clear-filter", g_variant_new_int32 (column));
}

GVariant *
ws_command_batch (GVariant *const *commands, guint n_commands)
{
  return command_new ("batch", g_variant_new_array (WS_COMMAND_TYPE, commands, n_commands));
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
apply_set (WsSheet *sheet, GVariant *arguments, GError **error)
{
  WsArea area;
  const char *input;

  g_variant_get (arguments, "((iiii)&s)", &area.first_column, &area.rows.first, &area.end_column,
                 &area.rows.end, &input);
  return check_area (area, error) && ws_edit_set (sheet, area, input, error);
}

static gboolean
apply_fill_down (WsSheet *sheet, GVariant *arguments, GError **error)
{
  WsArea area;

  g_variant_get (arguments, "(iiii)", &area.first_column, &area.rows.first, &area.end_column,
                 &area.rows.end);
  return check_area (area, error) && ws_edit_fill_down (sheet, area, error);
}

static gboolean
apply_fill (WsSheet *sheet, GVariant *arguments, GError **error)
{
  WsArea source, target;
  guint32 mode;

  g_variant_get (arguments, "((iiii)(iiii)u)", &source.first_column, &source.rows.first,
                 &source.end_column, &source.rows.end, &target.first_column, &target.rows.first,
                 &target.end_column, &target.rows.end, &mode);
  if (mode > WS_FILL_COUNT)
    return ws_edit_refuse_command (error);
  return check_area (source, error) && check_area (target, error) &&
         ws_edit_fill (sheet, source, target, mode, error);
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
read_shift (GVariant *arguments, WsMovementKind kind, int sign, WsMovement *movement,
            GError **error)
{
  int first, end;

  g_variant_get (arguments, "(ii)", &first, &end);
  if (!check_span (first, end, kind == WS_SHIFT_ROWS ? WS_MAX_ROWS : WS_MAX_COLUMNS, error))
    return FALSE;
  *movement = (WsMovement){ kind, .at = first, .distance = sign * (end - first) };
  return TRUE;
}

static gboolean
read_insert_rows (GVariant *arguments, WsMovement *movement, GError **error)
{
  return read_shift (arguments, WS_SHIFT_ROWS, 1, movement, error);
}

static gboolean
read_delete_rows (GVariant *arguments, WsMovement *movement, GError **error)
{
  return read_shift (arguments, WS_SHIFT_ROWS, -1, movement, error);
}

static gboolean
read_insert_columns (GVariant *arguments, WsMovement *movement, GError **error)
{
  return read_shift (arguments, WS_SHIFT_COLUMNS, 1, movement, error);
}

static gboolean
read_delete_columns (GVariant *arguments, WsMovement *movement, GError **error)
{
  return read_shift (arguments, WS_SHIFT_COLUMNS, -1, movement, error);
}

static gboolean
read_drop_rows (GVariant *arguments, WsMovement *movement, GError **error)
{
  *movement = (WsMovement){ WS_DROP_ROWS, .dropped = ws_row_mask_deserialize (arguments) };
  return TRUE;
}

static gboolean
read_reorder_rows (GVariant *arguments, WsMovement *movement, GError **error)
{
  *movement = (WsMovement){ .kind = WS_REORDER_ROWS };
  g_variant_get (arguments, "(i@au)", &movement->at, &movement->order);
  return TRUE;
}

static gboolean
read_move_cells (GVariant *arguments, WsMovement *movement, GError **error)
{
  WsArea source, target;

  g_variant_get (arguments, "((iiii)ii)", &source.first_column, &source.rows.first,
                 &source.end_column, &source.rows.end, &target.first_column, &target.rows.first);
  if (!check_area (source, error) ||
      !check_span (target.first_column, target.first_column, WS_MAX_COLUMNS, error) ||
      !check_span (target.rows.first, target.rows.first, WS_MAX_ROWS, error))
    return FALSE;
  target.end_column = target.first_column + (source.end_column - source.first_column);
  target.rows.end = target.rows.first + ws_rows_count (source.rows);
  *movement = (WsMovement){ WS_MOVE_CELLS, .source = source, .target = target };
  return check_area (target, error);
}

static gboolean
read_order (const WsSheet *sheet, WsRow first, GVariant *order, WsTransform *transform,
            GError **error)
{
  gsize n_rows;
  const guint32 *sources = g_variant_get_fixed_array (order, &n_rows, sizeof *sources);

  if (first < 0 || first + n_rows > (gsize) sheet->n_rows) {
    g_set_error_literal (error, WS_ERROR, WS_FAILED_SYNTAX,
                         _ ("The rows to sort are not all in the sheet"));
    return FALSE;
  }
  return ws_transform_init_reorder (transform, (WsRows){ first, first + (WsRow) n_rows }, sources,
                                    error);
}

static gboolean
apply_movement (WsSheet *sheet, const WsMovement *movement, GError **error)
{
  g_auto (WsTransform) transform = { 0 };

  switch (movement->kind) {
  case WS_SHIFT_ROWS:
  case WS_SHIFT_COLUMNS:
    transform = ws_transform_shift (movement->kind == WS_SHIFT_ROWS ? WS_ROWS : WS_COLUMNS,
                                    movement->at, movement->distance);
    break;
  case WS_DROP_ROWS:
    transform = ws_transform_drop (ws_row_mask_ref (movement->dropped));
    break;
  case WS_REORDER_ROWS:
    if (!read_order (sheet, movement->at, movement->order, &transform, error))
      return FALSE;
    break;
  case WS_MOVE_CELLS:
    transform = ws_transform_move (movement->source,
                                   movement->target.first_column - movement->source.first_column,
                                   movement->target.rows.first - movement->source.rows.first);
    break;
  }
  return ws_edit_transform (sheet, &transform, error);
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

static gboolean apply_batch (WsSheet *sheet, GVariant *arguments, GError **error);

/* A command that moves cells has `read`, so that sliders and charts can follow; any other has
 * `apply`. */
typedef struct {
  const char *name, *type;
  gboolean (*apply) (WsSheet *sheet, GVariant *arguments, GError **error);
  gboolean (*read) (GVariant *arguments, WsMovement *movement, GError **error);
} Kind;

static const Kind kinds[] = {
  { "batch", "a(sv)", .apply = apply_batch },
  { "set", "((iiii)s)", .apply = apply_set },
  { "fill-down", "(iiii)", .apply = apply_fill_down },
  { "fill", "((iiii)(iiii)u)", .apply = apply_fill },
  { "put-values", "(iay)", .apply = apply_put_values },
  { "insert-rows", "(ii)", .read = read_insert_rows },
  { "delete-rows", "(ii)", .read = read_delete_rows },
  { "drop-rows", "at", .read = read_drop_rows },
  { "insert-columns", "(ii)", .read = read_insert_columns },
  { "delete-columns", "(ii)", .read = read_delete_columns },
  { "reorder-rows", "(iau)", .read = read_reorder_rows },
  { "set-format", "(ia{sv})", .apply = apply_set_format },
  { "reset-format", "i", .apply = apply_reset_format },
  { "set-filter", "(ivat)", .apply = apply_set_filter },
  { "clear-filter", "i", .apply = apply_clear_filter },
  { "adopt-format", "(ia{sv})", .apply = apply_adopt_format },
  { "set-number-formats", "(iasa(iiu))", .apply = ws_edit_set_number_formats },
  { "move-cells", "((iiii)ii)", .read = read_move_cells },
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

static void
movement_clear (gpointer data)
{
  WsMovement *movement = data;

  ws_row_mask_unref (movement->dropped);
  g_clear_pointer (&movement->order, g_variant_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WsMovement, movement_clear)

static void
add_movements (GVariant *command, GArray *movements)
{
  g_autoptr (GVariant) arguments = NULL;
  const Kind *kind = find_kind (command, &arguments);
  WsMovement movement;

  if (kind == NULL)
    return;
  if (kind->read != NULL && kind->read (arguments, &movement, NULL))
    g_array_append_val (movements, movement);
  for (gsize i = 0; kind->apply == apply_batch && i < g_variant_n_children (arguments); i++) {
    g_autoptr (GVariant) part = g_variant_get_child_value (arguments, i);

    add_movements (part, movements);
  }
}

GArray *
ws_command_list_movements (GVariant *command)
{
  GArray *movements = g_array_new (FALSE, FALSE, sizeof (WsMovement));

  g_array_set_clear_func (movements, movement_clear);
  add_movements (command, movements);
  return movements;
}

static gboolean
apply_command (WsSheet *sheet, GVariant *command, GError **error)
{
  g_autoptr (GVariant) arguments = NULL;
  const Kind *kind = find_kind (command, &arguments);
  g_auto (WsMovement) movement = { 0 };

  if (kind == NULL)
    return ws_edit_refuse_command (error);
  if (kind->apply != NULL)
    return kind->apply (sheet, arguments, error);
  return kind->read (arguments, &movement, error) && apply_movement (sheet, &movement, error);
}

static gboolean
apply_batch (WsSheet *sheet, GVariant *arguments, GError **error)
{
  for (gsize i = 0; i < g_variant_n_children (arguments); i++) {
    g_autoptr (GVariant) part = g_variant_get_child_value (arguments, i);

    if (!apply_command (sheet, part, error))
      return FALSE;
  }
  return TRUE;
}

WsWorkbook *
ws_workbook_apply (WsWorkbook *workbook, GVariant *command, GError **error)
{
  g_autoptr (GVariant) held = g_variant_ref_sink (command);
  g_autoptr (WsSheet) edited = ws_sheet_copy (ws_workbook_get_sheet (workbook, WS_MAIN_SHEET));

  return apply_command (edited, held, error) ? ws_workbook_replace (workbook, WS_MAIN_SHEET, edited)
                                             : NULL;
}
