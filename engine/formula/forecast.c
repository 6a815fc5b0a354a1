/* The text is printed once, with the place of each relative row's last digit noted. */

#include "formula/forecast.h"

#include "base/append.h"
#include "formula/address.h"
#include "formula/formula-private.h"

/* How many rows from `row` on are on the sheet, and have numbers as long as its own. */
static WsRow
count_rows_alike (WsRow row)
{
  WsRow longer = 10;

  while (longer <= row + 1)
    longer *= 10;
  return MIN (longer - 1, WS_MAX_ROWS) - row;
}

static void
move_on (WsForecast *self)
{
  char *text = self->text->str;
  const guint *last_digits = (const guint *) self->last_digits->data;

  if (++self->rows.first == self->rows.end)
    return;
  for (guint i = 0, n = self->last_digits->len; i < n; i++) {
    char *digit = text + last_digits[i];

    for (; *digit == '9'; digit--)
      *digit = '0';
    ++*digit;
  }
}

void
ws_forecast_start (WsForecast *self, const WsFormula *formula, WsRow row)
{
  gsize done = 0;

  if (self->text == NULL) {
    self->text = g_string_new (NULL);
    self->last_digits = g_array_new (FALSE, FALSE, sizeof (guint));
  }
  g_string_truncate (self->text, 0);
  g_array_set_size (self->last_digits, 0);
  self->rows = (WsRows){ row, WS_MAX_ROWS };
  for (guint i = 0; i < 2 * formula->n_references; i++) {
    WsBytes digits = formula->spellings[i / 2].rows[i % 2];
    WsRow target = row + formula->references[i / 2].rows[i % 2].index;

    if (digits.end == 0)
      continue;
    ws_append (self->text, formula->text + done, digits.start - done);
    ws_row_print (target, self->text);
    g_array_append_vals (self->last_digits, &(guint){ self->text->len - 1 }, 1);
    self->rows.end = MIN (self->rows.end, row + count_rows_alike (target));
    done = digits.end;
  }
  ws_append (self->text, formula->text + done, formula->length - done);
  move_on (self);
}

void
ws_forecast_clear (WsForecast *self)
{
  if (self->text != NULL) {
    g_string_free (self->text, TRUE);
    g_array_unref (self->last_digits);
  }
}

gboolean
ws_forecast_take (WsForecast *self, WsRow row, const char *text, gsize length)
{
  if (row != self->rows.first || row >= self->rows.end || length != self->text->len ||
      memcmp (text, self->text->str, length) != 0)
    return FALSE;
  move_on (self);
  return TRUE;
}
