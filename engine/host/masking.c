/* A masked call is evaluated as it stands, but with its arrays cut down to the rows of the sought
 * group. Any more rows would do no harm, and a few are added as witnesses of the rest: the first
 * two of other groups, and the first of those that has an error. */

#include <string.h>

#include "base/memory.h"
#include "base/sorted.h"
#include "base/workers.h"
#include "functions/criterion.h"
#include "functions/running.h"
#include "host/evaluation.h"
#include "index/partition.h"
#include "plan/outside.h"

/* With fewer rows that ask, or fewer in the arrays, grouping does not pay. */
#define MIN_ROWS 8
#define MIN_HEIGHT 16

#define BYTES_PER_ROW 64
#define N_WITNESSES 2

/* A number that is no key, short of one that is made to be. */
#define UNMATCHED 0x1.9E3779B97F4A7p-900

typedef struct {
  WsArgument whole;
  gboolean is_read;
  WsValue *by_member; /* its first column, if it is read and has no others */
} Part;

/* What all rows and threads share. */
typedef struct {
  gboolean is_usable;
  WsRow height, n_own_rows; /* the others are like the last of these */
  GArray *parts;            /* Part */
  WsArgument keys[WS_MAX_MASK_KEYS];
  WsPartition partition;
  GArray *errors; /* the rows that have one outside their group */
} Groups;

typedef struct {
  WsArgument kept;
  WsRow kept_row;
  gboolean has_kept;
} Saved;

struct WsMasking {
  WsMask *mask;
  GPtrArray *held; /* what is evaluated before the arrays are cut */
  const Groups *groups;
  WsMembers members;
  guint n_witnesses;
  guint32 witnesses[N_WITNESSES + 1]; /* rows, in order */
  guint32 places[N_WITNESSES + 1];    /* how many members come before each */
  Saved *saved;                       /* of the parts, and then of the named expressions */
};

WsMasking *
ws_masking_new (WsEvaluator *evaluator, const WsExpr *call)
{
  WsMask *mask = ws_rows_count (evaluator->rows) >= MIN_ROWS ? ws_mask_find (call) : NULL;
  WsMasking *self;

  if (mask == NULL)
    return NULL;

  /* Their values are set here, so no fused loop may take them in. */
  for (guint i = 0; i < mask->n_keys; i++) {
    WsExpr *equality = evaluator->bound->exprs->pdata[mask->equalities[i]->index];

    if (!equality->is_named)
      g_ptr_array_add (mask->named, equality);
    equality->is_named = TRUE;
  }
  self = g_new (WsMasking, 1);
  *self = (WsMasking){ mask, g_ptr_array_copy (mask->scalars, NULL, NULL),

                       .saved = g_new (Saved, mask->parts->len + mask->named->len) };
  for (guint i = 0; i < call->n_arguments; i++) {
    char letter = ws_mask_get_letter (call, i);

    if (!ws_letter_is_masked (letter) && letter != 'w')
      g_ptr_array_add (self->held, call->arguments[i]);
  }
  return self;
}

void
ws_masking_free (WsMasking *self)
{
  ws_mask_free (self->mask);
  g_ptr_array_unref (self->held);
  g_free (self->saved);
  g_free (self);
}

static WsValue
get_held (const WsEvaluator *evaluator, const WsExpr *expr)
{
  return ws_evaluator_at (evaluator, &evaluator->states[expr->index].kept, 0, 0);
}

/* Puts aside what is kept of the arrays, for the time in which they have another size; and back. */
static void
swap_arrays (WsEvaluator *evaluator, WsMasking *self, gboolean back)
{
  const GPtrArray *parts = self->mask->parts, *named = self->mask->named;

  for (guint i = 0; i < parts->len + named->len; i++) {
    const WsExpr *expr = i < parts->len ? parts->pdata[i] : named->pdata[i - parts->len];
    WsExprState *state = &evaluator->states[expr->index];
    Saved next = back ? self->saved[i] : (Saved){ .has_kept = FALSE };

    if (back)
      ws_argument_clear (&state->kept);
    else
      self->saved[i] = (Saved){ state->kept, state->kept_row, state->has_kept };
    state->n_holds += back ? -1 : 1;
    state->kept = next.kept;
    state->kept_row = next.kept_row;
    state->has_kept = next.has_kept;
  }
}

