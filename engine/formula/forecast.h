/* The text that a formula will have in the next row of its run. Counting its row numbers up in
 * place costs far less than reading those of each field. Private to formula/. */

#pragma once

#include "formula/formula.h"

/* Zeroed, it foresees nothing. */
typedef struct {
  WsRows rows; /* `text` is for the first; at the end, some number would be longer */
  GString *text;
  GArray *last_digits; /* of guint: where in the text each relative row ends */
} WsForecast;

/* Foresees the rows below `row`, in which the formula's references are on the sheet. */
void ws_forecast_start (WsForecast *self, const WsFormula *formula, WsRow row);
void ws_forecast_clear (WsForecast *self);

/* Whether `text` is foreseen for `row`, as ws_formula_matches() would find; if so, it moves on. */
gboolean ws_forecast_take (WsForecast *self, WsRow row, const char *text, gsize length);
