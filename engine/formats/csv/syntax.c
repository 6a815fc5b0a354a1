/* Scans one field or record at a time, from any offset at which one starts. */

#include "formats/csv/syntax.h"

#include "base/append.h"
#include "formats/csv/borders.h"

static gboolean
is_blank (char c)
{
  return c == ' ' || c == '\t';
}

static inline gboolean
ends_line (const WsCsvText *text, gsize offset)
{
  return offset == text->length || ws_is_line_end (text->bytes[offset]);
}

static inline gboolean
ends_field (const WsCsvText *text, gsize offset)
{
  if (ends_line (text, offset))
    return TRUE;
  if (text->delimiter != WS_DELIMITER_SPACES)
    return text->bytes[offset] == text->delimiter;
  return is_blank (text->bytes[offset]) &&
         (text->syntax.gap == 1 || text->bytes[offset] == '\t' || ends_line (text, offset + 1) ||
          is_blank (text->bytes[offset + 1]));
}

static gsize
skip_padding (const WsCsvText *text, gsize offset)
{
  while (offset < text->length && text->bytes[offset] == ' ' && text->delimiter != ' ' &&
         text->delimiter != WS_DELIMITER_SPACES)
    offset++;
  return offset;
}

static gboolean
can_be_escaped (const WsCsvText *text, char c)
{
  return c == ws_csv_get_quote (text) || c == text->syntax.escape || c == text->syntax.comment ||
         (text->delimiter == WS_DELIMITER_SPACES ? is_blank (c) : c == text->delimiter);
}

static inline gboolean
is_escape (const WsCsvText *text, gsize offset)
{
  return text->bytes[offset] == text->syntax.escape && offset + 1 < text->length &&
         can_be_escaped (text, text->bytes[offset + 1]);
}

static gsize
skip_unquoted (const WsCsvText *text, gsize offset)
{
  if (text->syntax.escape == WS_NO_CHARACTER && text->delimiter != WS_DELIMITER_SPACES)
    return ws_csv_find (text, offset, text->delimiter, '\n', '\r');
  while (!ends_field (text, offset))
    offset += 1 + is_escape (text, offset);
  return offset;
}

/* The offset after the quote that closes the one at `opening`, or 0. */
static gsize
skip_quoted (const WsCsvText *text, gsize opening)
{
  const char quote = text->bytes[opening];

  for (gsize offset = opening + 1;; offset++) {
    offset = ws_csv_find (text, offset, quote, text->syntax.escape, quote);
    if (offset == text->length)
      return 0;
    if (text->bytes[offset] != quote)
      offset += is_escape (text, offset);
    else if (++offset == text->length || text->bytes[offset] != quote)
      return offset;
  }
}

/* Skips a field such as ="a, b", which lies in one line. Any other is not skipped at all. */
static gsize
skip_text_formula (const WsCsvText *text, gsize start)
{
  gsize offset = start + 1;

  if (offset >= text->length || text->bytes[start] != '=' || text->bytes[offset] != '"')
    return start;
  while (offset < text->length && text->bytes[offset] == '"') {
    offset = ws_csv_find (text, offset + 1, '"', '\n', '\r');
    if (ends_line (text, offset++))
      return start;
  }
  return ends_field (text, offset) ? offset : start;
}