/* A blank equals 0, FALSE and empty text, so all four are one group. */
static void
find_keys (WsTexts *texts, const WsValue *values, int count, WsValue *keys, gsize stride)
{
  ws_find_keys (texts, WS_KEY_EXACT, values, count, keys, stride);
  for (WsValue *key = keys; key < keys + count * stride; key += stride)
    *key = *key == 0 || *key == WS_FALSE || *key == WS_TEXT ? WS_BLANK : *key;
}

typedef struct {
  const WsCells *cells;
  guint n_keys;
  const WsArgument *keys;
} Keys;

static const WsValue *
read_cells (gconstpointer data, guint column, guint32 first, int count, WsValue *scratch)
{
  const Keys *keys = data;

  return ws_argument_read (keys->cells, &keys->keys[column], 0,
                           (WsRows){ (WsRow) first, (WsRow) first + count }, scratch);
}

static int
read_keys (gconstpointer data, guint32 first, int count, int *kept, WsValue *tuples)
{
  const Keys *keys = data;
  WsValue scratch[WS_PARTITION_BLOCK];

  for (guint i = 0; i < keys->n_keys; i++)
    find_keys (keys->cells->texts, read_cells (data, i, first, count, scratch), count, tuples + i,
               keys->n_keys);
  for (int i = 0; i < count; i++)
    kept[i] = i;
  return count;
}

static gboolean
group_rows (WsEvaluator *evaluator, const WsMask *mask, Groups *groups)
{
  for (guint i = 0; i < mask->n_keys; i++) {
    groups->keys[i] = ws_evaluate (evaluator, mask->keys[i]);
    if (ws_argument_width (&groups->keys[i]) > 1 ||
        ws_argument_height (&groups->keys[i]) != groups->height)
      return FALSE;
  }
  ws_partition_init (&groups->partition,
                     &(WsKeySource){ groups->n_own_rows, mask->n_keys, read_keys, mask->n_keys,
                                     read_cells,
                                     &(Keys){ evaluator->cells, mask->n_keys, groups->keys } });
  return TRUE;
}

static void
arrange_parts (const WsCells *cells, Groups *groups)
{
  for (guint i = 0; i < groups->parts->len; i++) {
    Part *part = &g_array_index (groups->parts, Part, i);

    if (!part->is_read || ws_argument_width (&part->whole) > 1)
      continue;
    part->by_member = ws_memory_new_unset (groups->n_own_rows * sizeof (WsValue));
    ws_partition_deal (&groups->partition, read_cells, &(Keys){ cells, 1, &part->whole }, 0,
                       part->by_member);
  }
}

static void
part_clear (gpointer part)
{
  g_free (((Part *) part)->by_member);
  ws_argument_clear (&((Part *) part)->whole);
}

/* A zero is idle in a sum, but not in a mean. One witness serves for the greatest or least. */
static gboolean
is_idle_in_total (const WsFunction *total, WsValue value)
{
  const WsValue some[] = { ws_number (1), ws_number (2), 0, 0 };

  if (total->element != NULL && total->mismatch == 0)
    value = ws_function_find (total->element)->scalar (&value);
  if (!ws_is_number (value) || total->summary == WS_SUMMARY_MAX || total->summary == WS_SUMMARY_MIN)
    return TRUE;
  return value == 0 && total->summary == WS_SUMMARY_SUM && total->signature[0] == 'n' &&
         ws_running_total (total, some, 3) == ws_running_total (total, some, 4);
}

