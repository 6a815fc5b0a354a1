/* Which values the data tools take for the same: numbers with the same 15 digits, text that is
 * equal but for case and composition, and empty text and a blank. Any thread may ask. */

#pragma once

#include "text/texts.h"

guint32 ws_identity_hash (WsTexts *texts, WsValue value);

/* Zero for the same. Numbers are in their order; text is in one that only serves searching. */
int ws_identity_compare (WsTexts *texts, WsValue a, WsValue b);

/* Appends the text in the form that is equal for all its spellings. */
void ws_identity_fold (WsTexts *texts, WsValue text, GString *out);
