/* For the code that edits: a copy of a sheet may be changed until it is shared. */

#pragma once

#include "workbook/sheet-spelling.h"

struct WsSheet {
  WsStrings *strings;
  GPtrArray *columns;   /* of WsSheetColumn, each a reference-counted box that sheets share */
  WsSheetColumn *empty; /* what lies past the last column */
  WsRow n_rows, n_file_rows;
  WsRow header_row;          /* the file's, as edits have moved it; or -1 */
  WsColumn *row_origins;     /* integers, and blank for a new row; NULL until rows move */
  GArray *filters;           /* of WsFilter, shared and so only ever replaced; or NULL */
  WsRowMask *hidden;         /* all that they reject */
  GPtrArray *number_formats; /* see format-spans.h */
  gpointer file;             /* or NULL */
  const WsFileAccess *file_access;

  /* During an edit of a series: the last sheet that others may hold. Else NULL. */
  const WsSheet *last_shared;
};

/* An empty sheet. Its new columns take `format`. */
WsSheet *ws_sheet_new (WsStrings *strings, const WsColumnFormat *format);

/* For a reader, before the sheet is shared: how many records the file has, its next column, and
 * at last which record names the columns, which settles its tables. It takes `inputs` and `runs`.
 */
void ws_sheet_set_file_rows (WsSheet *sheet, WsRow n_rows);
void ws_sheet_set_header_row (WsSheet *sheet, WsRow row);
void ws_sheet_append_file_column (WsSheet *sheet, WsColumn *inputs, GArray *runs,
                                  const WsColumnFormat *format);

WsSheet *ws_sheet_copy (const WsSheet *sheet);

/* A column that no other sheet holds; the sheet grows to have it. Its inputs, spellings and runs
 * are still shared: unshare the first two, and replace the last. */
WsSheetColumn *ws_sheet_edit_column (WsSheet *sheet, int column);

/* Replaces `n_removed` columns by `n_added` empty ones. */
void ws_sheet_splice_columns (WsSheet *sheet, int at, int n_removed, int n_added);

/* Makes sure of `row_origins`, before rows move. */
gboolean ws_sheet_track_row_origins (WsSheet *sheet, GError **error);

/* Takes `runs`. */
void ws_sheet_column_take_runs (WsSheetColumn *column, GArray *runs);

/* A NULL condition removes the column's filter. */
void ws_sheet_set_filter (WsSheet *sheet, int column, GVariant *condition, WsRowMask *rejected);
