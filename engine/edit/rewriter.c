#include "edit/rewriter.h"

#include <string.h>

void
ws_rewriter_init (WsRewriter *rewriter, int old_column, int column)
{
  *rewriter = (WsRewriter){
    .old_column = old_column,
    .column = column,
    .runs = ws_runs_new (),
    .references = g_array_sized_new (FALSE, FALSE, sizeof (WsReference), 1),
    .latest = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) ws_formula_unref),
  };
}

void
ws_rewriter_clear (WsRewriter *rewriter)
{
  g_clear_pointer (&rewriter->runs, g_array_unref);
  g_clear_pointer (&rewriter->references, g_array_unref);
  g_clear_pointer (&rewriter->latest, g_hash_table_unref);
  ws_row_set_clear (&rewriter->edited);
}

WsReference *
ws_rewriter_begin (WsRewriter *rewriter, const WsFormula *formula, guint *n_references)
{
  const WsReference *references = ws_formula_get_references (formula, n_references);

  g_array_set_size (rewriter->references, *n_references);
  return memcpy (rewriter->references->data, references, *n_references * sizeof (WsReference));
}

static gboolean
has_references (const WsFormula *formula, const GArray *wanted)
{
  guint n_references;
  const WsReference *references = ws_formula_get_references (formula, &n_references);

  return n_references == wanted->len &&
         memcmp (references, wanted->data, n_references * sizeof (WsReference)) == 0;
}

static gboolean
reads_the_same (const WsRewriter *rewriter, const WsFormula *formula, WsRow old_row, WsRow row)
{
  guint n_references;
  const WsReference *old = ws_formula_get_references (formula, &n_references);

  for (guint i = 0; i < n_references; i++) {
    const WsReference *moved = &g_array_index (rewriter->references, WsReference, i);

    for (int corner = 0; corner < 2; corner++) {
      if (ws_coordinate_at (old[i].rows[corner], old_row) !=
              ws_coordinate_at (moved->rows[corner], row) ||
          ws_coordinate_at (old[i].columns[corner], rewriter->old_column) !=
              ws_coordinate_at (moved->columns[corner], rewriter->column))
        return FALSE;
    }
  }
  return TRUE;
}

static WsFormula *
rewrite (WsRewriter *rewriter, WsFormula *formula, WsRow row, GError **error)
{
  WsFormula *rewritten;

  if (has_references (formula, rewriter->references))
    return formula;
  rewritten = g_hash_table_lookup (rewriter->latest, formula);
  if (rewritten != NULL && has_references (rewritten, rewriter->references))
    return rewritten;
  rewritten = ws_formula_rewrite (formula, &g_array_index (rewriter->references, WsReference, 0),
                                  rewriter->column, row, error);
  if (rewritten != NULL)
    g_hash_table_insert (rewriter->latest, formula, rewritten);
  return rewritten;
}

gboolean
ws_rewriter_add (WsRewriter *rewriter, WsFormula *formula, WsRow old_row, WsRows rows,
                 GError **error)
{
  WsFormula *rewritten = rewrite (rewriter, formula, rows.first, error);

  if (!reads_the_same (rewriter, formula, old_row, rows.first))
    ws_row_set_add (&rewriter->edited, rows);
  return rewritten != NULL &&
         ws_runs_append_filled (rewriter->runs, rewriter->column, rows, rewritten, error);
}

/* In row order, so that no range is ever inserted before others. */
static WsRowSet
merge_row_sets (const WsRowSet *a, const WsRowSet *b)
{
  WsRowSet merged = { 0 };

  for (guint i = 0, j = 0; i < a->n_ranges || j < b->n_ranges;) {
    if (j == b->n_ranges || (i < a->n_ranges && a->ranges[i].first < b->ranges[j].first))
      ws_row_set_add (&merged, a->ranges[i++]);
    else
      ws_row_set_add (&merged, b->ranges[j++]);
  }
  return merged;
}

void
ws_rewriter_finish (WsRewriter *rewriter, WsSheetColumn *target, const WsRowSet *edited)
{
  WsRowSet merged = merge_row_sets (edited, &rewriter->edited);

  ws_sheet_column_take_runs (target, g_steal_pointer (&rewriter->runs));
  ws_row_set_clear (&target->edited);
  target->edited = merged;
}