/* Whether the modes allow any masking; and what they say of a lookup. */
static gboolean
read_modes (const WsEvaluator *evaluator, const WsExpr *call, gboolean *is_exact, WsValue *wanted)
{
  const char *letters = call->function->masking;

  *is_exact = letters != NULL && strchr (letters, 'e') != NULL;
  for (guint i = 0; i < call->n_arguments; i++) {
    char letter = ws_mask_get_letter (call, i);
    WsValue mode;

    if (letter == 'v')
      *wanted = get_held (evaluator, call->arguments[i]);
    if (strchr ("eEuta", letter) == NULL)
      continue;
    mode = ws_texts_coerce (evaluator->cells->texts, WS_TO_NUMBER,
                            get_held (evaluator, call->arguments[i]));
    if (!ws_is_number (mode) || (letter == 'u' && fabs (ws_real_of (mode)) >= 2) ||
        (letter == 't' && mode == 0) || (letter == 'a' && ws_real_of (mode) < 12))
      return FALSE;
    *is_exact = letter == 'e' || letter == 'E' ? mode == 0 : *is_exact;
  }
  return TRUE;
}

static gboolean
is_idle (const WsEvaluator *evaluator, const WsExpr *call, char letter, WsValue value)
{
  WsTexts *texts = evaluator->cells->texts;
  WsValue wanted = WS_BLANK;
  gboolean is_exact;

  if (letter == WS_MASK_TOTALLED || letter == WS_MASK_FACTOR)
    return is_idle_in_total (call->function, value);
  if (!read_modes (evaluator, call, &is_exact, &wanted))
    return FALSE;
  if (letter == 'k')
    return (ws_is_number (wanted) || ws_is_boolean (wanted)) &&
           (ws_type_key (value) != ws_type_key (wanted) ||
            (is_exact && ws_exact_key (texts, value) != ws_exact_key (texts, wanted)));
  if (letter == 'n' || ws_is_error (value))
    return !ws_is_number (value);
  if (letter == 'f')
    return ws_texts_coerce (texts, WS_TO_LOGICAL, value) == 0;
  return ws_group_key (texts, value) == WS_BLANK;
}

typedef struct {
  WsRow height, n_own_rows;
} Checked;

/* Marks the rows with errors. All other values have to be one that is idle, unless `any_will_do`.
 */
static gboolean
check_array (WsEvaluator *evaluator, const WsExpr *call, guint index, gboolean any_will_do,
             Checked checked, guint8 *has_error)
{
  g_auto (WsArgument) array = ws_evaluate (evaluator, call->arguments[index]);
  char letter = ws_mask_get_letter (call, index);
  WsValue scratch[WS_BLOCK_ROWS], usual = WS_ERROR_NA;
  gboolean has_errors = FALSE;

  if (ws_argument_height (&array) != checked.height ||
      (ws_argument_width (&array) > 1 && (letter == 'k' || letter == 'f')))
    return FALSE;
  for (int column = 0; column < ws_argument_width (&array); column++) {
    for (WsRow first = 0; first < checked.n_own_rows; first += WS_BLOCK_ROWS) {
      WsRows rows = { first, MIN (first + WS_BLOCK_ROWS, checked.n_own_rows) };
      const WsValue *values = ws_argument_read (evaluator->cells, &array, column, rows, scratch);

      for (int i = 0; i < ws_rows_count (rows); i++) {
        if (ws_is_error (values[i]))
          has_errors = has_error[first + i] = TRUE;
        else if (values[i] != usual && !any_will_do && !ws_is_error (usual))
          return FALSE;
        else
          usual = values[i];
      }
    }
  }

  /* Totals go by columns, so in several the first row with an error may not be the one they meet.
   */
  if (has_errors && ws_argument_width (&array) > 1)
    return FALSE;
  return (any_will_do || is_idle (evaluator, call, letter, usual)) &&
         is_idle (evaluator, call, letter, WS_ERROR_NA);
}

