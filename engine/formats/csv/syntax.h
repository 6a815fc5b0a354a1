/* Where fields and records end.
 *
 * A field is quoted if its first byte after any spaces is a quote. Elsewhere a quote is an ordinary
 * character, as in 3" bolt. LF, CRLF and CR all end a record. An escape takes the meaning from a
 * quote, a delimiter, the comment character or itself; before anything else it is ordinary. */

#pragma once

#include <string.h>

#include "formats/source.h"

#define WS_BOM "\xEF\xBB\xBF"

/* Offsets into a text. */
typedef struct {
  gsize start, end;
} WsSpan;

/* UTF-8, from the start of the file. */
typedef struct {
  const char *bytes;
  gsize length;
  char delimiter;
  WsSyntax syntax; /* no member is 0 */
} WsCsvText;

typedef enum {
  WS_QUOTING_NONE,
  WS_QUOTING_REGULAR,
  WS_QUOTING_PADDED,   /* spaces outside the quotes, which are not part of the field */
  WS_QUOTING_STRAY,    /* more follows the closing quote, so the field is taken as it is written */
  WS_QUOTING_UNCLOSED, /* it runs to the end of the text */
} WsQuoting;

/* How the field at `start` is quoted, and where it ends. */
WsQuoting ws_csv_scan_field (const WsCsvText *text, gsize start, gsize *end);

/* Moves `offset` from the start of a record, or from the end of a field, to the start of the next
 * field. If there is none it fails, and moves to the line end. */
gboolean ws_csv_seek_field (const WsCsvText *text, gsize *offset, gboolean is_first);

/* Sets `fields` to a WsSpan for each field of the record at `start`, and returns its line end. It
 * stops short after one field more than a sheet has columns. */
WsSpan ws_csv_split_record (const WsCsvText *text, gsize start, GArray *fields);

/* The same fields, but it may stop after the first `count`. */
void ws_csv_split_first_fields (const WsCsvText *text, gsize start, guint count, GArray *fields);

/* Appends what the field says. */
WsQuoting ws_csv_unquote (const WsCsvText *text, WsSpan field, GString *out);

/* Appends the field that says `said`: in quotes, or with escapes if the text has no quotes. Fails
 * if it has neither and the field needs them. */
gboolean ws_csv_quote (const WsCsvText *text, WsText said, gboolean is_first, GString *out);

/* Whether an unquoted field would end somewhere in `said`. */
gboolean ws_csv_would_split (const WsCsvText *text, WsText said);

/* Whether no character has two meanings. */
gboolean ws_csv_is_consistent (const WsCsvText *text);

/* The line, from 1, that holds the byte after these. */
guint64 ws_csv_count_lines (const char *bytes, gsize length);

static inline gboolean
ws_is_line_end (char c)
{
  return c == '\n' || c == '\r';
}

static inline char
ws_csv_get_quote (const WsCsvText *text)
{
  return (char) (text->syntax.quote == WS_QUOTE_AFTER_EQUALS ? '"' : text->syntax.quote);
}

/* Whether its fields are those of RFC 4180, for which there are quicker ways. */
static inline gboolean
ws_csv_has_usual_fields (const WsCsvText *text)
{
  return text->syntax.quote == '"' && text->syntax.escape == WS_NO_CHARACTER &&
         text->delimiter != WS_DELIMITER_SPACES;
}

/* The line end at `offset`; empty if there is none. */
static inline WsSpan
ws_csv_scan_line_end (const WsCsvText *text, gsize offset)
{
  WsSpan line_end = { offset, offset };

  if (line_end.end < text->length && text->bytes[line_end.end] == '\r')
    line_end.end++;
  if (line_end.end < text->length && text->bytes[line_end.end] == '\n')
    line_end.end++;
  return line_end;
}

/* The first of three bytes from `offset` on, or the text's length. It looks at sixteen at a time:
 * most fields end within those, and then take no branch that depends on where. */
static inline gsize
ws_csv_find (const WsCsvText *text, gsize offset, guint8 a, guint8 b, guint8 c)
{
  typedef guint8 Bytes __attribute__ ((vector_size (16)));
  typedef guint64 Words __attribute__ ((vector_size (16)));
  const guint8 *bytes = (const guint8 *) text->bytes;

  for (Bytes some; offset + sizeof some <= text->length; offset += sizeof some) {
    Words found;
    guint64 low, high;

    memcpy (&some, bytes + offset, sizeof some);
    found = (Words) ((some == a) | (some == b) | (some == c));
    low = GUINT64_FROM_LE (found[0]);
    high = GUINT64_FROM_LE (found[1]);
    if ((low | high) != 0)
      return offset + (gsize) (low == 0) * sizeof low + __builtin_ctzll (low != 0 ? low : high) / 8;
  }
  while (offset < text->length && bytes[offset] != a && bytes[offset] != b && bytes[offset] != c)
    offset++;
  return offset;
}

static inline gsize
ws_csv_find_line_end (const WsCsvText *text, gsize offset)
{
  return ws_csv_find (text, offset, '\n', '\r', '\r');
}

/* Where the line after the one at `offset` starts. */
static inline gsize
ws_csv_skip_line (const WsCsvText *text, gsize offset)
{
  return ws_csv_scan_line_end (text, ws_csv_find_line_end (text, offset)).end;
}

/* From the start of a line to that of the next record, or to the end of the text. */
static inline gsize
ws_csv_skip_comments (const WsCsvText *text, gsize offset)
{
  while (offset < text->length && text->bytes[offset] == text->syntax.comment)
    offset = ws_csv_skip_line (text, offset);
  return offset;
}
