/* Scans one field or record at a time, from any offset at which one starts. */

#include "formats/csv/syntax.h"

static gboolean
ends_field (const WsCsvText *text, gsize offset)
{
  return offset == text->length || text->bytes[offset] == text->delimiter ||
         ws_is_line_end (text->bytes[offset]);
}

static gsize
skip_padding (const WsCsvText *text, gsize offset)
{
  while (offset < text->length && text->bytes[offset] == ' ' && text->delimiter != ' ')
    offset++;
  return offset;
}

static inline gsize
skip_unquoted (const WsCsvText *text, gsize offset)
{
  return ws_csv_find (text, offset, text->delimiter, '\n', '\r');
}

/* The offset after the quote that closes the one at `opening`, or 0. */
static gsize
skip_quoted (const WsCsvText *text, gsize opening)
{
  for (gsize offset = opening + 1;; offset++) {
    offset = ws_csv_find (text, offset, '"', '"', '"');
    if (offset == text->length)
      return 0;
    if (++offset == text->length || text->bytes[offset] != '"')
      return offset;
  }
}

WsQuoting
ws_csv_scan_field (const WsCsvText *text, gsize start, gsize *end)
{
  gsize opening = skip_padding (text, start), closed;

  if (opening == text->length || text->bytes[opening] != '"') {
    *end = skip_unquoted (text, opening);
    return WS_QUOTING_NONE;
  }
  closed = skip_quoted (text, opening);
  if (closed == 0) {
    *end = text->length;
    return WS_QUOTING_UNCLOSED;
  }
  *end = skip_padding (text, closed);
  if (!ends_field (text, *end)) {
    *end = skip_unquoted (text, *end);
    return WS_QUOTING_STRAY;
  }
  return opening == start && *end == closed ? WS_QUOTING_REGULAR : WS_QUOTING_PADDED;
}

static gsize
skip_field (const WsCsvText *text, gsize start)
{
  gsize end;

  ws_csv_scan_field (text, start, &end);
  return end;
}

/* The array is resized only when a record is not as wide as the one before. */
WsSpan
ws_csv_split_record (const WsCsvText *text, gsize start, GArray *fields)
{
  const WsCsvText local = *text; /* which no store to `fields` can change */
  gboolean has_field = start < local.length && !ws_is_line_end (local.bytes[start]);
  guint n_fields = 0;
  gsize end = start;

  for (; has_field && n_fields <= WS_MAX_COLUMNS; start = end + 1) {
    if (start < local.length && (local.bytes[start] == '"' || local.bytes[start] == ' '))
      end = skip_field (text, start);
    else
      end = skip_unquoted (&local, start);
    if (n_fields == fields->len)
      g_array_set_size (fields, n_fields + 1);
    g_array_index (fields, WsSpan, n_fields++) = (WsSpan){ start, end };
    has_field = end < local.length && local.bytes[end] == local.delimiter;
  }
  if (n_fields < fields->len)
    g_array_set_size (fields, n_fields);
  return ws_csv_scan_line_end (text, end);
}

WsQuoting
ws_csv_unquote (const WsCsvText *text, WsSpan field, GString *out)
{
  WsCsvText alone = { text->bytes, field.end, text->delimiter };
  gsize offset = skip_padding (&alone, field.start), end;
  WsQuoting quoting = WS_QUOTING_NONE;

  if (offset < field.end && text->bytes[offset] == '"')
    quoting = ws_csv_scan_field (&alone, field.start, &end);
  if (quoting != WS_QUOTING_REGULAR && quoting != WS_QUOTING_PADDED) {
    g_string_append_len (out, text->bytes + field.start, (gssize) (field.end - field.start));
    return quoting;
  }

  for (const char *at = text->bytes + offset + 1, *limit = text->bytes + field.end;;) {
    const char *quote = memchr (at, '"', limit - at);
    gboolean doubled = quote + 1 < limit && quote[1] == '"';

    g_string_append_len (out, at, quote - at + doubled);
    if (!doubled)
      return quoting;
    at = quote + 2;
  }
}

guint64
ws_csv_count_lines (const char *bytes, gsize length)
{
  guint64 line = 1;

  for (gsize i = 0; i < length; i++)
    line += bytes[i] == '\r' || (bytes[i] == '\n' && (i == 0 || bytes[i - 1] != '\r'));
  return line;
}
