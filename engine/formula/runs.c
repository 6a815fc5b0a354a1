/* Building and searching the runs, and finding them in the formulas of a file's rows. */

#include "formula/runs.h"

#include "formula/forecast.h"

/* How many formulas can take turns in a column before they are parsed again. */
#define N_RECENT 8

/* A run this long is likely to go on, and so worth a forecast. */
#define FORESEEABLE_ROWS 4

struct WsRunFinder {
  int column;
  GArray *runs;
  WsFormula *recent[N_RECENT]; /* the latest first */
  WsForecast forecast;         /* of the latest, in the last run */
};

static void
run_clear (gpointer data)
{
  ws_formula_unref (((WsRun *) data)->formula);
}

GArray *
ws_runs_new (void)
{
  GArray *runs = g_array_new (FALSE, FALSE, sizeof (WsRun));

  g_array_set_clear_func (runs, run_clear);
  return runs;
}

void
ws_runs_replace (GArray *runs, guint first, guint end, const GArray *others)
{
  for (guint i = 0; i < others->len; i++)
    ws_formula_ref (g_array_index (others, WsRun, i).formula);
  if (first < end)
    g_array_remove_range (runs, first, end - first);
  g_array_insert_vals (runs, first, others->data, others->len);
}

GArray *
ws_runs_copy (const GArray *runs)
{
  GArray *copy = ws_runs_new ();

  ws_runs_replace (copy, 0, 0, runs);
  return copy;
}

void
ws_runs_append (GArray *runs, WsRows rows, WsFormula *formula)
{
  WsRun *last = runs->len > 0 ? &g_array_index (runs, WsRun, runs->len - 1) : NULL;

  if (ws_rows_count (rows) == 0)
    return;
  if (last != NULL && last->rows.end == rows.first && ws_formula_equal (last->formula, formula))
    last->rows.end = rows.end;
  else
    g_array_append_vals (runs, &(WsRun){ rows, ws_formula_ref (formula) }, 1);
}

gboolean
ws_runs_cut_at_edge (const WsFormula *formula, int column, WsRows *rows)
{
  guint n_references;
  const WsReference *references = ws_formula_get_references (formula, &n_references);
  gboolean on_sheet = TRUE;

  for (guint i = 0; i < n_references; i++) {
    on_sheet &= ws_reference_is_on_sheet (&references[i], column, rows->first);
    for (int corner = 0; corner < 2; corner++) {
      WsCoordinate row = references[i].rows[corner];
      WsRow edge = rows->first + row.index < 0 ? -row.index : WS_MAX_ROWS - row.index;

      if (!row.absolute && edge > rows->first)
        rows->end = MIN (rows->end, edge);
    }
  }
  return on_sheet;
}

gboolean
ws_runs_append_filled (GArray *runs, int column, WsRows rows, WsFormula *formula, GError **error)
{
  guint n_references;
  const WsReference *references = ws_formula_get_references (formula, &n_references);

  for (WsRows part; rows.first < rows.end; rows.first = part.end) {
    g_autoptr (WsFormula) fitted = NULL;

    part = rows;
    if (ws_runs_cut_at_edge (formula, column, &part))
      fitted = ws_formula_ref (formula);
    else
      fitted = ws_formula_rewrite (formula, references, column, part.first, error);
    if (fitted == NULL)
      return FALSE;
    ws_runs_append (runs, part, fitted);

    /* The run that it joined may be spelled otherwise. */
    if (!ws_formula_check_length (g_array_index (runs, WsRun, runs->len - 1).formula, column,
                                  part.end - 1, error))
      return FALSE;
  }
  return TRUE;
}

void
ws_runs_append_slice (GArray *runs, const GArray *source, WsRows rows)
{
  for (guint i = ws_runs_search (source, rows.first); i < source->len; i++) {
    const WsRun *run = &g_array_index (source, WsRun, i);

    if (run->rows.first >= rows.end)
      break;
    ws_runs_append (runs, ws_rows_intersect (run->rows, rows), run->formula);
  }
}

guint
ws_runs_search (const GArray *runs, WsRow row)
{
  return ws_rows_search (runs->data, runs->len, sizeof (WsRun), row);
}

const WsRun *
ws_runs_find (const GArray *runs, WsRow row)
{
  return ws_runs_find_until (runs, row, &(WsRow){ WS_MAX_ROWS });
}

const WsRun *
ws_runs_find_until (const GArray *runs, WsRow row, WsRow *end)
{
  guint index = ws_runs_search (runs, row);
  const WsRun *next;

  if (index == runs->len)
    return NULL;
  next = &g_array_index (runs, WsRun, index);
  *end = MIN (*end, next->rows.first > row ? next->rows.first : next->rows.end);
  return next->rows.first > row ? NULL : next;
}

