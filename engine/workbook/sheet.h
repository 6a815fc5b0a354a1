/* One state of a sheet: its inputs and formulas, but no results. Once built it never changes, so
 * any thread may hold it as a snapshot. An edit makes a new one that shares all it can. */

#pragma once

#include "formula/runs.h"
#include "store/column.h"
#include "store/row-mask.h"
#include "text/field.h"

typedef struct WsSheet WsSheet;

typedef struct {
  WsColumn *inputs; /* blank under formulas */
  GArray *runs;
  WsColumnFormat format;
  gboolean format_chosen; /* by ws_command_set_format(): its style holds for the runs too */
  int origin;             /* its column in the file, or -1; deleted columns are simply gone */

  /* Rows whose field in the file no longer stands: it was set, or it is a formula whose references
   * now read differently. A field that only moved is not among them, nor an inserted blank. */
  WsRowSet edited;
} WsSheetColumn;

/* An empty sheet. Its new columns take `format`. */
WsSheet *ws_sheet_new (WsStrings *strings, const WsColumnFormat *format);

/* For a reader, before the sheet is shared: how many records the file has, which of them names
 * the columns, and its next column. The sheet takes `inputs` and `runs`. */
void ws_sheet_set_file_rows (WsSheet *sheet, WsRow n_rows);
void ws_sheet_set_header_row (WsSheet *sheet, WsRow row);
void ws_sheet_append_file_column (WsSheet *sheet, WsColumn *inputs, GArray *runs,
                                  const WsColumnFormat *format);

WsSheet *ws_sheet_ref (WsSheet *sheet);
void ws_sheet_unref (WsSheet *sheet);

/* The file's size, as edits have changed it. */
int ws_sheet_get_n_columns (const WsSheet *sheet);
WsRow ws_sheet_get_n_rows (const WsSheet *sheet);

/* Past the last column, an empty one. */
const WsSheetColumn *ws_sheet_get_column (const WsSheet *sheet, int column);
WsStrings *ws_sheet_get_strings (const WsSheet *sheet);

/* One past the last row with an input or a formula. */
WsRow ws_sheet_column_get_used_rows (const WsSheetColumn *column);
WsRow ws_sheet_get_used_rows (const WsSheet *sheet);

gboolean ws_sheet_has_formulas (const WsSheet *sheet);

/* The rows that filters hide; NULL if none. workbook/filter.h tells more about them. */
WsRowMask *ws_sheet_get_hidden (const WsSheet *sheet);
gboolean ws_sheet_is_filtered (const WsSheet *sheet, int column);

/* Whether no edit but of filters and number formats lies between the two. */
gboolean ws_sheet_has_same_cells (const WsSheet *a, const WsSheet *b);

/* The record of the file that this row came from, or -1. After sorting, inserting and deleting,
 * records come in any order, the last one too, and some not at all. */
WsRow ws_sheet_get_row_origin (const WsSheet *sheet, WsRow row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsSheet, ws_sheet_unref)