/* Evaluates the masked arrays as they are when no key matches. */
static gboolean
check_outside (WsEvaluator *evaluator, const WsMask *mask, Checked checked, Groups *groups)
{
  const WsExpr *call = mask->call;
  g_autofree WsValue *own = g_new (WsValue, mask->scalars->len);
  g_autofree guint8 *has_error = g_new0 (guint8, checked.n_own_rows);
  WsValue unmatched = ws_number (UNMATCHED);
  gboolean is_fine = TRUE;

  for (guint i = 0; i < mask->scalars->len; i++) {
    const WsExpr *scalar = mask->scalars->pdata[i];

    own[i] = get_held (evaluator, scalar);
    if (scalar->varies)
      ws_evaluator_keep (evaluator, scalar, ws_argument_from_value (ws_number (1)));
  }
  for (guint i = 0; i < mask->n_keys; i++)
    ws_evaluator_keep (evaluator, mask->sought[i], ws_argument_from_value (unmatched));
  for (guint i = 0; is_fine && i < call->n_arguments; i++) {
    char letter = ws_mask_get_letter (call, i);

    if (ws_letter_is_masked (letter))
      is_fine = check_array (evaluator, call, i, letter == WS_MASK_FACTOR && call->n_arguments > 1,
                             checked, has_error);
  }
  for (guint i = 0; i < mask->scalars->len; i++)
    ws_evaluator_keep (evaluator, mask->scalars->pdata[i], ws_argument_from_value (own[i]));
  for (guint i = 0; i < mask->named->len; i++)
    ws_evaluator_forget (evaluator, mask->named->pdata[i]);
  for (guint32 row = 0; row < (guint32) checked.n_own_rows; row++) {
    if (has_error[row])
      g_array_append_val (groups->errors, row);
  }
  return is_fine;
}

/* Of a range that moves: all that the run's rows read of it; empty if that is not finished. */
static WsArea
find_whole_area (const WsEvaluator *evaluator, const WsExpr *part)
{
  gboolean is_finished =
      ws_rows_count (ws_host_find_extent (evaluator->host, &part->range, evaluator->rows)) > 0;

  return (WsArea){ part->range.first_column, part->range.end_column,
                   is_finished ? ws_range_reach (&part->range, evaluator->rows)
                               : (WsRows){ 0, 0 } };
}

static gboolean
take_parts (WsEvaluator *evaluator, const WsMask *mask, Groups *groups)
{
  for (guint i = 0; i < mask->parts->len; i++) {
    const WsExpr *expr = mask->parts->pdata[i];
    WsArgument part = expr->varies ? ws_argument_from_area (find_whole_area (evaluator, expr))
                                   : ws_evaluate (evaluator, expr);

    g_array_append_vals (groups->parts, &(Part){ part, ws_mask_reads (mask, expr), NULL }, 1);
    groups->height = i == 0 ? ws_argument_height (&part) : groups->height;
    if (ws_argument_height (&part) != groups->height || groups->height < MIN_HEIGHT)
      return FALSE;
    groups->n_own_rows =
        MAX (groups->n_own_rows,
             expr->varies ? groups->height : ws_evaluator_count_own_rows (evaluator, &part));
  }
  return groups->n_own_rows >= MIN_HEIGHT &&
         ws_memory_check ((guint64) groups->n_own_rows *
                              (BYTES_PER_ROW + mask->parts->len * sizeof (WsValue)),
                          NULL);
}

typedef struct {
  const WsCells *cells;
  const WsArgument *part;
  WsRows rows;
  gboolean is_factor, has_failed;
} Scan;

