/* Texts that count: "Item 7", "007", "Mon", "March", "Q3". Private to edit/. */

#pragma once

#include "store/strings.h"

/* Such a text without its number. It points into the text. */
typedef struct {
  WsText before, after;
  int n_digits;             /* with leading zeros, or 0 */
  const char *const *names; /* if it is one of a round of names */
  int n_names;
  gboolean capitals, lower_case;
} WsSeriesLabel;

/* Fails if `text` does not count. */
gboolean ws_series_label_scan (WsText text, WsSeriesLabel *label, double *number);

/* Whether the two differ in no more than their number and how it is written. */
gboolean ws_series_label_matches (const WsSeriesLabel *a, const WsSeriesLabel *b);

/* Replaces the contents of `out`. Names go round, and a number loses its sign. */
void ws_series_label_print (const WsSeriesLabel *label, double number, GString *out);
