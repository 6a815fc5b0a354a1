/* Plain text is found by comparing bytes where its case allows, and all else by a regular
 * expression. GRegex checks those, and expands the rarer escapes of a replacement. */

#include "config.h"

#include "tools/pattern-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "base/append.h"
#include "base/error.h"
#include "base/sixteen.h"
#include "functions/text/regex.h"

struct WsPattern {
  WsPatternFlags flags;
  char *literal; /* NULL for a regular expression */
  gsize length;
  gboolean compares_bytes; /* that finds the literal, far faster than an expression */

  char needed;      /* a letter that every match of the expression has, or NUL */
  char *expression; /* NULL if nothing needs one */
  GRegex *regexes[WS_REGEX_N_LENGTHS];
  WsRegex *local; /* NULL if threads may share the pattern */
};

static GRegex *
compile (const WsPattern *self, guint length_class, GError **error)
{
  g_autofree char *limited = g_strdup_printf ("(*LIMIT_MATCH=%u)(*LIMIT_HEAP=%d)%s",
                                              ws_regex_get_step_limit (length_class),
                                              WS_REGEX_MAX_HEAP_KIB, self->expression);

  /* Not G_REGEX_OPTIMIZE: its small stack fails a group that repeats a thousand times. */
  return g_regex_new (limited, self->flags & WS_PATTERN_MATCH_CASE ? 0 : G_REGEX_CASELESS, 0,
                      error);
}

static GRegex *
get_regex (WsPattern *self, WsText text)
{
  guint length_class = ws_regex_classify_length (text.length);

  if (g_once_init_enter (&self->regexes[length_class]))
    g_once_init_leave (&self->regexes[length_class], compile (self, length_class, NULL));
  return self->regexes[length_class];
}

static gboolean
set_expression (WsPattern *self, const char *expression, GError **error)
{
  /* Alone first, so that an error quotes only what was typed. */
  g_autoptr (GRegex) alone = g_regex_new (expression, 0, 0, error);

  if (alone == NULL)
    return FALSE;

  /* In a group it cannot lift the limit on its steps. */
  self->expression = g_strdup_printf (
      self->flags & WS_PATTERN_WHOLE_CELL ? "\\A(?:%s\\E)\\z" : "(?:%s\\E)", expression);
  self->regexes[0] = compile (self, 0, error);
  return self->regexes[0] != NULL;
}

/* It gives up at alternatives, groups, sets, counts and long escapes. */
static char
find_needed_letter (const char *expression)
{
  if (strchr (expression, '|') != NULL || strchr (expression, '(') != NULL)
    return '\0';
  for (const char *at = expression; *at != '\0' && strchr ("[{", *at) == NULL; at++) {
    if (*at == '\\' && (*++at == '\0' || (g_ascii_isalnum (*at) && strchr ("bdsw", *at) == NULL)))
      break;
    if (g_ascii_isalpha (*at) && (at == expression || at[-1] != '\\') &&
        (at[1] == '\0' || strchr ("?*{\\", at[1]) == NULL))
      return *at;
  }
  return '\0';
}

/* Only in numbers, where no other character is this letter in another case. */
static gboolean
lacks_needed_letter (const WsPattern *self, WsText text)
{
  return self->needed != '\0' &&
         memchr (text.bytes, g_ascii_tolower (self->needed), text.length) == NULL &&
         memchr (text.bytes, g_ascii_toupper (self->needed), text.length) == NULL;
}

