/* Which rows have which number format. The spans of a column are a GArray of WsFormatSpan in row
 * order, which is not changed once shared. A whole column's span ends at WS_MAX_ROWS.
 *
 * They are kept apart from the columns, so that formatting an empty one adds none to the file. */

#pragma once

#include "workbook/number-format.h"
#include "workbook/sheet.h"

typedef struct {
  WsRows rows;
  WsNumberFormat number_format;
} WsFormatSpan;

GArray *ws_format_spans_new (void);

/* Adds rows below all the others, to the last span if they continue it. */
void ws_format_spans_append (GArray *spans, WsRows rows, const WsNumberFormat *number_format);

/* The span at `row`, or the general rows between two; from `row` on. `spans` may be NULL. */
WsFormatSpan ws_format_spans_find (const GArray *spans, WsRow row);

/* Appends the formats that `rows` have in `source`, `down` rows lower. */
void ws_format_spans_append_slice (GArray *spans, const GArray *source, WsRows rows, WsRow down);

/* A list by column of spans, or NULL. A copy shares them, and none that it takes is general. */
GPtrArray *ws_number_formats_new (void);
GPtrArray *ws_number_formats_copy (GPtrArray *number_formats);
void ws_number_formats_take (GPtrArray *number_formats, int column, GArray *spans);

/* A sheet's spans, none of which is general; NULL if the column has none. */
GArray *ws_sheet_get_format_spans (const WsSheet *sheet, int column);

/* One past the last column that may have any. */
int ws_sheet_count_formatted_columns (const WsSheet *sheet);
