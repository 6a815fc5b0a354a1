/* Functions of regular expressions. A bad pattern, or one that takes too many steps, is #VALUE!. */

#include "functions/text/regex.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/cursor.h"
#include "functions/array.h"
#include "functions/text/text.h"

/* PCRE2 counts steps afresh at each starting place, so longer texts get fewer for each. */
#define STEP_BITS 30
#define MIN_LENGTH_BITS (STEP_BITS + 1 - WS_REGEX_N_LENGTHS)
#define MAX_HEAP_KIB 65536

#define MAX_KEPT_PATTERNS 64

typedef struct {
  WsValue pattern;
  guint32 ignores_case, length_class;
} Key;

typedef struct {
  Key keys[MAX_KEPT_PATTERNS];
  GRegex *regexes[MAX_KEPT_PATTERNS]; /* NULL for a bad pattern */
  guint n_compiled;
} Patterns;

typedef struct {
  WsText text;
  GMatchInfo *info;
  gboolean failed;
  gsize start, end; /* of the current match */
} Matcher;

static void
matcher_clear (Matcher *matcher)
{
  g_match_info_free (matcher->info);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Matcher, matcher_clear)

static void
patterns_free (gpointer data)
{
  Patterns *patterns = data;

  for (guint i = 0; i < MAX_KEPT_PATTERNS; i++)
    g_clear_pointer (&patterns->regexes[i], g_regex_unref);
  g_free (patterns);
}

guint
ws_regex_classify_length (gsize length)
{
  return CLAMP (g_bit_storage (length), MIN_LENGTH_BITS, STEP_BITS) - MIN_LENGTH_BITS;
}

GRegex *
ws_regex_compile (WsText pattern, guint length_class, gboolean ignores_case, GError **error)
{
  g_autofree char *limited = g_strdup_printf ("(*LIMIT_MATCH=%u)(*LIMIT_HEAP=%d)%.*s",
                                              1U << (STEP_BITS - MIN_LENGTH_BITS - length_class),
                                              MAX_HEAP_KIB, (int) pattern.length, pattern.bytes);

  /* Not G_REGEX_OPTIMIZE: its small stack fails a group that repeats a thousand times. */
  return g_regex_new (limited, ignores_case ? G_REGEX_CASELESS : 0, 0, error);
}

static const GRegex *
get_regex (WsCall *call, gboolean ignores_case)
{
  Patterns *patterns = ws_call_get_memo (call, sizeof (Patterns), patterns_free);
  Key key = { ws_call_settle (call, 1)->value, ignores_case,
              ws_regex_classify_length (ws_call_text (call, 0).length) };
  WsText pattern = ws_call_text (call, 1);
  guint slot;

  for (guint i = 0; i < MIN (patterns->n_compiled, MAX_KEPT_PATTERNS); i++) {
    if (memcmp (&patterns->keys[i], &key, sizeof key) == 0)
      return patterns->regexes[i];
  }
  slot = patterns->n_compiled++ % MAX_KEPT_PATTERNS;
  g_clear_pointer (&patterns->regexes[slot], g_regex_unref);
  patterns->keys[slot] = key;
  if (pattern.length <= WS_MAX_TEXT_BYTES && memchr (pattern.bytes, '\0', pattern.length) == NULL)
    patterns->regexes[slot] = ws_regex_compile (pattern, key.length_class, ignores_case, NULL);
  return patterns->regexes[slot];
}

/* \C can stop inside a character, and \K can put a start after its end. */
static gboolean
is_whole (WsText text, int start, int end)
{
  return start <= end && ((gsize) start == text.length || (text.bytes[start] & 0xC0) != 0x80) &&
         ((gsize) end == text.length || (text.bytes[end] & 0xC0) != 0x80);
}

static gboolean
take_match (Matcher *matcher, gboolean found, const GError *error)
{
  int start = 0, end = 0;

  matcher->failed = error != NULL;
  if (!found)
    return FALSE;
  g_match_info_fetch_pos (matcher->info, 0, &start, &end);
  matcher->failed = start < (gssize) matcher->end || !is_whole (matcher->text, start, end);
  matcher->start = start;
  matcher->end = end;
  return !matcher->failed;
}

