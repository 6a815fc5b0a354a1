/* Looks ahead in the steps for their texts, and interns those on all cores. */

#include "edit/put-reader.h"

#include "base/bytes.h"
#include "base/workers.h"

#define MOST_TEXTS 65536
#define TASK_TEXTS 2048

typedef struct {
  WsPutTexts *ahead;
  WsStrings *strings;
} Interning;

gboolean
ws_put_take_string (WsCursor *steps, WsText *text)
{
  guint64 length;

  if (!ws_put_take_operand (steps, G_MAXUINT32, &length) ||
      length > (gsize) (steps->end - steps->at))
    return FALSE;
  *text = (WsText){ steps->at, length };
  steps->at += length;
  return TRUE;
}

gboolean
ws_put_string_is_valid (WsText text)
{
  const char *end = text.bytes + text.length, *valid_end;

  if (ws_bytes_are_ascii (text.bytes, text.length))
    return TRUE;
  for (const char *at = text.bytes; !g_utf8_validate_len (at, end - at, &valid_end);
       at = valid_end + 1) {
    if (*valid_end != '\0')
      return FALSE;
  }
  return TRUE;
}

void
ws_put_texts_clear (WsPutTexts *self)
{
  g_free (self->texts);
  g_free (self->values);
}

/* Moves on to the next string of a WS_PUT_TEXT. It fails at the end, and at a formula. */
static gboolean
seek_text (WsCursor *steps)
{
  guint64 operand;

  while (!ws_cursor_is_done (steps)) {
    switch (*steps->at++) {
    case WS_PUT_TEXT:
      return TRUE;
    case WS_PUT_FORMULA:
    case WS_PUT_FOREIGN:
      return FALSE;
    case WS_PUT_NUMBER:
      steps->at += MIN (sizeof (WsValue), (gsize) (steps->end - steps->at));
      break;
    case WS_PUT_SKIP:
    case WS_PUT_REPEAT:
    case WS_PUT_ERROR:
    case WS_PUT_WHOLE:
    case WS_PUT_KNOWN_TEXT:
    case WS_PUT_KNOWN_FORMULA:
      ws_put_take_operand (steps, G_MAXUINT64, &operand);
      break;
    default:
      break;
    }
  }
  return FALSE;
}

/* One that is not valid loses its bytes. */
static void
intern_texts (gpointer data, guint task, guint worker)
{
  const Interning *job = data;
  guint first = task * TASK_TEXTS, count = MIN (job->ahead->count - first, TASK_TEXTS);
  WsText *texts = job->ahead->texts + first;

  for (guint i = 0; i < count; i++) {
    if (!ws_put_string_is_valid (texts[i]))
      texts[i].bytes = NULL;
  }
  ws_strings_intern_many (job->strings, texts, count, job->ahead->values + first);
}

static void
look_ahead (WsPutTexts *self, WsCursor steps, WsStrings *strings)
{
  /* Each takes a byte at least, and later calls have fewer left. */
  gsize room = MIN (steps.end - steps.at + 1, MOST_TEXTS);

  if (self->texts == NULL) {
    self->texts = g_new (WsText, room);
    self->values = g_new (WsValue, room);
  }
  self->n_taken = self->count = 0;
  while (ws_put_take_string (&steps, &self->texts[self->count]) && ++self->count < room &&
         seek_text (&steps))
    continue;
  ws_workers_run ((self->count + TASK_TEXTS - 1) / TASK_TEXTS, intern_texts,
                  &(Interning){ self, strings });
}

gboolean
ws_put_texts_take (WsPutTexts *self, WsCursor *steps, WsStrings *strings, WsValue *value)
{
  WsText text;

  if (self->n_taken == self->count)
    look_ahead (self, *steps, strings);
  if (self->count == 0 || !ws_put_take_string (steps, &text) ||
      text.bytes != self->texts[self->n_taken].bytes)
    return FALSE;
  *value = self->values[self->n_taken++];
  return TRUE;
}
