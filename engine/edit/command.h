/* Edits. A command works on the main sheet. It is a GVariant, so it can be stored and replayed; the
 * constructors return it floating.
 *
 * Its type is (sv): a name, and the arguments given below. Recovery files hold commands, so a name
 * keeps its arguments and its meaning for good. An area is (iiii): its first column and first row,
 * counted from 0, then the column and the row after its last. */

#pragma once

#include "workbook/workbook.h"

typedef struct WsFormula WsFormula;

#define WS_COMMAND_TYPE G_VARIANT_TYPE ("(sv)")

/* Typing and the fills leave hidden rows alone. Between those, or from a block of different
 * formulas, each cell may become a run: an edit that adds more runs than this is refused. */
#define WS_MAX_FILL_RUNS 50000

/* These three keep spellings, and with them the kind of each number. Recovery data may also hold
 * "set", "fill-down" and "fill", which take the same arguments and write bare values. */

/* "type", (area s). As if `input`, which is UTF-8, were typed in the first cell of `area` and
 * filled over the rest. Empty input clears. Input that starts with "=" must be a formula. An area
 * of one row is set even if it is hidden. */
GVariant *ws_command_set (WsArea area, const char *input);

/* "copy-down", area. Copies the first visible row of `area` to the others. */
GVariant *ws_command_fill_down (WsArea area);

/* The numbers are stored. */
typedef enum {
  WS_FILL_COPY = 0,
  WS_FILL_SERIES = 1, /* numbers, dates and labels count on, but a lone number repeats */
  WS_FILL_COUNT = 2,  /* that counts too */
} WsFillMode;

/* "continue", (area area u). Continues `source` over `target`, which lies along one whole side. */
GVariant *ws_command_fill (WsArea source, WsArea target, WsFillMode mode);

/* "insert-rows", "delete-rows", "insert-columns" and "delete-columns", (ii): the first, and the one
 * after the last. References follow their cells, and become #REF! when all of those are gone. */
GVariant *ws_command_insert_rows (WsRows rows);
GVariant *ws_command_delete_rows (WsRows rows);
GVariant *ws_command_insert_columns (int first_column, int end_column);
GVariant *ws_command_delete_columns (int first_column, int end_column);

/* "drop-rows", at: the words of a mask. Deletes those rows, however scattered, and keeps runs
 * whole: where following their cells would break one up, its references keep their offsets. */
GVariant *ws_command_drop_rows (const WsRowMask *rows);

/* "reorder-rows", (iau). Row first + i becomes what row first + sources[i] was; all are rows that
 * the sheet has. Relative references keep their offsets, and absolute ones follow their cell. */
GVariant *ws_command_reorder_rows (WsRow first, const guint32 *sources, WsRow n_rows);

/* "sort-records", (area a(ii) au), and "drop-records", (area a(ii) at). As the last two, but only
 * the columns of `records` move, and `rows` are among its rows. The list is of the columns and rows
 * that anchor `spills`, from ws_results_get_spills(), of several rows. docs/formulas.md tells what
 * formulas do. */
GVariant *ws_command_sort_records (WsArea records, const GPtrArray *spills, const guint32 *sources);
GVariant *ws_command_drop_records (WsArea records, const GPtrArray *spills, const WsRowMask *rows);

/* "join-table", (ib). Says whether the cells that start at `column`, as WsTable.unclear does, are
 * more of the table to their left. */
GVariant *ws_command_join_table (int column, gboolean joins);

/* "set-format", (ia{sv}). No value changes: with another decimal mark or date order, the column's
 * numbers count as edited, to be saved in the new way. A column of the file keeps its type and its
 * way with long integers, which only reading the file again can change. */
GVariant *ws_command_set_format (int column, const WsColumnFormat *format);

/* "reset-format", i. Withdraws that choice, so that the column is as a new one would be. */
GVariant *ws_command_reset_format (int column);

/* "set-filter", (ivat). The column's filter becomes that condition, of workbook/condition.h, and
 * hides the rows of that mask; "clear-filter", i, removes it. */
GVariant *ws_command_set_filter (int column, GVariant *condition, const WsRowMask *rejected);
GVariant *ws_command_clear_filter (int column);

/* "adopt-format", (ia{sv}). For what was pasted: a column with no chosen format takes the style of
 * `format`, its way with dates, and its type. One from the file only ever stops being of codes,
 * once it has none. */
GVariant *ws_command_adopt_format (int column, const WsColumnFormat *format);

/* "move-cells", (area ii): where its first cell goes. References follow the cells, and those to
 * the cells that they replace become #REF!. Formats stay. */
GVariant *ws_command_move_cells (WsArea area, int column, WsRow row);

/* "set-widths", (iai): a column, and the widths from there on, as workbook/view.h has them. */
GVariant *ws_command_set_widths (int first_column, const int *widths, int n_widths);

/* "set-chart", (us(ii)iai): its id, the name of its kind, its rows, its X column and its columns.
 * It replaces any chart of that id; "remove-chart", u, removes that. */
GVariant *ws_command_set_chart (const WsChartSpec *chart);
GVariant *ws_command_remove_chart (guint32 id);

/* "set-slider", (iiddd): a column and row, whatever that cell holds, and the low end, high end and
 * step of its slider. "remove-slider", (ii), removes that. */
GVariant *ws_command_set_slider (WsPlace cell, WsSliderRange range);
GVariant *ws_command_remove_slider (WsPlace cell);

/* "batch", a(sv). The commands in order, as one step; if one fails, none has any effect. It
 * consumes floating ones. */
GVariant *ws_command_batch (GVariant *const *commands, guint n_commands);

/* The workbook after `command`, which is consumed if floating. NULL on failure: bad input, a limit,
 * or a command that is not one. */
WsWorkbook *ws_workbook_apply (WsWorkbook *workbook, GVariant *command, GError **error);

/* One of a series of ws_command_set(), in a time that does not grow with the formulas before it.
 * `*latest` starts as a reference to `first`, and is replaced; by NULL on failure. Nobody else may
 * hold those in between, as their runs are changed in place. */
gboolean ws_workbook_type_next (WsWorkbook **latest, const WsWorkbook *first, WsArea area,
                                const char *input, GError **error);

/* For an editor: whether `input` is a value or a sound formula. If not, the message gives only the
 * cause, and `error_offset` the place in characters from the start. */
gboolean ws_input_check (const char *input, guint *error_offset, GError **error);

/* Like ws_formula_parse(), but it also checks calls, and puts known words in capitals. */
WsFormula *ws_input_parse (const char *input, int column, WsRow row, guint *error_offset,
                           GError **error);
