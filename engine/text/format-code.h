/* Excel's number format codes, such as "#,##0.00;(#,##0.00)" or "d mmm yyyy", in English. */

#pragma once

#include "store/strings.h"

typedef struct WsNumberFormat WsNumberFormat;

/* NULL if `code` is no format. */
WsNumberFormat *ws_number_format_new (WsText code);
void ws_number_format_free (WsNumberFormat *format);

/* Fails, and appends nothing, if the format shows a date or time and `number` is none. */
gboolean ws_number_format_append (const WsNumberFormat *format, double number, GString *out);

/* Fails likewise if that would take more than `max_bytes`. */
gboolean ws_number_format_append_text (const WsNumberFormat *format, WsText text, gsize max_bytes,
                                       GString *out);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsNumberFormat, ws_number_format_free)
