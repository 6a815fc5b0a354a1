/* Reads criteria and wildcards, and turns cells into the keys that an index is searched by. */

#include "functions/criterion.h"

#include <string.h>

G_STATIC_ASSERT (WS_N_TEXT_TABLES - WS_N_COERCIONS == WS_N_OTHER_MEANINGS);

static const struct {
  const char *prefix;
  int test;
} operators[] = {
  { "<>", WS_TEST_NOT_EQUAL }, { "<=", WS_TEST_LESS_EQUAL }, { ">=", WS_TEST_GREATER_EQUAL },
  { "<", WS_TEST_LESS },       { ">", WS_TEST_GREATER },     { "=", WS_TEST_EQUAL },
};

/* What the text would be if it were typed in a cell. */
static WsValue
read_operand (WsTexts *texts, WsValue value)
{
  WsText text = ws_texts_get (texts, value);
  WsValue meaning = ws_texts_coerce (texts, WS_TO_NUMBER, value);

  if (ws_is_number (meaning))
    return meaning;
  meaning = ws_texts_coerce (texts, WS_TO_LOGICAL, value);
  if (ws_is_number (meaning))
    return ws_boolean (meaning != 0);
  if (text.bytes[0] == '#' && ws_error_scan (text.bytes, text.length, &meaning) == text.length)
    return meaning;
  return value;
}

int
ws_test_scan (const char *text, gsize *length)
{
  for (gsize i = 0; text[0] >= '<' && text[0] <= '>'; i++) {
    *length = strlen (operators[i].prefix);
    if (strncmp (text, operators[i].prefix, *length) == 0)
      return operators[i].test;
  }
  *length = 0;
  return WS_TEST_EQUAL;
}

gboolean
ws_test_is_ordering (int test)
{
  return test > WS_TEST_NEVER && test < WS_TEST_LIKE && test != WS_TEST_EQUAL &&
         test != WS_TEST_NOT_EQUAL;
}

WsCriterion
ws_criterion_parse (WsTexts *texts, WsValue value)
{
  WsText text = ws_texts_get (texts, value);
  gsize length;
  int test = ws_test_scan (text.bytes, &length);

  if (!ws_is_text (value))
    return (WsCriterion){ WS_TEST_EQUAL, FALSE, ws_blank_to_zero (value) };
  if (text.length == length && ws_test_is_ordering (test))
    return (WsCriterion){ WS_TEST_NEVER, FALSE, WS_BLANK };
  if (text.length == length)
    return (WsCriterion){ test, length == 0 || test == WS_TEST_NOT_EQUAL, WS_BLANK };

  if (length > 0)
    value = ws_texts_intern (texts, text.bytes + length, text.length - length);
  value = read_operand (texts, value);
  if (!ws_test_is_ordering (test) && ws_has_wildcards (texts, value))
    test = test == WS_TEST_EQUAL ? WS_TEST_LIKE : WS_TEST_UNLIKE;
  return (WsCriterion){ test, FALSE, value };
}

gboolean
ws_criterion_matches (WsTexts *texts, WsCriterion criterion, WsValue cell)
{
  int test = criterion.test;

  if (!ws_is_text (cell))
    return ws_cell_meets (test, criterion.operand, cell);
  if (criterion.operand == WS_BLANK && ws_texts_get (texts, cell).length == 0)
    return criterion.takes_empty_text;
  if (test >= WS_TEST_LIKE)
    return ws_wildcard_matches (texts, criterion.operand, cell) == (test == WS_TEST_LIKE);

  /* The text "5" meets both "=5" and "<>5", as in Excel. */
  if (test == WS_TEST_EQUAL)
    return ws_criterion_key (texts, cell) == ws_criterion_key (texts, criterion.operand);
  if (test == WS_TEST_NOT_EQUAL)
    return ws_exact_key (texts, cell) != ws_exact_key (texts, criterion.operand);
  return ws_is_text (criterion.operand) &&
         ws_order_meets (test, CLAMP (ws_texts_compare (texts, cell, criterion.operand), -1, 1));
}