WsQuoting
ws_csv_scan_field (const WsCsvText *text, gsize start, gsize *end)
{
  gsize opening = skip_padding (text, start), closed;

  if (opening == text->length || text->bytes[opening] != ws_csv_get_quote (text)) {
    if (text->syntax.quote == WS_QUOTE_AFTER_EQUALS)
      opening = skip_text_formula (text, opening);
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

gboolean
ws_csv_seek_field (const WsCsvText *text, gsize *offset, gboolean is_first)
{
  if (text->delimiter == WS_DELIMITER_SPACES) {
    while (*offset < text->length && is_blank (text->bytes[*offset]))
      ++*offset;
    return !ends_line (text, *offset);
  }
  if (ends_line (text, *offset))
    return FALSE;
  *offset += !is_first;
  return TRUE;
}

static WsSpan
split_unusual_record (const WsCsvText *text, gsize offset, GArray *fields)
{
  guint n_fields = 0;

  while (n_fields <= WS_MAX_COLUMNS && ws_csv_seek_field (text, &offset, n_fields == 0)) {
    WsSpan field = { offset, skip_field (text, offset) };

    if (n_fields == fields->len)
      g_array_set_size (fields, n_fields + 1);
    g_array_index (fields, WsSpan, n_fields++) = field;
    offset = field.end;
  }
  if (n_fields < fields->len)
    g_array_set_size (fields, n_fields);
  return ws_csv_scan_line_end (text, offset);
}

/* The array is resized only when a record is not as wide as the one before. */
static inline void
set_field (GArray *fields, guint index, WsSpan field)
{
  if (G_UNLIKELY (index == fields->len))
    g_array_set_size (fields, index + 1);
  g_array_index (fields, WsSpan, index) = field;
}

/* Adds the fields from `start` on that end in a delimiter before any quote or line end, but not the
 * last that is wanted. Returns where the next one starts. */
static inline gsize
take_plain_fields (const WsCsvText *text, gsize start, guint most_fields, GArray *fields,
                   guint *n_fields)
{
  guint64 stops = 0;

  for (gsize base = start; stops == 0 && text->length - base >= WS_BORDER_BYTES;
       base += WS_BORDER_BYTES) {
    guint64 delimiters =
        ws_border_bytes_match (text->bytes + base, text->delimiter, text->delimiter);

    stops = ws_border_bytes_match (text->bytes + base, '\n', '\r') |
            ws_border_bytes_match (text->bytes + base, '"', '"');
    for (delimiters &= (stops & -stops) - 1; delimiters != 0; delimiters &= delimiters - 1) {
      gsize end = base + __builtin_ctzll (delimiters);

      set_field (fields, (*n_fields)++, (WsSpan){ start, end });
      start = end + 1;
      if (*n_fields + 1 == most_fields)
        return start;
    }
  }
  return start;
}

static WsSpan
split_record (const WsCsvText *text, gsize start, guint most_fields, GArray *fields)
{
  const WsCsvText local = *text; /* which no store to `fields` can change */
  gboolean has_field = start < local.length && !ws_is_line_end (local.bytes[start]);
  guint n_fields = 0;
  gsize end = start;

  if (!ws_csv_has_usual_fields (text))
    return split_unusual_record (text, start, fields);
  for (; has_field && n_fields < most_fields; start = end + 1) {
    if (start < local.length && local.bytes[start] != '"' && n_fields + 1 < most_fields)
      start = take_plain_fields (&local, start, most_fields, fields, &n_fields);
    if (start < local.length && (local.bytes[start] == '"' || local.bytes[start] == ' '))
      end = skip_field (text, start);
    else
      end = ws_csv_find (&local, start, local.delimiter, '\n', '\r');
    set_field (fields, n_fields++, (WsSpan){ start, end });
    has_field = end < local.length && local.bytes[end] == local.delimiter;
  }
  if (n_fields < fields->len)
    g_array_set_size (fields, n_fields);
  return ws_csv_scan_line_end (text, end);
}

WsSpan
ws_csv_split_record (const WsCsvText *text, gsize start, GArray *fields)
{
  return split_record (text, start, WS_MAX_COLUMNS + 1, fields);
}

void
ws_csv_split_first_fields (const WsCsvText *text, gsize start, guint count, GArray *fields)
{
  split_record (text, start, count, fields);
}

/* Appends the text from `offset` on, up to a `quote` that is not doubled. */
static void
append_unescaped (const WsCsvText *text, gsize offset, char quote, GString *out)
{
  for (;;) {
    gsize found = ws_csv_find (text, offset, quote, text->syntax.escape, quote);

    g_string_append_len (out, text->bytes + offset, (gssize) (found - offset));
    if (found == text->length)
      return;
    if (text->bytes[found] != quote)
      found += is_escape (text, found);
    else if (++found == text->length || text->bytes[found] != quote)
      return;
    g_string_append_c (out, text->bytes[found]);
    offset = found + 1;
  }
}

WsQuoting
ws_csv_unquote (const WsCsvText *text, WsSpan field, GString *out)
{
  const WsCsvText alone = { text->bytes, field.end, text->delimiter, text->syntax };
  gsize offset = skip_padding (&alone, field.start), end;
  WsQuoting quoting = WS_QUOTING_NONE;

  if (offset < field.end && text->bytes[offset] == ws_csv_get_quote (text))
    quoting = ws_csv_scan_field (&alone, field.start, &end);
  if (quoting == WS_QUOTING_REGULAR || quoting == WS_QUOTING_PADDED)
    append_unescaped (&alone, offset + 1, text->bytes[offset], out);
  else if (quoting == WS_QUOTING_NONE && text->syntax.escape != WS_NO_CHARACTER)
    append_unescaped (&alone, field.start, WS_NO_CHARACTER, out);
  else
    ws_append (out, text->bytes + field.start, field.end - field.start);
  return quoting;
}

gboolean
ws_csv_would_split (const WsCsvText *text, WsText said)
{
  WsCsvText alone = { said.bytes, said.length, text->delimiter, text->syntax };

  alone.syntax.escape = WS_NO_CHARACTER;
  return skip_unquoted (&alone, 0) < said.length ||
         (text->delimiter == WS_DELIMITER_SPACES && said.length > 0 && said.bytes[0] == ' ');
}

static gboolean
append_without_quotes (const WsCsvText *text, WsText said, gboolean is_first, GString *out)
{
  if (text->syntax.escape == WS_NO_CHARACTER) {
    g_string_append_len (out, said.bytes, (gssize) said.length);
    return !ws_csv_would_split (text, said) &&
           !(is_first && said.length > 0 && said.bytes[0] == text->syntax.comment);
  }
  for (gsize i = 0; i < said.length; i++) {
    if (ws_is_line_end (said.bytes[i]))
      return FALSE;
    if (can_be_escaped (text, said.bytes[i]))
      g_string_append_c (out, text->syntax.escape);
    g_string_append_c (out, said.bytes[i]);
  }
  return TRUE;
}

gboolean
ws_csv_quote (const WsCsvText *text, WsText said, gboolean is_first, GString *out)
{
  const char quote = ws_csv_get_quote (text), escape = text->syntax.escape;
  const char prefix = (char) (escape != WS_NO_CHARACTER ? escape : quote);
  char *quoted, *at;

  if (quote == WS_NO_CHARACTER)
    return append_without_quotes (text, said, is_first, out);
  at = quoted = ws_append_start (out, 2 * said.length + 2);
  *at++ = quote;
  for (const char *c = said.bytes, *end = c + said.length; c < end; c++) {
    if (*c == quote || *c == escape)
      *at++ = prefix;
    *at++ = *c;
  }
  *at++ = quote;
  ws_append_finish (out, at - quoted);
  return TRUE;
}

gboolean
ws_csv_is_consistent (const WsCsvText *text)
{
  const char used[] = { text->delimiter, ws_csv_get_quote (text), text->syntax.escape,
                        text->syntax.comment };

  for (gsize i = 1; i < sizeof used; i++) {
    if (used[i] != WS_NO_CHARACTER && memchr (used, used[i], i) != NULL)
      return FALSE;
  }
  return TRUE;
}

guint64
ws_csv_count_lines (const char *bytes, gsize length)
{
  guint64 line = 1;

  for (gsize i = 0; i < length; i++)
    line += bytes[i] == '\r' || (bytes[i] == '\n' && (i == 0 || bytes[i - 1] != '\r'));
  return line;
}