gboolean
ws_runs_overlap (const GArray *runs, WsRows rows)
{
  guint index = ws_runs_search (runs, rows.first);

  return index < runs->len && ws_rows_overlap (g_array_index (runs, WsRun, index).rows, rows);
}

WsRow
ws_runs_get_end (const GArray *runs)
{
  return runs->len > 0 ? g_array_index (runs, WsRun, runs->len - 1).rows.end : 0;
}

void
ws_runs_compare (const GArray *a, const GArray *b, WsRowSet *changed)
{
  g_auto (WsRowSet) different = { 0 };

  for (WsRows rows = WS_ALL_ROWS; a != b && rows.first < rows.end;
       rows = (WsRows){ rows.end, WS_MAX_ROWS }) {
    const WsRun *in_a = ws_runs_find_until (a, rows.first, &rows.end);
    const WsRun *in_b = ws_runs_find_until (b, rows.first, &rows.end);

    if (in_a != NULL && in_b != NULL ? !ws_formula_equal (in_a->formula, in_b->formula)
                                     : in_a != in_b)
      ws_row_set_add (&different, rows);
  }
  ws_row_set_add_all (changed, &different);
}

gboolean *
ws_runs_find_lone (const GArray *runs)
{
  g_autoptr (GHashTable) first_runs =
      g_hash_table_new ((GHashFunc) ws_formula_hash, (GEqualFunc) ws_formula_equal);
  gboolean *lone = g_new0 (gboolean, runs->len + 1);

  for (guint i = 0; i < runs->len; i++) {
    const WsRun *run = &g_array_index (runs, WsRun, i);
    gboolean *first = g_hash_table_lookup (first_runs, run->formula);

    if (first != NULL) {
      *first = FALSE;
    } else {
      lone[i] = ws_rows_count (run->rows) == 1;
      g_hash_table_insert (first_runs, run->formula, &lone[i]);
    }
  }
  return lone;
}

WsRunFinder *
ws_run_finder_new (int column)
{
  WsRunFinder *finder = g_new0 (WsRunFinder, 1);

  finder->column = column;
  finder->runs = ws_runs_new ();
  return finder;
}

static WsRun *
get_last_run (const WsRunFinder *finder)
{
  return &g_array_index (finder->runs, WsRun, finder->runs->len - 1);
}

/* The index of the recent formula that `text` spells, or N_RECENT. */
static int
find_recent (const WsRunFinder *finder, WsRow row, const char *text, gsize length)
{
  /* Only the parser counts characters. */
  if (length > WS_MAX_FORMULA_LENGTH)
    return N_RECENT;
  for (int i = 0; i < N_RECENT && finder->recent[i] != NULL; i++) {
    if (ws_formula_matches (finder->recent[i], row, text, length))
      return i;
  }
  return N_RECENT;
}

static gboolean
add_unforeseen (WsRunFinder *finder, WsRow row, const char *text, gsize length, GError **error)
{
  int index = find_recent (finder, row, text, length);
  gboolean goes_on = index == 0;
  WsFormula *formula;

  if (index < N_RECENT) {
    formula = finder->recent[index];
  } else {
    formula = ws_formula_parse (text, (gssize) length, finder->column, row, NULL, error);
    if (formula == NULL)
      return FALSE;
    index = N_RECENT - 1;
    g_clear_pointer (&finder->recent[index], ws_formula_unref);
  }
  for (; index > 0; index--)
    finder->recent[index] = finder->recent[index - 1];
  finder->recent[0] = formula;
  ws_runs_append (finder->runs, (WsRows){ row, row + 1 }, formula);
  if (goes_on && ws_rows_count (get_last_run (finder)->rows) >= FORESEEABLE_ROWS)
    ws_forecast_start (&finder->forecast, formula, row);
  return TRUE;
}

gboolean
ws_run_finder_add (WsRunFinder *finder, WsRow row, const char *text, gsize length, GError **error)
{
  if (!ws_forecast_take (&finder->forecast, row, text, length))
    return add_unforeseen (finder, row, text, length, error);
  get_last_run (finder)->rows.end++;
  return TRUE;
}

GArray *
ws_run_finder_finish (WsRunFinder *finder)
{
  GArray *runs = finder->runs;

  for (int i = 0; i < N_RECENT; i++)
    g_clear_pointer (&finder->recent[i], ws_formula_unref);
  ws_forecast_clear (&finder->forecast);
  g_free (finder);
  return runs;
}
