/* Reads the operands and texts of the steps of put-steps.h, which may be damaged. Private to edit/.
 */

#pragma once

#include "base/cursor.h"
#include "edit/put-steps.h"
#include "store/strings.h"

static inline gboolean
ws_put_take_operand (WsCursor *steps, guint64 limit, guint64 *operand)
{
  *operand = 0;
  for (guint shift = 0; shift < 63 && !ws_cursor_is_done (steps); shift += 7) {
    guchar byte = *steps->at++;

    *operand |= (guint64) (byte & 0x7F) << shift;
    if (byte < 0x80)
      return *operand < limit;
  }
  return FALSE;
}

gboolean ws_put_take_string (WsCursor *steps, WsText *text);

/* Whether it is UTF-8, in which a NUL may stand. */
gboolean ws_put_string_is_valid (WsText text);

/* The texts of the steps to come, which are interned many at a time. Start it zeroed. */
typedef struct {
  WsText *texts;
  WsValue *values;
  guint n_taken, count;
} WsPutTexts;

void ws_put_texts_clear (WsPutTexts *self);

/* Takes the string of a WS_PUT_TEXT. Call ws_strings_check() after the last. */
gboolean ws_put_texts_take (WsPutTexts *self, WsCursor *steps, WsStrings *strings, WsValue *value);