WsPattern *
ws_pattern_new (const char *text, WsPatternFlags flags, GError **error)
{
  g_autoptr (WsPattern) self = g_atomic_rc_box_new0 (WsPattern);
  g_autofree char *escaped = g_regex_escape_string (text, -1);
  gboolean matches_case = flags & WS_PATTERN_MATCH_CASE;

  self->flags = flags;
  if ((flags & WS_PATTERN_REGEX) && !set_expression (self, text, error))
    return NULL;
  if ((flags & WS_PATTERN_REGEX) && !g_str_equal (escaped, text)) {
    self->needed = find_needed_letter (text);
    return g_steal_pointer (&self);
  }

  self->literal = g_strdup (text);
  self->length = strlen (text);
  self->compares_bytes = matches_case || g_str_is_ascii (text);
  if (self->expression == NULL && !self->compares_bytes && !set_expression (self, escaped, error))
    return NULL;
  return g_steal_pointer (&self);
}

WsPattern *
ws_pattern_ref (WsPattern *pattern)
{
  return g_atomic_rc_box_acquire (pattern);
}

WsPattern *
ws_pattern_new_local (WsPattern *pattern)
{
  WsPattern *self;

  if (pattern->expression == NULL)
    return ws_pattern_ref (pattern);
  self = g_atomic_rc_box_new (WsPattern);
  *self = (WsPattern){
    pattern->flags,
    g_strdup (pattern->literal),
    pattern->length,
    pattern->compares_bytes,
    pattern->needed,
    g_strdup (pattern->expression),
    { g_regex_ref (pattern->regexes[0]) },
    ws_regex_new ((WsText){ pattern->expression, strlen (pattern->expression) },
                  !(pattern->flags & WS_PATTERN_MATCH_CASE)),
  };
  return self;
}

static void
pattern_clear (gpointer data)
{
  WsPattern *self = data;

  g_free (self->literal);
  g_free (self->expression);
  g_clear_pointer (&self->local, ws_regex_free);
  for (guint i = 0; i < WS_REGEX_N_LENGTHS; i++)
    g_clear_pointer (&self->regexes[i], g_regex_unref);
}

void
ws_pattern_unref (WsPattern *pattern)
{
  g_atomic_rc_box_release_full (pattern, pattern_clear);
}

static inline gboolean
starts_with_literal (const WsPattern *self, const char *at)
{
  if (self->flags & WS_PATTERN_MATCH_CASE)
    return *at == *self->literal && memcmp (at, self->literal, self->length) == 0;
  for (gsize i = 0; i < self->length; i++) {
    if (ws_ascii_lower (at[i]) != ws_ascii_lower (self->literal[i]))
      return FALSE;
  }
  return TRUE;
}

/* Sixteen places at a time are sifted by the first and last byte, without the bit of their case. */
static const char *
find_bytes (const WsPattern *self, const char *at, const char *end)
{
  const signed char first = (signed char) (self->literal[0] | ' ');
  const signed char last = (signed char) (self->literal[self->length - 1] | ' ');

  while ((gsize) (end - at) >= self->length - 1 + sizeof (WsSixteen)) {
    WsSixteen firsts, lasts;
    guint place;

    memcpy (&firsts, at, sizeof firsts);
    memcpy (&lasts, at + self->length - 1, sizeof lasts);
    place = ws_sixteen_find_first (((firsts | ' ') == first) & ((lasts | ' ') == last));
    if (place < sizeof firsts && starts_with_literal (self, at + place))
      return at + place;
    at += MIN (place + 1, sizeof firsts);
  }
  for (; (gsize) (end - at) >= self->length; at++) {
    if ((signed char) (*at | ' ') == first && starts_with_literal (self, at))
      return at;
  }
  return NULL;
}

gboolean
ws_pattern_may_be_in (const WsPattern *pattern, WsText text)
{
  if (!pattern->compares_bytes)
    return !lacks_needed_letter (pattern, text);
  return find_bytes (pattern, text.bytes, text.bytes + text.length) != NULL;
}

gboolean
ws_pattern_may_be_of (const WsPattern *pattern, const char *alphabet)
{
  for (const char *at = pattern->literal; at != NULL && *at != '\0'; at = g_utf8_next_char (at)) {
    gunichar character = g_utf8_get_char (at);

    if (g_utf8_strchr (alphabet, -1, g_unichar_tolower (character)) == NULL &&
        g_utf8_strchr (alphabet, -1, g_unichar_toupper (character)) == NULL)
      return FALSE;
  }
  return !lacks_needed_letter (pattern, (WsText){ alphabet, strlen (alphabet) });
}

