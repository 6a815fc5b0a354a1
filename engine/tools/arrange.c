/* Finds the records of the table, without its totals, and sorts, filters or lists them. */

#include "tools/arrange.h"

#include "edit/batch.h"
#include "edit/sort.h"
#include "functions/order/walk.h"
#include "index/identity.h"
#include "tools/matcher.h"
#include "tools/tally.h"
#include "calc/result-cells.h"
#include "workbook/condition-private.h"

#define MAX_LABEL_CHARACTERS 80

/* More rows of totals than this are taken for data. */
#define MAX_TOTAL_ROWS 16

/* A longer run of SUBTOTAL numbers the rows, or sums them as it goes. */
static gboolean
is_row_of_totals (const WsSheet *sheet, WsArea body, WsRow row)
{
  for (int column = body.first_column; column < body.end_column; column++) {
    const WsRun *run = ws_runs_find (ws_sheet_get_column (sheet, column)->runs, row);

    if (run != NULL && ws_rows_count (run->rows) == 1 && ws_formula_calls_total (run->formula))
      return TRUE;
  }
  return FALSE;
}

static WsRows
find_records (const WsResults *results, int column)
{
  const WsSheet *sheet = ws_results_get_sheet (results);
  WsArea body = ws_sheet_find_table (sheet, ws_results_get_spills (results), column).body;
  WsRow limit = MAX (body.rows.end - MAX_TOTAL_ROWS, body.rows.first);

  while (body.rows.end > limit && is_row_of_totals (sheet, body, body.rows.end - 1))
    body.rows.end--;
  return body.rows;
}

GVariant *
ws_arrange_sort (const WsResults *results, const WsSortColumn *columns, guint n_columns,
                 GCancellable *cancellable, GError **error)
{
  const WsSheet *sheet = ws_results_get_sheet (results);
  g_autofree WsSortKey *keys = g_new (WsSortKey, n_columns);
  WsSort sort = {
    .rows = find_records (results, columns[0].column),
    .hidden = ws_sheet_get_hidden (sheet),
    .keys = keys,
    .n_keys = n_columns,
    .texts = ws_results_get_texts (results),
  };

  /* Rows that hold nothing but spilled cells cannot move. */
  sort.rows.end = MIN (sort.rows.end, ws_sheet_get_n_rows (sheet));
  for (guint i = 0; i < n_columns; i++)
    keys[i] =
        (WsSortKey){ ws_results_get_column (results, columns[i].column), columns[i].descending };
  return ws_sort_to_command (&sort, cancellable, error);
}

GVariant *
ws_arrange_filter (const WsResults *results, int column, GVariant *condition,
                   GCancellable *cancellable, GError **error)
{
  g_autoptr (GVariant) held = g_variant_ref_sink (condition);
  WsMatch match = { results, column, find_records (results, column), held, NULL };
  g_autoptr (WsRowMask) rejected = NULL;

  if (!ws_match_find_rejected (&match, &rejected, cancellable, error))
    return NULL;
  return ws_command_set_filter (column, held, rejected);
}

GVariant *
ws_arrange_reapply_filters (const WsResults *results, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) commands = ws_commands_new ();
  guint n_filters;
  const WsFilter *filters = ws_sheet_get_filters (ws_results_get_sheet (results), &n_filters);

  for (guint i = 0; i < n_filters; i++) {
    GVariant *command =
        ws_arrange_filter (results, filters[i].column, filters[i].condition, cancellable, error);

    if (command == NULL)
      return NULL;
    ws_commands_add (commands, command);
  }
  return ws_command_batch ((GVariant **) commands->pdata, commands->len);
}

GVariant *
ws_arrange_clear_filters (const WsSheet *sheet)
{
  g_autoptr (GPtrArray) commands = ws_commands_new ();
  guint n_filters;
  const WsFilter *filters = ws_sheet_get_filters (sheet, &n_filters);

  for (guint i = 0; i < n_filters; i++)
    ws_commands_add (commands, ws_command_clear_filter (filters[i].column));
  return ws_command_batch ((GVariant **) commands->pdata, commands->len);
}

static char *
make_label (const WsResults *results, int column, const WsTallyEntry *entry)
{
  WsColumnFormat format = ws_results_get_format (results, column, entry->row);
  g_autoptr (GString) shown = g_string_new (NULL);

  if (ws_identity_compare (ws_results_get_texts (results), entry->value, WS_BLANK) == 0)
    return NULL;
  ws_field_show (shown, &format, entry->value, ws_results_get_text (results, entry->value));
  g_strdelimit (shown->str, "\r\n\t", ' ');
  return g_utf8_substring (shown->str, 0,
                           MIN (g_utf8_strlen (shown->str, -1), MAX_LABEL_CHARACTERS));
}

static void
choice_clear (gpointer data)
{
  WsChoice *choice = data;

  g_variant_unref (choice->value);
  g_free (choice->label);
}

static GArray *
make_choices (const WsResults *results, int column, const GArray *tally)
{
  GArray *choices = g_array_new (FALSE, FALSE, sizeof (WsChoice));

  g_array_set_clear_func (choices, choice_clear);
  for (guint i = 0; i < tally->len; i++) {
    const WsTallyEntry *entry = &g_array_index (tally, WsTallyEntry, i);
    WsChoice choice = {
      g_variant_ref_sink (ws_condition_value_new (ws_results_get_texts (results), entry->value)),
      make_label (results, column, entry),
      entry->count,
    };

    g_array_append_val (choices, choice);
  }
  return choices;
}

static GArray *
tally_found (const WsResults *results, int column, const char *search, GCancellable *cancellable,
             GError **error)
{
  g_autoptr (WsRowMask) hidden =
      ws_sheet_find_hidden_by_others (ws_results_get_sheet (results), column);
  g_autoptr (GVariant) condition = g_variant_ref_sink (ws_condition_new_search (search, NULL));
  WsMatch match = { results, column, find_records (results, column), condition, hidden };
  g_autoptr (WsRowMask) skipped = NULL;

  if (!ws_match_find_rejected (&match, &skipped, cancellable, error))
    return NULL;
  return ws_tally_column (results, column, match.rows, skipped, cancellable, error);
}

WsChoices *
ws_arrange_list_choices (const WsResults *results, int column, const char *search, guint limit,
                         GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) tally = tally_found (results, column, search, cancellable, error);
  g_autoptr (GArray) frequent = tally != NULL ? ws_tally_most_frequent (tally, limit) : NULL;
  g_autoptr (GArray) sorted =
      tally != NULL ? ws_tally_sorted (frequent, results, cancellable, error) : NULL;
  WsChoices *choices;

  if (sorted == NULL)
    return NULL;
  choices = g_new (WsChoices, 1);
  *choices = (WsChoices){ make_choices (results, column, sorted), tally->len };
  return choices;
}

void
ws_choices_free (WsChoices *choices)
{
  g_array_unref (choices->listed);
  g_free (choices);
}