/* Of the pattern in the second argument, in the first. */
static gboolean
match_first (Matcher *matcher, WsCall *call, guint case_argument)
{
  double mode = trunc (ws_call_number (call, case_argument, 0));
  const GRegex *regex = get_regex (call, mode == 1);
  g_autoptr (GError) error = NULL;
  gboolean found;

  *matcher = (Matcher){ .text = ws_call_text (call, 0), .failed = TRUE };
  if (regex == NULL || (mode != 0 && mode != 1))
    return FALSE;
  found = g_regex_match_full (regex, matcher->text.bytes, (gssize) matcher->text.length, 0, 0,
                              &matcher->info, &error);
  return take_match (matcher, found, error);
}

static gboolean
match_next (Matcher *matcher)
{
  g_autoptr (GError) error = NULL;
  gboolean found = g_match_info_next (matcher->info, &error);

  return take_match (matcher, found, error);
}

static int
count_groups (const Matcher *matcher)
{
  return g_regex_get_capture_count (g_match_info_get_regex (matcher->info));
}

/* Empty if it took no part in the match. */
static WsText
get_group (const Matcher *matcher, int group)
{
  int start = -1, end = -1;

  if (group >= g_match_info_get_match_count (matcher->info) ||
      !g_match_info_fetch_pos (matcher->info, group, &start, &end) || start < 0 ||
      !is_whole (matcher->text, start, end))
    return (WsText){ "", 0 };
  return ws_text_between (matcher->text, start, end);
}

static WsValue
regextest (WsCall *call)
{
  g_auto (Matcher) matcher = { 0 };
  gboolean found = match_first (&matcher, call, 2);

  return matcher.failed ? WS_ERROR_VALUE : ws_boolean (found);
}

static WsValue
return_group (const WsCall *call, const Matcher *matcher, int group)
{
  WsText text = get_group (matcher, group);

  return ws_call_return_text (call, text.bytes, text.length);
}

/* All the matches, or the current one's groups, in a row. */
static WsValue
return_row (WsCall *call, Matcher *matcher, gboolean of_groups)
{
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (WsValue));
  WsArray *array;

  do {
    WsValue value = return_group (call, matcher, of_groups ? (int) values->len + 1 : 0);

    g_array_append_val (values, value);
  } while (of_groups ? (int) values->len < count_groups (matcher) : match_next (matcher));
  if (matcher->failed)
    return WS_ERROR_VALUE;
  array = ws_call_make_array (call, 1, values->len);
  if (array == NULL)
    return WS_ERROR_NUM;
  memcpy (array->values, values->data, values->len * sizeof (WsValue));
  return WS_BLANK;
}

static WsValue
regexextract (WsCall *call)
{
  g_auto (Matcher) matcher = { 0 };
  double mode = trunc (ws_call_number (call, 2, 0));

  if (mode < 0 || mode > 2)
    return WS_ERROR_VALUE;
  if (!match_first (&matcher, call, 3))
    return matcher.failed ? WS_ERROR_VALUE : WS_ERROR_NA;
  if (mode == 0 || (mode == 2 && count_groups (&matcher) == 0))
    return return_group (call, &matcher, 0);
  return return_row (call, &matcher, mode == 2);
}

/* The letters of the escapes in force: \U or \L until \E, and \u or \l for one character. */
typedef struct {
  char lasting, once;
} Casing;

static gboolean
append_cased (const WsCall *call, Casing *casing, WsText text)
{
  const char *next = text.bytes, *end = text.bytes + text.length;

  for (; next < end && (casing->once != 0 || casing->lasting != 0);
       next = g_utf8_next_char (next)) {
    gboolean upper = casing->once != 0 ? casing->once == 'u' : casing->lasting == 'U';
    gunichar character = (upper ? g_unichar_toupper : g_unichar_tolower) (g_utf8_get_char (next));

    casing->once = 0;
    g_string_append_unichar (call->scratch, character);
    if (call->scratch->len > WS_MAX_TEXT_BYTES)
      return FALSE;
  }
  return ws_call_append (call, (WsText){ next, end - next });
}

/* After a dollar sign: 1, {1}, name or {name}. Gives -1 if there is no such group. */
static int
take_group (const Matcher *matcher, WsCursor *rest)
{
  gboolean braced = ws_cursor_take (rest, '{');
  const char *start = rest->at;
  g_autofree char *name = NULL;
  guint64 number = 0;

  if (ws_cursor_take_digits (rest) == 0) {
    while (rest->at < rest->end && (g_ascii_isalnum (*rest->at) || *rest->at == '_'))
      rest->at++;
  }
  name = g_strndup (start, rest->at - start);
  if (braced && !ws_cursor_take (rest, '}'))
    return -1;
  if (g_ascii_string_to_unsigned (name, 10, 0, count_groups (matcher), &number, NULL))
    return (int) number;
  return g_regex_get_string_number (g_match_info_get_regex (matcher->info), name);
}

