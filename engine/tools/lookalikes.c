/* It goes by the groups of digits in the text, and by what stands around them. */

#include "tools/lookalikes.h"

#include "base/bytes.h"
#include "base/workers.h"
#include "calc/result-cells.h"
#include "store/scan.h"
#include "text/field-scan.h"
#include "text/month-names.h"
#include "text/text-memo.h"

#define LONGEST_UNIT 6 /* in bytes, among these and the hedges */

/* No amount has more on one side, so the rest need no look. */
#define MOST_WORDS 2

/* In any case. Currencies count on both sides too. */
#define HEDGES " about approx around ca circa dr cr est from max min over under up btc eth "
#define UNITS                                                                                      \
  " k m b bn mn mio mrd tsd dr cr debit credit btc eth mg g kg t lb lbs oz mm cm km ft mi ml l "   \
  "ms s sec min h hr hrs std kb mb gb tb kib mib gib kw kwh mwh pcs stk stück x "

static WsCursor
find_digits (WsCursor text)
{
  while (text.at < text.end && !ws_is_digit (*text.at))
    text.at++;
  while (text.end > text.at && !ws_is_digit (text.end[-1]))
    text.end--;
  return text;
}

/* `words` has a space on either side of each. */
static gboolean
is_among (WsCursor word, const char *words)
{
  gsize length = word.end - word.at;
  char sought[LONGEST_UNIT + sizeof "  "] = " ";

  if (length > LONGEST_UNIT)
    return FALSE;
  for (gsize i = 0; i < length; i++)
    sought[1 + i] = ws_ascii_lower (word.at[i]);
  sought[1 + length] = ' ';
  return strstr (words, sought) != NULL;
}

static gboolean
is_year (const char *digits, gsize n_digits)
{
  return n_digits == 4 && memcmp (digits, "17", 2) >= 0 && memcmp (digits, "20", 2) <= 0;
}

typedef struct {
  int n_small, n_years;
  gboolean has_month, is_english;
} DateParts;

/* Any word may be a month that is unknown or misspelt, but not the Q of 2024-Q1, nor BMW. */
static gboolean
take_month (WsCursor *text, DateParts *parts)
{
  WsCursor word = ws_cursor_take_letters (text);
  const WsMonthName *name = ws_cursor_is_done (&word) ? NULL : ws_month_name_find (word);

  if (ws_cursor_is_done (&word)) {
    text->at++;
    return TRUE;
  }
  if (name != NULL && name->month == 0)
    return TRUE;
  if (parts->has_month || (name == NULL && (parts->n_small == 0 || word.end - word.at < 3 ||
                                            g_ascii_isupper (word.end[-1]))))
    return FALSE;
  parts->has_month = TRUE;
  parts->is_english = name != NULL && !ws_month_name_is_foreign (name);
  return TRUE;
}

/* A year at one end, and a day with a month as a number or a word; a time may follow. */
static gboolean
is_like_date (WsCursor text)
{
  DateParts parts = { 0 };

  while (!ws_cursor_is_done (&text) && parts.n_small + parts.n_years + parts.has_month < 3) {
    const char *start = text.at;
    gsize n_digits = ws_cursor_take_digits (&text);

    if (n_digits == 1 || n_digits == 2)
      parts.n_small++;
    else if (is_year (start, n_digits) && parts.n_small + parts.has_month != 1)
      parts.n_years++;
    else if (n_digits > 0 || !take_month (&text, &parts))
      return FALSE;
  }
  return (parts.n_years == 1 && parts.n_small + parts.has_month == 2) ||
         (parts.is_english && parts.n_small == 2);
}

/* In the order of how much it says for an amount. */
typedef enum {
  WORD_NONE,
  WORD_NAME,     /* Oak, TDI */
  WORD_COMMON,   /* pieces */
  WORD_DOUBTFUL, /* TRY, PHP */
  WORD_UNIT,     /* USD, kg, DR, about */
} WordKind;

/* What stands on one side of the digits. */
typedef struct {
  WordKind first;
  int n_words;
  gboolean has_currency, has_percent;
} Affix;

static WordKind
judge_word (WsCursor word, const char *units)
{
  if (is_among (word, units))
    return WORD_UNIT;
  return g_unichar_isupper (g_utf8_get_char (word.at)) ? WORD_NAME : WORD_COMMON;
}

