/* Cuts a text at its delimiters, first into rows and then each row into columns. */

#include "functions/arrays/split.h"

#include <string.h>

#include "functions/array.h"
#include "text/number-text.h"

typedef struct {
  WsCall *call;
  GArray *delimiters[2]; /* WsText: between columns, and between rows */
  gboolean skips_empty, ignores_case;
  GArray *pieces;  /* WsValue */
  GArray *lengths; /* guint: how many pieces each row has */
} Splitter;

/* An error, or blank. */
static WsValue
list_delimiters (WsCall *call, guint argument, GArray *delimiters)
{
  const WsArgument *list = &call->arguments[argument];

  for (gint64 i = 0; ws_call_has (call, argument) && i < ws_argument_size (list); i++) {
    WsValue cell = ws_argument_nth (call, list, i);
    char digits[WS_NUMBER_TEXT_SIZE];
    WsText text = ws_call_spell (call, cell, digits);

    if (text.length == 0)
      return ws_error_or (cell, WS_ERROR_VALUE);
    text = ws_texts_get (call->cells->texts, ws_call_return_text (call, text.bytes, text.length));
    g_array_append_val (delimiters, text);
  }
  return WS_BLANK;
}

/* How many bytes at the start of `text` spell the delimiter; 0 if they do not. */
static gsize
match_delimiter (const Splitter *splitter, WsText text, WsText delimiter)
{
  const char *at = text.bytes, *wanted = delimiter.bytes;

  if (!splitter->ignores_case)
    return text.length >= delimiter.length && memcmp (at, wanted, delimiter.length) == 0
               ? delimiter.length
               : 0;
  for (; wanted < delimiter.bytes + delimiter.length; wanted = g_utf8_next_char (wanted)) {
    if (at >= text.bytes + text.length ||
        g_unichar_tolower (g_utf8_get_char (at)) != g_unichar_tolower (g_utf8_get_char (wanted)))
      return 0;
    at = g_utf8_next_char (at);
  }
  return at - text.bytes;
}

/* Cuts the next piece off `rest`, whose bytes become NULL after the last. */
static WsText
take_piece (const Splitter *splitter, const GArray *delimiters, WsText *rest)
{
  WsText whole = *rest;

  for (gsize at = 0; at < whole.length; at = g_utf8_next_char (whole.bytes + at) - whole.bytes) {
    if (!ws_memory_budget_take (splitter->call->budget, 0))
      break;
    for (guint i = 0; i < delimiters->len; i++) {
      gsize length = match_delimiter (splitter, (WsText){ whole.bytes + at, whole.length - at },
                                      g_array_index (delimiters, WsText, i));

      if (length > 0) {
        *rest = (WsText){ whole.bytes + at + length, whole.length - at - length };
        return (WsText){ whole.bytes, at };
      }
    }
  }
  rest->bytes = NULL;
  return whole;
}

/* Returns the length of the longest row. */
static guint
cut (Splitter *splitter, WsText text)
{
  guint width = 0;

  while (text.bytes != NULL) {
    WsText line = take_piece (splitter, splitter->delimiters[1], &text);
    guint length = 0;

    while (line.bytes != NULL) {
      WsText piece = take_piece (splitter, splitter->delimiters[0], &line);
      WsValue value;

      if (piece.length == 0 && splitter->skips_empty)
        continue;
      value = ws_call_return_text (splitter->call, piece.bytes, piece.length);
      g_array_append_val (splitter->pieces, value);
      length++;
    }
    if (length > 0)
      g_array_append_val (splitter->lengths, length);
    width = MAX (width, length);
  }
  return width;
}

WsValue
ws_split_text (WsCall *call)
{
  g_autoptr (GArray) between_columns = g_array_new (FALSE, FALSE, sizeof (WsText));
  g_autoptr (GArray) between_rows = g_array_new (FALSE, FALSE, sizeof (WsText));
  g_autoptr (GArray) pieces = g_array_new (FALSE, FALSE, sizeof (WsValue));
  g_autoptr (GArray) lengths = g_array_new (FALSE, FALSE, sizeof (guint));
  Splitter splitter = { .call = call,
                        .delimiters = { between_columns, between_rows },
                        .skips_empty = ws_call_number (call, 3, 0) != 0,
                        .ignores_case = ws_call_number (call, 4, 0) != 0,
                        .pieces = pieces,
                        .lengths = lengths };
  WsValue pad = ws_call_has (call, 5) ? call->arguments[5].value : WS_ERROR_NA;
  WsValue problem = ws_error_or (list_delimiters (call, 1, between_columns),
                                 list_delimiters (call, 2, between_rows));
  WsArray *result;
  guint width, next = 0;

  if (problem != WS_BLANK || between_columns->len + between_rows->len == 0 ||
      call->arguments[0].text.length == 0)
    return ws_error_or (problem, WS_ERROR_VALUE);
  width = cut (&splitter, call->arguments[0].text);
  if (width == 0)
    return WS_ERROR_CALC;
  result = ws_call_make_array (call, lengths->len, width);
  if (result == NULL)
    return WS_ERROR_NUM;
  for (WsRow row = 0; row < result->height; row++) {
    for (guint column = 0; column < width; column++)
      ws_array_row (result, row)[column] = column < g_array_index (lengths, guint, row)
                                               ? g_array_index (pieces, WsValue, next++)
                                               : pad;
  }
  return WS_BLANK;
}
