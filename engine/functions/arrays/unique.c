/* Lines are numbered by their keys. A long column of text is first cut down to one row for each id,
 * and those texts are told apart by hashes, so that none needs a folded copy. */

#include "functions/arrays/unique.h"

#include "base/memory.h"
#include "base/sorted.h"
#include "base/workers.h"
#include "functions/arrays/lines.h"
#include "index/identity.h"

/* Longer lines are told apart in several rounds. */
#define PLACES_PER_ROUND 7

/* A thread's bitmap of ids has to be worth clearing. */
#define MIN_SHARE 4096
#define MAX_IDS_PER_ROW 256

/* Of a range, and of those that ask for it. */
#define MIN_GROWING_ROWS 32

/* Here empty text is no blank. */
static inline WsValue
distinguish_empty (WsValue key, WsValue value)
{
  return key == WS_BLANK && value != WS_BLANK ? WS_TEXT : key;
}

/* Some places of each line, after the group that the places before them put it in. */
typedef struct {
  const WsLines *lines;
  int first_place, n_places;
  const guint32 *groups; /* NULL in the first round */
} Round;

static int
read_round (gconstpointer data, guint32 first, int count, int *kept, WsValue *tuples)
{
  const Round *round = data;
  const WsLines *lines = round->lines;
  gsize n_keys = round->n_places + (round->groups != NULL);
  WsValue scratch[WS_KEY_BLOCK], keys[WS_KEY_BLOCK];

  for (int place = 0; place < round->n_places; place++) {
    const WsValue *values = scratch;

    if (!lines->across)
      values = ws_argument_read (lines->call->cells, lines->array, round->first_place + place,
                                 (WsRows){ (WsRow) first, (WsRow) first + count }, scratch);
    for (int i = 0; lines->across && i < count; i++)
      scratch[i] = ws_lines_at (lines, (int) first + i, round->first_place + place);
    ws_group_keys (lines->call->cells->texts, values, count, keys);
    for (int i = 0; i < count; i++)
      tuples[i * n_keys + place] = distinguish_empty (keys[i], values[i]);
  }
  for (int i = 0; i < count; i++) {
    kept[i] = i;
    if (round->groups != NULL)
      tuples[i * n_keys + round->n_places] = round->groups[first + i];
  }
  return count;
}

/* The group of each line. Free it. */
static guint32 *
group_lines (const WsLines *lines, guint32 n_lines, guint32 *n_groups)
{
  guint32 *groups = NULL;

  *n_groups = 0;
  for (int place = 0; place < lines->length && *n_groups < n_lines; place += PLACES_PER_ROUND) {
    g_autofree guint32 *before = groups;
    Round round = { lines, place, MIN (lines->length - place, PLACES_PER_ROUND), before };

    groups = ws_memory_new_unset (n_lines * sizeof *groups);
    *n_groups = ws_grouping_number (n_lines, round.n_places + (before != NULL), read_round, &round,
                                    groups, NULL);
  }
  return groups;
}

/* The first line of each group; with `only_once`, of each that has no other. */
static int
pick_firsts (const guint32 *groups, guint32 n_lines, guint32 n_groups, gboolean only_once,
             guint32 *picked)
{
  guint32 n_seen = 0, n_picked = 0;

  for (guint32 line = 0; n_seen < n_groups; line++) {
    picked[n_seen] = line;
    n_seen += groups[line] == n_seen;
  }
  if (!only_once)
    return (int) n_groups;
  for (guint32 line = 0; line < n_lines; line++) {
    if (picked[groups[line]] != line)
      picked[groups[line]] = G_MAXUINT32;
  }
  for (guint32 group = 0; group < n_groups; group++) {
    if (picked[group] != G_MAXUINT32)
      picked[n_picked++] = picked[group];
  }
  return (int) n_picked;
}

/* Some rows of the column, and those of them that have no text or the first of its id. */
typedef struct {
  WsRows rows;
  guint32 *kept, n_kept;
  guint64 *seen; /* a bit for each ws_text_index() */
} Share;

typedef struct {
  const WsLines *lines;
  Share *shares;
  WsValue *values; /* of the rows that are left in the end */
} Sieve;

