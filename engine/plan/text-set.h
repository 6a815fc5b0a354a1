/* Some of a calculation's texts, such as those that have reached a device. Kernels read what a text
 * means from a table by its ws_text_index(), and only these need an entry there. */

#pragma once

#include "store/column.h"
#include "text/texts.h"

/* Zeroed, it is empty. */
typedef struct {
  guint64 *words; /* a bit for each index */
  gsize n_words;
  guint64 version; /* it rises when a text is added */
} WsTextSet;

void ws_text_set_clear (WsTextSet *set);

/* These add the texts among any values, on all cores. */
void ws_text_set_add (WsTextSet *set, WsTexts *texts, const WsValue *values, gsize count);
void ws_text_set_add_rows (WsTextSet *set, WsTexts *texts, const WsColumn *column, WsRows rows);

/* Keeps only those that are among the sheet's strings in `texts`; for when that replaces others. */
void ws_text_set_keep_inputs (WsTextSet *set, WsTexts *texts);

/* An array of WsValue, in the order of their indexes. */
GArray *ws_text_set_list (const WsTextSet *set, WsTexts *texts);