WS_VECTORISED static void
scan_chunk (gpointer data, guint chunk, guint worker)
{
  Scan *scan = data;
  WsRows rest = ws_rows_get_chunk (scan->rows, chunk);
  WsValue scratch[WS_BLOCK_ROWS], n_errors = 0, n_others = 0;

  for (; rest.first < rest.end; rest.first += WS_BLOCK_ROWS) {
    int count = MIN (WS_BLOCK_ROWS, rest.end - rest.first);
    const WsValue *values = ws_argument_read (scan->cells, scan->part, 0,
                                              (WsRows){ rest.first, rest.first + count }, scratch);

    for (int i = 0; i < count; i++) {
      n_errors += ws_is_error (values[i]);
      n_others += ((values[i] & WS_MAGNITUDE_MASK) > WS_BITS_OF (WS_MAX_PLAIN_FACTOR)) &
                  (values[i] != WS_BLANK) & !ws_is_boolean (values[i]);
    }
  }
  if ((scan->is_factor ? n_others : n_errors) > 0)
    g_atomic_int_set (&scan->has_failed, TRUE);
}

/* Whether any one row tells what the arrays are outside the group. */
static gboolean
is_even_outside (const WsCells *cells, const WsMask *mask, const Groups *groups)
{
  g_autoptr (GPtrArray) compared = g_ptr_array_new ();
  g_autoptr (GPtrArray) factors = g_ptr_array_new ();
  const WsGroupTable *table = &groups->partition.table;
  Scan scan = { cells, .rows = { 0, groups->n_own_rows } };

  scan.has_failed = !ws_mask_is_even_outside (mask, compared, factors);
  for (gsize i = 0; i < (gsize) table->n_groups * table->n_keys; i++)
    scan.has_failed |= ws_is_error (table->keys[i]);
  for (guint i = 0; !scan.has_failed && i < mask->parts->len; i++) {
    scan.part = &g_array_index (groups->parts, Part, i).whole;
    scan.is_factor = g_ptr_array_find (factors, mask->parts->pdata[i], NULL);
    if (!scan.is_factor && !g_ptr_array_find (compared, mask->parts->pdata[i], NULL))
      continue;
    if (ws_argument_width (scan.part) > 1)
      return FALSE;
    ws_workers_run (ws_rows_count_chunks (scan.rows), scan_chunk, &scan);
  }
  return !scan.has_failed;
}

/* Their first rows. */
static void
keep_parts (WsEvaluator *evaluator, const WsMask *mask, const Groups *groups, WsRow height)
{
  for (guint i = 0; i < mask->named->len; i++)
    ws_evaluator_forget (evaluator, mask->named->pdata[i]);
  for (guint i = 0; i < groups->parts->len; i++) {
    WsArgument part = ws_argument_copy (&g_array_index (groups->parts, Part, i).whole);

    part.area.rows.end = part.area.rows.first + height;
    ws_evaluator_keep (evaluator, mask->parts->pdata[i], part);
  }
}

/* An error in all the rows needs no list, as the first witness has it. */
static gboolean
group_and_check (WsEvaluator *evaluator, const WsMask *mask, Groups *groups)
{
  Checked checked = { groups->height, groups->n_own_rows };

  keep_parts (evaluator, mask, groups, groups->height);
  if (!group_rows (evaluator, mask, groups))
    return FALSE;
  if (is_even_outside (evaluator->cells, mask, groups))
    checked = (Checked){ N_WITNESSES, N_WITNESSES };
  keep_parts (evaluator, mask, groups, checked.height);
  return check_outside (evaluator, mask, checked, groups);
}

typedef struct {
  WsEvaluator *evaluator;
  WsMasking *masking;
} Asker;