/* `rows` may be NULL for consecutive ones from `first`. */
static inline void
keep_unseen (Share *share, const WsValue *values, const guint32 *rows, guint32 first, int count)
{
  guint64 *seen = share->seen;
  guint32 *next = share->kept + share->n_kept;

  for (int i = 0; i < count; i++) {
    if (ws_is_text (values[i])) {
      guint64 index = ws_text_index (values[i]), bit = (guint64) 1 << index % 64;

      if (seen[index / 64] & bit)
        continue;
      seen[index / 64] |= bit;
    }
    *next++ = rows != NULL ? rows[i] : first + i;
  }
  share->n_kept = next - share->kept;
}

static void
sift_share (gpointer data, guint task, guint worker)
{
  const Sieve *sieve = data;
  Share share = sieve->shares[task];
  WsValue scratch[WS_KEY_BLOCK];

  for (WsRow first = share.rows.first; first < share.rows.end; first += WS_KEY_BLOCK) {
    WsRows block = { first, MIN (first + WS_KEY_BLOCK, share.rows.end) };

    keep_unseen (
        &share,
        ws_argument_read (sieve->lines->call->cells, sieve->lines->array, 0, block, scratch), NULL,
        first, ws_rows_count (block));
  }
  sieve->shares[task] = share;
}

/* Lists in `rows`, which has room for all, those that do not repeat an id, and counts them. */
static guint32
drop_repeated_ids (const WsLines *lines, guint32 n_lines, gsize n_ids, guint32 *rows)
{
  guint n_shares =
      CLAMP (n_lines / MAX (MIN_SHARE, n_ids / MAX_IDS_PER_ROW), 1, ws_workers_get_count ());
  gsize n_words = n_ids / 64 + 1;
  g_autofree Share *shares = g_new (Share, n_shares);
  g_autofree guint64 *seen = g_new0 (guint64, n_shares * n_words);
  WsValue values[WS_KEY_BLOCK];

  for (guint64 i = 0; i < n_shares; i++) {
    WsRows own = { (WsRow) (n_lines * i / n_shares), (WsRow) (n_lines * (i + 1) / n_shares) };

    shares[i] = (Share){ own, rows + own.first, 0, seen + i * n_words };
  }
  ws_workers_run (n_shares, sift_share, &(Sieve){ lines, .shares = shares });
  for (const Share *share = shares + 1; share < shares + n_shares; share++) {
    for (guint32 first = 0; first < share->n_kept; first += WS_KEY_BLOCK) {
      int count = (int) MIN (share->n_kept - first, WS_KEY_BLOCK);

      ws_lines_copy_place (lines, 0, share->kept + first, count, values);
      keep_unseen (shares, values, share->kept + first, 0, count);
    }
  }
  return shares->n_kept;
}

static int
read_hashes (gconstpointer data, guint32 first, int count, int *kept, WsValue *keys)
{
  const Sieve *sieve = data;

  memcpy (keys, sieve->values + first, count * sizeof *keys);
  ws_hashed_keys (sieve->lines->call->cells->texts, keys, count);
  for (int i = 0; i < count; i++) {
    keys[i] = distinguish_empty (keys[i], sieve->values[first + i]);
    kept[i] = i;
  }
  return count;
}

/* Leaves in `rows` the first of each text, and counts them; 0 if unlike values share a hash. */
static guint32
drop_other_spellings (const WsLines *lines, guint32 *rows, guint32 n_rows)
{
  g_autofree WsValue *values = g_new (WsValue, n_rows);
  g_autofree guint32 *groups = g_new (guint32, n_rows);
  guint32 n_seen = 0;

  ws_lines_copy_place (lines, 0, rows, (int) n_rows, values);
  ws_grouping_number (n_rows, 1, read_hashes, &(Sieve){ lines, .values = values }, groups, NULL);
  for (guint32 i = 0; i < n_rows; i++) {
    if (groups[i] == n_seen) {
      values[n_seen] = values[i];
      rows[n_seen++] = rows[i];
    } else if (ws_identity_compare (lines->call->cells->texts, values[groups[i]], values[i]) != 0) {
      return 0;
    }
  }
  return n_seen;
}