WsValue
ws_criterion_key (WsTexts *texts, WsValue value)
{
  WsValue number = ws_is_text (value) ? ws_texts_coerce (texts, WS_TO_NUMBER, value) : value;

  return ws_group_key (texts, ws_is_number (number) ? number : value);
}

static WsValue
find_sought_key (WsTexts *texts, WsValue text)
{
  return ws_has_wildcards (texts, text) ? WS_NEEDS_HOST : ws_exact_key (texts, text);
}

/* Parsing what follows a test would make new strings. Empty text asks for blanks, and an index
 * leaves out a range's blank end. */
static WsValue
find_asked_key (WsTexts *texts, WsValue value)
{
  WsText text = ws_texts_get (texts, value);
  gsize test_length;

  ws_test_scan (text.bytes, &test_length);
  if (text.length == 0 || test_length > 0 || ws_has_wildcards (texts, value))
    return WS_NEEDS_HOST;
  return ws_criterion_key (texts, read_operand (texts, value));
}

static WsValue
find_text_key (WsTexts *texts, int kind, WsValue text)
{
  if (kind == WS_KEY_EXACT)
    return ws_texts_coerce (texts, WS_TO_FOLDED, text);
  return ws_texts_recall (texts, kind - WS_N_COERCIONS,
                          kind == WS_KEY_SOUGHT    ? find_sought_key
                          : kind == WS_KEY_GROUPED ? ws_criterion_key
                                                   : find_asked_key,
                          text);
}

void
ws_find_keys (WsTexts *texts, int kind, const WsValue *values, int count, WsValue *keys,
              gsize stride)
{
  for (int i = 0; i < count; i++) {
    WsValue value = kind == WS_KEY_ASKED ? ws_blank_to_zero (values[i]) : values[i];

    keys[i * stride] =
        ws_is_text (value) ? find_text_key (texts, kind, value) : ws_number_key (value);
  }
}

static WsValue
map_to_key (WsTexts *texts, WsValue text, gconstpointer kind)
{
  return find_text_key (texts, GPOINTER_TO_INT (kind), text);
}

GArray *
ws_build_key_table (WsTexts *texts, int kind)
{
  return ws_texts_map (texts, map_to_key, GINT_TO_POINTER (kind), NULL);
}

gboolean
ws_has_wildcards (WsTexts *texts, WsValue value)
{
  return strpbrk (ws_texts_get (texts, value).bytes, "*?~") != NULL;
}

/* Only the last star is ever retried, so the time is at most the product of the lengths. */
gboolean
ws_wildcard_matches (WsTexts *texts, WsValue pattern_value, WsValue cell)
{
  WsText pattern, text;
  gsize in_pattern = 0, in_text = 0, after_star = 0, retry = 0;

  if (!ws_is_text (cell))
    return FALSE;
  pattern = ws_texts_get_folded (texts, pattern_value);
  text = ws_texts_get_folded (texts, cell);

  while (in_text < text.length) {
    const char *next = pattern.bytes + in_pattern;
    gsize escape = next[0] == '~' && next[1] != '\0' && strchr ("*?~", next[1]) != NULL;

    if (*next == '*') {
      after_star = ++in_pattern;
      retry = in_text;
    } else if (*next == '?') {
      in_pattern++;
      in_text = g_utf8_next_char (text.bytes + in_text) - text.bytes;
    } else if (in_pattern < pattern.length && next[escape] == text.bytes[in_text]) {
      in_pattern += 1 + escape;
      in_text++;
    } else if (after_star > 0) {
      in_pattern = after_star;
      in_text = retry = g_utf8_next_char (text.bytes + retry) - text.bytes;
    } else {
      return FALSE;
    }
  }
  return in_pattern + strspn (pattern.bytes + in_pattern, "*") == pattern.length;
}
