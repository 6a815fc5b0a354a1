/* A place in text that need not end in a NUL, for the scanners of numbers and dates. */

#pragma once

#include <glib.h>
#include <string.h>

typedef struct {
  const char *at, *end;
} WsCursor;

/* Unlike g_ascii_isdigit(), it reads no table. */
static inline gboolean
ws_is_digit (char c)
{
  return c >= '0' && c <= '9';
}

static inline gboolean
ws_is_letter (char c)
{
  return (c | ' ') >= 'a' && (c | ' ') <= 'z';
}

static inline gboolean
ws_cursor_is_done (const WsCursor *cursor)
{
  return cursor->at == cursor->end;
}

/* The next byte, or NUL. */
static inline char
ws_cursor_peek (const WsCursor *cursor)
{
  if (ws_cursor_is_done (cursor))
    return '\0';
  return *cursor->at;
}

static inline gboolean
ws_cursor_take (WsCursor *cursor, char c)
{
  if (ws_cursor_is_done (cursor) || *cursor->at != c)
    return FALSE;
  cursor->at++;
  return TRUE;
}

static inline gboolean
ws_cursor_take_string (WsCursor *cursor, const char *string)
{
  gsize length = strlen (string);

  if ((gsize) (cursor->end - cursor->at) < length || memcmp (cursor->at, string, length) != 0)
    return FALSE;
  cursor->at += length;
  return TRUE;
}

/* The same, in any case. */
static inline gboolean
ws_cursor_take_word (WsCursor *cursor, const char *word)
{
  gsize length = strlen (word);

  if ((gsize) (cursor->end - cursor->at) < length ||
      g_ascii_strncasecmp (cursor->at, word, length) != 0)
    return FALSE;
  cursor->at += length;
  return TRUE;
}

/* One space, be it a plain, a no-break or a narrow one. */
static inline gboolean
ws_cursor_take_space (WsCursor *cursor)
{
  return ws_cursor_take (cursor, ' ') || ws_cursor_take_string (cursor, "\u00A0") ||
         ws_cursor_take_string (cursor, "\u202F");
}

/* Returns how many it took. */
static inline gsize
ws_cursor_take_digits (WsCursor *cursor)
{
  const char *start = cursor->at;

  while (cursor->at < cursor->end && ws_is_digit (*cursor->at))
    cursor->at++;
  return cursor->at - start;
}

/* The text without the spaces and tabs around it. */
static inline WsCursor
ws_cursor_trimmed (const char *text, gsize length)
{
  WsCursor cursor = { text, text + length };

  while (ws_cursor_take_space (&cursor) || ws_cursor_take (&cursor, '\t'))
    ;
  while (cursor.end > cursor.at) {
    if (cursor.end[-1] == ' ' || cursor.end[-1] == '\t')
      cursor.end--;
    else if (cursor.end - cursor.at >= 2 && memcmp (cursor.end - 2, "\u00A0", 2) == 0)
      cursor.end -= 2;
    else
      break;
  }
  return cursor;
}