/* 0 if the lines are not a long column of text, or if hashes fail. */
static guint32
pick_first_texts (const WsLines *lines, guint32 n_lines, guint32 **picked)
{
  guint32 counts[2];
  gsize n_ids;

  if (lines->across || lines->length > 1 || n_lines < MIN_SHARE ||
      !ws_is_text (ws_lines_at (lines, (int) n_lines / 2, 0)))
    return 0;
  ws_texts_count (lines->call->cells->texts, counts);
  n_ids = 2 * (gsize) MAX (counts[0], counts[1]);
  if (n_ids / MAX_IDS_PER_ROW > n_lines)
    return 0;
  *picked = g_new (guint32, n_lines);
  return drop_other_spellings (lines, *picked, drop_repeated_ids (lines, n_lines, n_ids, *picked));
}

/* Lists the lines that UNIQUE keeps, and counts them; -1 if memory is short. */
static int
pick_unique (const WsLines *lines, gboolean only_once, guint32 **picked)
{
  WsMemoryBudget *budget = lines->call->budget;
  int n_lines = MIN (lines->n_own + 1, lines->count);
  g_autofree guint32 *groups = NULL;
  guint32 n_groups;

  if (!ws_memory_budget_check_size (budget, n_lines, lines->length) ||
      !ws_memory_budget_take (budget, (guint64) n_lines * WS_BYTES_PER_LINE))
    return -1;
  if (!only_once && (n_groups = pick_first_texts (lines, n_lines, picked)) > 0)
    return (int) n_groups;
  g_free (*picked);
  groups = group_lines (lines, n_lines, &n_groups);
  *picked = ws_memory_new_unset (n_groups * sizeof **picked);
  return pick_firsts (groups, n_lines, n_groups, only_once, *picked);
}

/* The different rows of all that a growing range comes to hold. Each row's are the first of them.
 */
typedef struct {
  guint32 *rows;
  WsArgument values; /* no range if memory is short */
} Growth;

static gpointer
build_growth (gconstpointer key, gsize key_size, gconstpointer data)
{
  WsCall call = *(const WsCall *) data;
  WsArgument whole = ws_argument_from_value (0);
  Growth *growth = g_new0 (Growth, 1);
  WsLines lines;
  int count;

  whole.is_range = TRUE;
  whole.area = *(const WsArea *) key;
  call.result = &growth->values;
  lines = ws_lines_of (&call, &whole, FALSE);
  count = pick_unique (&lines, FALSE, &growth->rows);
  if (count > 0)
    ws_lines_return (&lines, growth->rows, count, 0);
  return growth;
}

static void
growth_free (gpointer data)
{
  Growth *growth = data;

  g_free (growth->rows);
  ws_argument_clear (&growth->values);
  g_free (growth);
}

/* NULL unless the range grows downwards, and enough rows ask. */
static const Growth *
find_growth (WsCall *call)
{
  static const WsCacheKind kind = { build_growth, growth_free, 1 };
  const WsArgument *range = &call->arguments[0];
  WsArea whole = { range->area.first_column, range->area.end_column, range->extent };

  if (call->n_rows < MIN_GROWING_ROWS || !ws_argument_is_cells (range) || !range->varies ||
      whole.rows.first != range->area.rows.first || whole.rows.end < range->area.rows.end ||
      ws_argument_height (range) < MIN_GROWING_ROWS)
    return NULL;
  return ws_cache_get (call->cache, &kind, &whole, sizeof whole, 1, call, &call->last_index);
}

WsValue
ws_unique (WsCall *call)
{
  WsLines lines = ws_lines_of (call, &call->arguments[0], ws_call_option (call, 1, 0) != 0);
  gboolean only_once = ws_call_option (call, 2, 0) != 0;
  const Growth *growth = lines.across || only_once ? NULL : find_growth (call);
  g_autofree guint32 *picked = NULL;
  int count;

  if (growth != NULL && growth->values.is_range) {
    count = (int) ws_count_below (growth->rows, ws_argument_height (&growth->values), lines.count);
    return ws_call_return_part (call, &growth->values, (WsArea){ 0, lines.length, { 0, count } });
  }
  count = pick_unique (&lines, only_once, &picked);
  return count >= 0 ? ws_lines_return (&lines, picked, count, 0) : WS_ERROR_NUM;
}