static gpointer
build_groups (gconstpointer key, gsize key_size, gconstpointer data)
{
  WsEvaluator *evaluator = ((const Asker *) data)->evaluator;
  WsMasking *self = ((const Asker *) data)->masking;
  Groups *groups = g_new0 (Groups, 1);

  groups->parts = g_array_new (FALSE, FALSE, sizeof (Part));
  groups->errors = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_array_set_clear_func (groups->parts, part_clear);
  if (!take_parts (evaluator, self->mask, groups))
    return groups;
  swap_arrays (evaluator, self, FALSE);
  groups->is_usable = group_and_check (evaluator, self->mask, groups);
  swap_arrays (evaluator, self, TRUE);
  if (groups->is_usable)
    arrange_parts (evaluator->cells, groups);
  return groups;
}

static void
groups_free (gpointer data)
{
  Groups *groups = data;

  ws_partition_clear (&groups->partition);
  for (guint i = 0; i < WS_MAX_MASK_KEYS; i++)
    ws_argument_clear (&groups->keys[i]);
  g_array_unref (groups->parts);
  g_array_unref (groups->errors);
  g_free (groups);
}

static const Groups *
get_groups (WsEvaluator *evaluator, WsMasking *self)
{
  static const WsCacheKind kind = { build_groups, groups_free, 1 };
  const WsExpr *part = self->mask->parts->pdata[0];
  const struct {
    gconstpointer formula, dynamic;
    guint32 column, call;
    WsRows bound_rows, rows;
  } key = { evaluator->bound->formula, evaluator->dynamic,
            evaluator->bound->column,  self->mask->call->index,
            evaluator->bound->rows,    part->varies ? evaluator->rows : (WsRows){ 0, 0 } };

  if (self->groups == NULL)
    self->groups = ws_cache_get (evaluator->host->cache, &kind, &key, sizeof key, 1,
                                 &(Asker){ evaluator, self }, NULL);
  return self->groups;
}

/* The rows of the whole parts that this row of the formula reads. */
static WsRows
find_window (const WsEvaluator *evaluator, const WsMasking *self)
{
  const WsExpr *part = self->mask->parts->pdata[0];
  WsRow top = g_array_index (self->groups->parts, Part, 0).whole.area.rows.first;
  WsRows rows;

  if (!part->varies)
    return (WsRows){ 0, self->groups->n_own_rows };
  rows = ws_range_area (&part->range, evaluator->row).rows;
  return (WsRows){ rows.first - top, rows.end - top };
}

static gboolean
is_member (const Groups *groups, WsMembers group, guint32 row)
{
  return group.first < group.end &&
         groups->partition.starts[groups->partition.groups[row]] == group.first;
}

static const guint32 *
get_member_rows (const WsMasking *self)
{
  return ws_partition_get_positions (&self->groups->partition) + self->members.first;
}

static guint32
count_members (const WsMasking *self)
{
  return self->members.end - self->members.first;
}

/* They come in order. */
static void
add_witness (WsMasking *self, guint32 row, guint32 place)
{
  self->places[self->n_witnesses] = place;
  self->witnesses[self->n_witnesses++] = row;
}

/* A row mostly seeks its own keys, and then needs no search. */
static WsMembers
find_group (const WsEvaluator *evaluator, const WsMasking *self, WsValue *tuple)
{
  const Groups *groups = self->groups;
  const WsPartition *partition = &groups->partition;
  WsRow row = evaluator->row - groups->keys[0].area.rows.first;
  gboolean is_own = row >= 0 && row < groups->n_own_rows;
  WsMembers found;

  for (guint i = 0; i < self->mask->n_keys; i++) {
    WsValue sought = get_held (evaluator, self->mask->sought[i]);

    is_own = is_own && sought == ws_evaluator_at (evaluator, &groups->keys[i], row, 0);
    find_keys (evaluator->cells->texts, &sought, 1, &tuple[i], 1);
  }
  if (is_own)
    return (WsMembers){ partition->starts[partition->groups[row]],
                        partition->starts[partition->groups[row] + 1] };
  ws_partition_find (partition, tuple, 1, &found);
  return found;
}

