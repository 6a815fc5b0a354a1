/* What commands do. Each function changes a sheet from ws_sheet_copy(), which is thrown away if it
 * fails. Areas lie on the sheet. Private to edit/. */

#pragma once

#include "edit/command.h"
#include "workbook/sheet-private.h"

gboolean ws_edit_set (WsSheet *sheet, WsArea area, const char *input, GError **error);
gboolean ws_edit_fill (WsSheet *sheet, WsArea source, WsArea target, WsFillMode mode,
                       GError **error);
gboolean ws_edit_fill_down (WsSheet *sheet, WsArea area, GError **error);
void ws_edit_set_format (WsSheet *sheet, int column, const WsColumnFormat *format);

/* `steps` are those of edit/put-steps.h, unchecked. */
gboolean ws_edit_put (WsSheet *sheet, int column, const char *steps, gsize size, GError **error);

/* These insert `distance` rows or columns, or delete as many if it is negative. */
gboolean ws_edit_shift_rows (WsSheet *sheet, WsRow at, WsRow distance, GError **error);
gboolean ws_edit_shift_columns (WsSheet *sheet, int at, int distance, GError **error);
gboolean ws_edit_drop_rows (WsSheet *sheet, const WsRowMask *dropped, GError **error);

gboolean ws_edit_reorder_rows (WsSheet *sheet, WsRows rows, const guint32 *sources, GError **error);

/* A NULL condition removes the column's filter. */
void ws_edit_set_filter (WsSheet *sheet, int column, GVariant *condition, WsRowMask *rejected);

/* For edits that move cells, so that filters follow. A row's place is where it goes, at most
 * `farthest` rows down, or -1 if it is deleted. */
typedef WsRow (*WsPlaceFunc) (gconstpointer data, WsRow row);
void ws_edit_move_filtered_rows (WsSheet *sheet, WsRow farthest, WsPlaceFunc get_place,
                                 gconstpointer data);
void ws_edit_splice_filters (WsSheet *sheet, int at, int n_removed, int n_added);

/* Gives a column the style of the date or time that was typed into `rows`, unless it has other
 * numbers or a chosen format. */
void ws_edit_adopt_style (WsSheet *sheet, int column, WsRows rows, WsNumberStyle style);

/* Whether the column has text that could be read as a value, outside the visible rows of `ignored`.
 */
gboolean ws_sheet_has_codes (const WsSheet *sheet, int column, WsRows ignored);

void ws_edit_adopt_format (WsSheet *sheet, int column, const WsColumnFormat *format);

/* The areas are of one size. */
gboolean ws_edit_move (WsSheet *sheet, WsArea source, WsArea target, GError **error);

/* It checks the arguments of the command itself. */
gboolean ws_edit_set_number_formats (WsSheet *sheet, GVariant *arguments, GError **error);

/* These make number formats follow their cells. `move` tells where the border above a row goes. */
typedef WsRow (*WsBorderFunc) (WsRow row, gconstpointer data);
void ws_edit_map_number_formats (WsSheet *sheet, WsBorderFunc move, gconstpointer data);
void ws_edit_splice_number_formats (WsSheet *sheet, int at, int distance);
gboolean ws_edit_reorder_number_formats (WsSheet *sheet, WsRows rows, const guint32 *sources,
                                         GError **error);

/* Both return FALSE. */
gboolean ws_edit_refuse_command (GError **error);
gboolean ws_edit_refuse_size (GError **error);