static gboolean
give_up (GError **error)
{
  g_set_error_literal (error, WS_ERROR, WS_FAILED_LIMIT,
                       _ ("This regular expression takes too many steps to match"));
  return FALSE;
}

gboolean
ws_pattern_matches (WsPattern *pattern, WsText text, GError **error)
{
  g_autoptr (GError) failure = NULL;

  if (pattern->compares_bytes)
    return (!(pattern->flags & WS_PATTERN_WHOLE_CELL) || text.length == pattern->length) &&
           find_bytes (pattern, text.bytes, text.bytes + text.length) != NULL;
  if (pattern->local != NULL) {
    WsRegexOutcome outcome = ws_regex_match (pattern->local, text, 0);

    return outcome == WS_REGEX_MATCH || (outcome == WS_REGEX_FAILED && give_up (error));
  }
  return g_regex_match_full (get_regex (pattern, text), text.bytes, (gssize) text.length, 0, 0,
                             NULL, &failure) ||
         (failure != NULL && give_up (error));
}

typedef struct {
  const GRegex *regex;
  char *unknown; /* the first group that it lacks */
} Translation;

/* To the spelling that GLib expands. */
static gboolean
translate_reference (const GMatchInfo *match, GString *out, gpointer data)
{
  Translation *translation = data;
  g_autofree char *whole = g_match_info_fetch (match, 0);
  g_autofree char *group = g_match_info_fetch (match, 1);

  if (group == NULL || *group == '\0') {
    g_string_append (out, g_str_has_suffix (whole, "$") ? "$" : whole);
    return FALSE;
  }
  g_string_append_printf (out, "\\g<%s>", group);
  if (!g_ascii_string_to_unsigned (group, 10, 0, g_regex_get_capture_count (translation->regex),
                                   NULL, NULL) &&
      g_regex_get_string_number (translation->regex, group) < 0)
    translation->unknown = g_steal_pointer (&group);
  return translation->unknown != NULL;
}

char *
ws_pattern_read_replacement (WsPattern *pattern, const char *typed, GError **error)
{
  g_autoptr (GRegex) references = NULL;
  g_autofree char *replacement = NULL;
  Translation translation = { pattern->regexes[0], NULL };

  if (!(pattern->flags & WS_PATTERN_REGEX))
    return g_strdup (typed);
  references = g_regex_new (
      "(?|\\$([0-9]+)|\\$\\{(\\w+)\\}|\\\\([0-9])|\\\\g<(\\w+)>)|\\$\\$|\\\\.", 0, 0, NULL);
  replacement =
      g_regex_replace_eval (references, typed, -1, 0, 0, translate_reference, &translation, error);
  if (translation.unknown != NULL) {
    g_set_error (error, WS_ERROR, WS_FAILED_SYNTAX, _ ("The regular expression has no group “%s”"),
                 translation.unknown);
    g_free (translation.unknown);
    return NULL;
  }
  return replacement != NULL && g_regex_check_replacement (replacement, NULL, error)
             ? g_steal_pointer (&replacement)
             : NULL;
}

/* These three return how much of `text` they have dealt with. */
static gsize
replace_bytes (const WsPattern *self, const char *replacement, WsText text, GString *out)
{
  const char *rest = text.bytes, *match;

  if ((self->flags & WS_PATTERN_WHOLE_CELL) && text.length != self->length)
    return 0;
  while ((match = find_bytes (self, rest, text.bytes + text.length)) != NULL) {
    ws_append (out, rest, match - rest);
    ws_append (out, replacement, strlen (replacement));
    rest = match + self->length;
  }
  return rest - text.bytes;
}

