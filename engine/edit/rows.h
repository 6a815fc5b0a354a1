/* Deleting selected rows from a sheet that may be filtered. */

#pragma once

#include "workbook/sheet.h"

/* The command that deletes those of `rows` that the filter does not hide. */
GVariant *ws_rows_make_deletion (const WsSheet *sheet, WsRows rows);