/* Returns whether the last of the own rows is in the group, and so all those below it. */
static gboolean
pick_rows (const WsEvaluator *evaluator, WsMasking *self, WsRows window, WsValue *tuple)
{
  const Groups *groups = self->groups;
  const guint32 *errors = (const guint32 *) groups->errors->data;
  WsMembers group = find_group (evaluator, self, tuple);

  self->members = group;
  if (window.end < groups->n_own_rows)
    self->members.end =
        group.first + ws_count_below (get_member_rows (self), count_members (self), window.end);
  if (window.first > 0)
    self->members.first +=
        ws_count_below (get_member_rows (self), count_members (self), window.first);

  self->n_witnesses = 0;
  for (guint32 row = window.first; row < (guint32) window.end && self->n_witnesses < N_WITNESSES;
       row++) {
    if (!is_member (groups, group, row))
      add_witness (self, row, row - window.first - self->n_witnesses);
  }
  for (guint i = ws_count_below (errors, groups->errors->len, window.first);
       i < groups->errors->len && errors[i] < (guint32) window.end; i++) {
    if (is_member (groups, group, errors[i]))
      continue;
    if (errors[i] > self->witnesses[self->n_witnesses - 1])
      add_witness (self, errors[i],
                   ws_count_below (get_member_rows (self), count_members (self), errors[i]));
    break;
  }
  return groups->height > groups->n_own_rows && is_member (groups, group, groups->n_own_rows - 1);
}

static guint32
count_picked (const WsMasking *self)
{
  return count_members (self) + self->n_witnesses;
}

/* The row of the whole parts that comes to that place. */
static WsRow
get_picked (const WsMasking *self, guint32 place)
{
  guint n_before = 0;

  for (; n_before < self->n_witnesses && self->places[n_before] + n_before <= place; n_before++) {
    if (self->places[n_before] + n_before == place)
      return (WsRow) self->witnesses[n_before];
  }
  return (WsRow) get_member_rows (self)[place - n_before];
}

static void
cut_part (const WsEvaluator *evaluator, const WsMasking *self, const Part *part, WsArray *array)
{
  guint32 done = 0;

  for (int i = 0; part->by_member == NULL && i < array->height * array->width; i++)
    array->values[i] = ws_evaluator_at (evaluator, &part->whole,
                                        get_picked (self, i / array->width), i % array->width);
  for (guint i = 0; part->by_member != NULL && i <= self->n_witnesses; i++) {
    guint32 end = i < self->n_witnesses ? self->places[i] : count_members (self);

    memcpy (array->values + done + i, part->by_member + self->members.first + done,
            (end - done) * sizeof (WsValue));
    if (i < self->n_witnesses)
      array->values[end + i] =
          ws_evaluator_at (evaluator, &part->whole, (WsRow) self->witnesses[i], 0);
    done = end;
  }
}

static WsValue
compare_key (const WsEvaluator *evaluator, const WsMasking *self, guint key, WsRow row)
{
  const WsExpr *equality = self->mask->equalities[key];
  guint side = equality->arguments[1] == self->mask->keys[key];
  WsValue values[2];

  values[side] = ws_evaluator_at (evaluator, &self->groups->keys[key], row, 0);
  values[!side] = get_held (evaluator, self->mask->sought[key]);
  ws_find_keys (evaluator->cells->texts, WS_KEY_EXACT, values, 2, values, 1);
  return equality->function->scalar (values);
}

/* It holds for all the members, unless their key stands for several values or is an error. */
static void
cut_equality (const WsEvaluator *evaluator, const WsMasking *self, guint key, WsValue sought,
              WsArray *array)
{
  for (WsRow i = 0; i < array->height; i++)
    array->values[i] = WS_TRUE;
  for (WsRow i = 0; (sought == WS_BLANK || ws_is_error (sought)) && i < array->height; i++)
    array->values[i] = compare_key (evaluator, self, key, get_picked (self, i));
  for (guint i = 0; i < self->n_witnesses; i++)
    array->values[self->places[i] + i] =
        compare_key (evaluator, self, key, (WsRow) self->witnesses[i]);
}