static WsText
take_character (WsCursor *rest)
{
  const char *start = rest->at;

  rest->at = g_utf8_next_char (start);
  return (WsText){ start, rest->at - start };
}

/* After a backslash. Gives no bytes if it is no escape. */
static WsText
take_escape (WsCursor *rest, Casing *casing)
{
  static const char letters[] = "nrt", controls[] = "\n\r\t";
  WsText escaped = ws_cursor_is_done (rest) ? (WsText){ NULL, 0 } : take_character (rest);

  if (escaped.bytes == NULL || !g_ascii_isalnum (*escaped.bytes))
    return escaped;
  if (strchr (letters, *escaped.bytes) != NULL)
    return (WsText){ controls + (strchr (letters, *escaped.bytes) - letters), 1 };
  if (strchr ("ul", *escaped.bytes) != NULL)
    casing->once = *escaped.bytes;
  else if (strchr ("ULE", *escaped.bytes) != NULL)
    casing->lasting = (char) (*escaped.bytes == 'E' ? 0 : *escaped.bytes);
  else
    return (WsText){ NULL, 0 };
  return (WsText){ "", 0 };
}

static gboolean
append_replacement (const WsCall *call, const Matcher *matcher, WsText replacement)
{
  WsCursor rest = { replacement.bytes, replacement.bytes + replacement.length };
  Casing casing = { 0 };

  while (!ws_cursor_is_done (&rest)) {
    WsText part;

    if (ws_cursor_take (&rest, '\\')) {
      part = take_escape (&rest, &casing);
    } else if (ws_cursor_take (&rest, '$') && (ws_cursor_is_done (&rest) || *rest.at != '$')) {
      int group = take_group (matcher, &rest);

      part = group >= 0 ? get_group (matcher, group) : (WsText){ NULL, 0 };
    } else {
      part = take_character (&rest);
    }
    if (part.bytes == NULL || !append_cased (call, &casing, part))
      return FALSE;
  }
  return TRUE;
}

static double
count_matches (WsCall *call)
{
  g_auto (Matcher) matcher = { 0 };
  double count = 0;

  for (gboolean found = match_first (&matcher, call, 4); found; found = match_next (&matcher))
    count++;
  return count;
}

static WsValue
regexreplace (WsCall *call)
{
  g_auto (Matcher) matcher = { 0 };
  double wanted = trunc (ws_call_number (call, 3, 0)), n = 0;
  gboolean all = wanted == 0;
  gsize copied = 0;

  if (wanted < 0)
    wanted += count_matches (call) + 1;
  for (gboolean found = match_first (&matcher, call, 4); found; found = match_next (&matcher)) {
    if (++n != wanted && !all)
      continue;
    if (!ws_call_append (call, ws_text_between (matcher.text, copied, matcher.start)) ||
        !append_replacement (call, &matcher, ws_call_text (call, 2)))
      return WS_ERROR_VALUE;
    copied = matcher.end;
  }
  return matcher.failed ? WS_ERROR_VALUE
                        : ws_call_return_with (call, ws_text_after (matcher.text, copied));
}

const WsFunction ws_regex_functions[] = {
  WS_HOST_FUNCTION ("REGEXTEST", regextest, 2, 3, "b:ttn", "text, pattern, [ignore case]",
                    N_ ("TRUE if a regular expression matches part of a text"),
                    "=REGEXTEST(\"room 12\",\"[0-9]+\")", "TRUE"),
  WS_HOST_FUNCTION (
      "REGEXEXTRACT", regexextract, 2, 4, "t:ttnn", "text, pattern, [mode], [ignore case]",
      N_ ("The first match of a regular expression; in mode 1 all matches, and in mode 2 the first "
          "one’s groups"),
      "=REGEXEXTRACT(\"room 12\",\"[0-9]+\")", "12", .gives_array = TRUE, .min_array_arguments = 3),
  WS_HOST_FUNCTION (
      "REGEXREPLACE", regexreplace, 3, 5, "t:tttnn",
      "text, pattern, replacement, [instance], [ignore case]",
      N_ ("Replaces the matches of a regular expression; $1 stands for its first group"),
      "=REGEXREPLACE(\"room 12\",\"([0-9]+)\",\"no. $1\")", "room no. 12"),
  { .info.name = NULL },
};