static Affix
describe (WsCursor text, const char *units)
{
  Affix affix = { 0 };

  while (!ws_cursor_is_done (&text) && affix.n_words <= MOST_WORDS) {
    WsCursor word = { text.at, text.at };
    WsCurrencyKind kind = ws_currency_take (&text, &(WsCurrency){ 0 });
    WordKind found = kind == WS_CURRENCY_WORD ? WORD_DOUBTFUL : WORD_UNIT;

    affix.has_currency |= kind != WS_CURRENCY_NONE && kind != WS_CURRENCY_WORD;
    if (kind == WS_CURRENCY_SYMBOL)
      continue;
    if (kind == WS_CURRENCY_NONE) {
      while (text.at < text.end && g_unichar_isalpha (g_utf8_get_char (text.at)))
        text.at = g_utf8_next_char (text.at);
      word.end = text.at;
      if (ws_cursor_is_done (&word)) {
        affix.has_percent |= *text.at == '%';
        text.at = g_utf8_next_char (text.at);
        continue;
      }
      if (affix.n_words == 0)
        found = judge_word (word, units);
    }
    if (affix.n_words++ == 0)
      affix.first = found;
  }
  return affix;
}

/* 12.50 and 1,200, but not 1.6 or 12. */
static gboolean
has_digits_of_amount (WsCursor digits)
{
  const char *mark = digits.end;

  while (mark > digits.at && ws_is_digit (mark[-1]))
    mark--;
  return mark > digits.at && digits.end - mark >= 2 && (mark[-1] == '.' || mark[-1] == ',');
}

/* Digits that are no numeral: 1,2345.60, 5€50, 12:50 kr, 3 1/4 or the 1h 30 of 1h 30m. */
static gboolean
is_like_numeral (WsCursor digits, Affix after)
{
  gsize length = digits.end - digits.at;
  Affix within = describe (digits, UNITS);

  if (within.n_words > 0)
    return within.first == WORD_UNIT && after.first == WORD_UNIT;
  if (memchr (digits.at, '-', length) != NULL)
    return FALSE;
  if (length >= strlen ("3 1/4") && digits.end[-2] == '/' && digits.end[-4] == ' ')
    return TRUE;
  return within.has_currency || after.has_currency ||
         (memchr (digits.at, '.', length) != NULL && memchr (digits.at, ',', length) != NULL);
}

/* Room 12, iOS 17.2, PHP 8.1 and RM101 are names. */
static gboolean
may_lead (Affix before, WsCursor digits)
{
  if (before.first == WORD_UNIT)
    return before.n_words <= MOST_WORDS;
  if (before.n_words > 1 || digits.at[-1] != ' ')
    return FALSE;
  if (has_digits_of_amount (digits))
    return before.first == WORD_DOUBTFUL || g_ascii_isupper (digits.at[-2]);
  ws_cursor_take_digits (&digits);
  return before.first == WORD_DOUBTFUL && ws_cursor_is_done (&digits);
}

/* 12 Oak, 1.6 TDI, 12B, 1st and 100% cotton are names. */
static gboolean
may_follow (Affix after, WsCursor digits, gboolean has_marks)
{
  gboolean stands_apart = !ws_is_letter (*digits.end);

  if (after.n_words > MOST_WORDS || after.has_percent)
    return FALSE;
  if (after.first >= WORD_DOUBTFUL)
    return stands_apart || has_marks || !g_ascii_isupper (*digits.end) ||
           ws_is_letter (digits.end[1]);
  return has_digits_of_amount (digits) ||
         (after.first == WORD_COMMON && after.n_words == 1 && stands_apart && *digits.end != '-');
}