static gsize
replace_matches (WsPattern *self, const char *replacement, WsText text, GString *out,
                 GError **error)
{
  g_autoptr (GMatchInfo) match = NULL;
  int done = -1;

  for (gboolean found = g_regex_match_full (get_regex (self, text), text.bytes,
                                            (gssize) text.length, 0, 0, &match, error);
       found; found = g_match_info_next (match, error)) {
    g_autofree char *expanded = NULL;
    int start, end;

    /* Or .* would match again, with nothing, at the end of what it has just taken. */
    if (!g_match_info_fetch_pos (match, 0, &start, &end) || start < done || end <= done ||
        start > end)
      continue;
    if (self->flags & WS_PATTERN_REGEX)
      expanded = g_match_info_expand_references (match, replacement, NULL);
    g_string_append_len (out, text.bytes + MAX (done, 0), start - MAX (done, 0));
    g_string_append (out, expanded != NULL ? expanded : replacement);
    done = end;
  }
  return MAX (done, 0);
}

/* The number of the group in \g<1>, which it moves past; -1 for any other escape. */
static int
take_group (const char **escape)
{
  const char *at = *escape;

  if (at[1] != 'g' || at[2] != '<' || !g_ascii_isdigit (at[3]) || at[4] != '>')
    return -1;
  *escape += strlen ("\\g<1>");
  return at[3] - '0';
}

static gboolean
can_replace_locally (const WsPattern *self, const char *replacement)
{
  while ((self->flags & WS_PATTERN_REGEX) && (replacement = strchr (replacement, '\\')) != NULL) {
    if (take_group (&replacement) < 0)
      return FALSE;
  }
  return self->local != NULL;
}

static void
expand_locally (const WsPattern *self, const char *replacement, WsText text, GString *out)
{
  for (const char *escape;
       (self->flags & WS_PATTERN_REGEX) && (escape = strchr (replacement, '\\')) != NULL;
       replacement = escape) {
    gsize start, end;

    ws_append (out, replacement, escape - replacement);
    if (ws_regex_get_group (self->local, take_group (&escape), &start, &end) && start < end)
      ws_append (out, text.bytes + start, end - start);
  }
  ws_append (out, replacement, strlen (replacement));
}

/* It goes on from each match as GRegex does. */
static gsize
replace_locally (const WsPattern *self, const char *replacement, WsText text, GString *out,
                 GError **error)
{
  gssize done = -1;

  for (gsize at = 0, start, end; at <= text.length;) {
    WsRegexOutcome outcome = ws_regex_match (self->local, text, at);

    if (outcome == WS_REGEX_FAILED)
      give_up (error);
    if (outcome != WS_REGEX_MATCH || !ws_regex_get_group (self->local, 0, &start, &end))
      break;
    if (end > at)
      at = end;
    else
      at = at < text.length ? (gsize) (g_utf8_next_char (text.bytes + at) - text.bytes) : at + 1;
    if ((gssize) start < done || (gssize) end <= done || start > end)
      continue;
    ws_append (out, text.bytes + MAX (done, 0), start - MAX (done, 0));
    expand_locally (self, replacement, text, out);
    done = (gssize) end;
  }
  return MAX (done, 0);
}

gboolean
ws_pattern_replace (WsPattern *pattern, const char *replacement, WsText text, GString *out,
                    GError **error)
{
  g_autoptr (GError) failure = NULL;
  gsize done;

  g_string_truncate (out, 0);
  if (pattern->expression == NULL)
    done = replace_bytes (pattern, replacement, text, out);
  else if (can_replace_locally (pattern, replacement))
    done = replace_locally (pattern, replacement, text, out, &failure);
  else
    done = replace_matches (pattern, replacement, text, out, &failure);
  if (failure != NULL)
    return give_up (error);
  ws_append (out, text.bytes + done, text.length - done);
  return out->len != text.length || memcmp (out->str, text.bytes, text.length) != 0;
}