/* NULL if memory is short, and the expression then is an error. */
static WsArray *
replace_array (WsEvaluator *evaluator, const WsMasking *self, const WsExpr *expr, int width,
               WsRow n_more)
{
  WsArray *array = ws_array_new (&evaluator->budget, count_picked (self), width);

  ws_evaluator_keep (evaluator, expr,
                     array != NULL ? ws_argument_from_array (array, array->height + n_more)
                                   : ws_argument_from_value (WS_ERROR_NUM));
  return array;
}

static WsArgument
evaluate_group (WsEvaluator *evaluator, WsMasking *self, WsRows window)
{
  const Groups *groups = self->groups;
  const WsMask *mask = self->mask;
  WsValue tuple[WS_MAX_MASK_KEYS] = { 0 };
  WsRow n_more =
      pick_rows (evaluator, self, window, tuple) ? groups->height - groups->n_own_rows : 0;
  WsArgument result;
  WsArray *array;

  ws_host_note (evaluator->host, WS_REWRITE_MASK);
  swap_arrays (evaluator, self, FALSE);
  for (guint i = 0; i < groups->parts->len; i++) {
    const Part *part = &g_array_index (groups->parts, Part, i);

    if (part->is_read && (array = replace_array (evaluator, self, mask->parts->pdata[i],
                                                 ws_argument_width (&part->whole), n_more)) != NULL)
      cut_part (evaluator, self, part, array);
  }
  for (guint i = 0; i < mask->n_keys; i++) {
    if ((array = replace_array (evaluator, self, mask->equalities[i], 1, n_more)) != NULL)
      cut_equality (evaluator, self, i, tuple[i], array);
  }
  result = ws_evaluate_call (evaluator, mask->call);
  swap_arrays (evaluator, self, TRUE);

  /* A position among the picked rows. */
  if (ws_mask_get_letter (mask->call, 1) == 'k' && mask->call->function->signature[0] == 'n' &&
      !result.is_range && ws_is_number (result.value)) {
    guint32 place = (guint32) ws_real_of (result.value), within = MIN (place, count_picked (self));

    result.value =
        ws_number (get_picked (self, within - 1) + (WsRow) (place - within) - window.first + 1);
  }
  return result;
}

/* An error in all the rows is the same in a few, unless a function makes something else of it. */
static gboolean
has_usable_scalars (const WsEvaluator *evaluator, const WsMask *mask)
{
  for (guint i = 0; i < mask->scalars->len; i++) {
    const WsExpr *scalar = mask->scalars->pdata[i];
    WsValue value = get_held (evaluator, scalar);
    gboolean is_sought = FALSE;

    for (guint key = 0; key < mask->n_keys; key++)
      is_sought |= mask->sought[key] == scalar && !scalar->is_named;
    if (!ws_argument_is_single (&evaluator->states[scalar->index].kept) ||
        (mask->is_wrapped && scalar->varies &&
         (is_sought ? ws_is_error (value) : !ws_is_number (value))))
      return FALSE;
  }
  return TRUE;
}

WsArgument
ws_evaluate_masked (WsEvaluator *evaluator, WsMasking *self)
{
  WsRows window = { 0, 0 };
  WsArgument result;

  for (guint i = 0; i < self->held->len; i++)
    ws_evaluator_hold (evaluator, self->held->pdata[i]);
  if (has_usable_scalars (evaluator, self->mask) && get_groups (evaluator, self)->is_usable)
    window = find_window (evaluator, self);
  result = ws_rows_count (window) >= MIN_HEIGHT ? evaluate_group (evaluator, self, window)
                                                : ws_evaluate_call (evaluator, self->mask->call);
  for (guint i = 0; i < self->held->len; i++)
    ws_evaluator_release (evaluator, self->held->pdata[i]);
  return result;
}