static gboolean
is_like_amount (WsCursor text, WsCursor digits)
{
  Affix before = describe ((WsCursor){ text.at, digits.at }, HEDGES), after;
  WsNumeral numeral = { 0 };
  gboolean has_marks;

  if (before.n_words > 0 && !may_lead (before, digits))
    return FALSE;
  after = describe ((WsCursor){ digits.end, text.end }, UNITS);
  after.has_currency |= before.has_currency;
  if (!ws_numeral_scan (digits, FALSE, &numeral) && !ws_numeral_scan (digits, TRUE, &numeral) &&
      !is_like_numeral (digits, after))
    return FALSE;
  if (numeral.padded_or_long)
    return before.n_words + after.n_words == 0 &&
           (after.has_currency || text.end[-1] == '-' || text.end[-1] == '+');
  if (numeral.like_a_code || numeral.marks == WS_MARKS_DOUBTFUL)
    return FALSE;
  has_marks = numeral.marks != WS_MARKS_NONE;
  if (after.n_words > 0)
    return (after.has_currency && after.n_words <= MOST_WORDS) ||
           may_follow (after, digits, has_marks);

  /* 1.1. is a section, [1] a footnote and +4477009 a telephone number. */
  return after.has_currency ||
         (text.end[-1] != '.' && (has_marks || strchr ("#+([{_", *text.at) == NULL));
}

static gboolean
looks_like_value (WsText text, gboolean among_codes)
{
  WsCursor trimmed = ws_cursor_trimmed (text.bytes, text.length), digits;

  if (text.length > WS_LONGEST_LOOKALIKE)
    return FALSE;
  digits = find_digits (trimmed);
  if (among_codes && ws_cursor_take_digits (&(WsCursor){ trimmed.at, trimmed.end }) ==
                         (gsize) (trimmed.end - trimmed.at))
    return FALSE;
  return !ws_cursor_is_done (&digits) &&
         (is_like_amount (trimmed, digits) || is_like_date (trimmed));
}

typedef struct {
  WsRow count, first;
} Found;

typedef struct {
  const WsColumn *values;
  WsRows rows;
  const WsRowMask *hidden;
  gboolean among_codes;
  GCancellable *cancellable;
  WsVerdicts verdicts;
  Found *found; /* by chunk */
} Search;

static gboolean
judge_text (gpointer data, int index, WsText text)
{
  return looks_like_value (text, ((const Search *) data)->among_codes);
}

static void
search_chunk (gpointer data, guint task, guint worker)
{
  const Search *search = data;
  WsRows rows = ws_rows_get_chunk (search->rows, task);
  Found found = { 0 };

  for (; (rows.first = ws_column_find (search->values, rows, ws_is_text)) < rows.end &&
         !g_cancellable_is_cancelled (search->cancellable);
       rows.first = MIN (rows.first + WS_MEMO_BLOCK, rows.end)) {
    int count = MIN (ws_rows_count (rows), WS_MEMO_BLOCK);
    WsValue copy[WS_MEMO_BLOCK];
    bool are_alike[WS_MEMO_BLOCK];

    ws_verdicts_read (
        &search->verdicts,
        ws_column_read (search->values, (WsRows){ rows.first, rows.first + count }, copy), count,
        judge_text, data, are_alike);
    for (int i = 0; i < count; i++) {
      if (are_alike[i] && !ws_row_mask_has (search->hidden, rows.first + i) && found.count++ == 0)
        found.first = rows.first + i;
    }
  }
  search->found[task] = found;
}

void
ws_lookalikes_add (WsLookalikes *self, const WsResults *results, int column, WsRows rows,
                   const WsRowMask *hidden, GCancellable *cancellable)
{
  const WsSheet *sheet = ws_results_get_sheet (results);
  const WsSheetColumn *cells = ws_sheet_get_column (sheet, column);
  const WsColumn *values =
      self->in_inputs ? cells->inputs : ws_results_get_column (results, column);
  Search search = {
    values,
    ws_rows_intersect (
        rows, (WsRows){ ws_sheet_get_header_row (sheet) + 1, ws_column_get_n_rows (values) }),
    hidden,
    cells->format.type == WS_COLUMN_TEXT,
    .cancellable = cancellable,
  };
  guint n_chunks = ws_rows_count_chunks (search.rows);
  g_autofree Found *found = g_new (Found, n_chunks);

  search.found = found;
  ws_verdicts_init (&search.verdicts, ws_results_get_texts (results), ws_rows_count (search.rows));
  ws_workers_run (n_chunks, search_chunk, &search);
  ws_verdicts_clear (&search.verdicts);
  for (guint i = 0; i < n_chunks; i++) {
    if (self->count == 0 && found[i].count > 0) {
      self->first = (WsPlace){ column, found[i].first };
      g_strlcpy (self->text,
                 ws_results_get_text (results, ws_column_get (values, found[i].first)).bytes,
                 sizeof self->text);
    }
    self->count += found[i].count;
  }
}
