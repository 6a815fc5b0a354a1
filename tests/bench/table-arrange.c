/* Sorts and filters, from complete results to the new sheet. */

#include <time.h>

#include "base/memory.h"
#include "edit/command.h"
#include "measure.h"
#include "table.h"
#include "tools/arrange.h"
#include "../lone-sheet.h"
#include "workbook/sheet-private.h"

#define SEED 1
#define BYTES_PER_ROW 128
#define LISTED_VALUES 10000

enum {
  FRACTION,
  QUANTITY,
  PRICE,
  TOTAL,
  SUBTOTAL = TOTAL + 2
};

typedef struct {
  WsSheet *all, *filtered; /* the second keeps one quantity of five */
  BenchRunner *runner;
} Scene;

typedef struct {
  const char *name;
  gboolean starts_filtered;
  gboolean (*run) (const Scene *scene, GError **error);
} Task;

static void
add_random_column (WsSheet *sheet, GRand *rand, int n_values, double scale)
{
  WsRow n_rows = ws_sheet_get_n_rows (sheet);
  WsColumn *column = ws_column_new (n_rows);

  for (WsRows rows = { 1, n_rows }; rows.first < rows.end;) {
    WsRows part = ws_rows_in_chunk (rows);

    for (WsValue *out = ws_column_overwrite (column, part); rows.first < part.end; rows.first++)
      *out++ = ws_number (n_values > 0 ? g_rand_int_range (rand, 1, n_values + 1) / scale
                                       : g_rand_double (rand));
  }
  ws_sheet_append_file_column (sheet, column, ws_runs_new (), &(WsColumnFormat){ 0 });
}

static WsSheet *
make_sheet (int n_rows, GError **error)
{
  g_autoptr (WsStrings) strings = ws_strings_new ();
  g_autoptr (WsSheet) sheet = ws_sheet_new (strings, &(WsColumnFormat){ 0 });
  g_autoptr (GRand) rand = g_rand_new_with_seed (SEED);
  GVariant *formulas[] = {
    ws_command_set ((WsArea){ TOTAL, TOTAL + 1, { 1, n_rows + 1 } }, "=B2*C2"),
    ws_command_set ((WsArea){ SUBTOTAL, SUBTOTAL + 1, { 0, 1 } }, "=SUBTOTAL(9,D:D)"),
  };

  ws_sheet_set_file_rows (sheet, n_rows + 1);
  ws_sheet_set_header_row (sheet, 0);
  add_random_column (sheet, rand, 0, 1);
  add_random_column (sheet, rand, 5, 1);
  add_random_column (sheet, rand, 100000, 100);
  return apply_to_sheet (sheet, ws_command_batch (formulas, G_N_ELEMENTS (formulas)), error);
}

static WsSheet *
apply (const Scene *scene, GVariant *command, GError **error)
{
  return command != NULL
             ? apply_to_sheet (ws_results_get_sheet (scene->runner->results), command, error)
             : NULL;
}

static gboolean
sort (const Scene *scene, const WsSortColumn *columns, guint n_columns, GError **error)
{
  g_autoptr (WsSheet) sorted = apply (
      scene, ws_arrange_sort (scene->runner->results, columns, n_columns, NULL, error), error);

  return sorted != NULL;
}

static gboolean
sort_by_fraction (const Scene *scene, GError **error)
{
  return sort (scene, &(WsSortColumn){ FRACTION, FALSE }, 1, error);
}

static gboolean
sort_by_two (const Scene *scene, GError **error)
{
  return sort (scene, (WsSortColumn[]){ { QUANTITY, FALSE }, { PRICE, TRUE } }, 2, error);
}

static WsSheet *
filter (const Scene *scene, int column, WsConditionTest test, double operand, GError **error)
{
  g_autoptr (GPtrArray) operands = g_ptr_array_new ();

  g_ptr_array_add (operands, g_variant_new_double (operand));
  return apply (scene,
                ws_arrange_filter (scene->runner->results, column,
                                   ws_condition_new (test, operands, NULL), NULL, error),
                error);
}

static gboolean
filter_fractions (const Scene *scene, GError **error)
{
  g_autoptr (WsSheet) filtered = filter (scene, FRACTION, WS_CONDITION_GREATER, 0.5, error);

  return filtered != NULL;
}

static gboolean
filter_quantities (const Scene *scene, GError **error)
{
  g_autoptr (WsSheet) filtered = filter (scene, QUANTITY, WS_CONDITION_ONE_OF, 5, error);

  return filtered != NULL;
}

static gboolean
list_values (const Scene *scene, int column, GError **error)
{
  g_autoptr (WsChoices) choices =
      ws_arrange_list_choices (scene->runner->results, column, "", LISTED_VALUES, NULL, error);

  return choices != NULL;
}

static gboolean
list_fractions (const Scene *scene, GError **error)
{
  return list_values (scene, FRACTION, error);
}

static gboolean
list_quantities (const Scene *scene, GError **error)
{
  return list_values (scene, QUANTITY, error);
}

static gboolean
recalculate_filtered (const Scene *scene, GError **error)
{
  return bench_run (scene->runner, scene->filtered, FALSE, &(BenchTimes){ 0 }, error);
}

static const Task tasks[] = {
  { "sort by distinct numbers", FALSE, sort_by_fraction },
  { "sort by two columns", FALSE, sort_by_two },
  { "sort a filtered fifth", TRUE, sort_by_fraction },
  { "filter distinct numbers", FALSE, filter_fractions },
  { "filter five values", FALSE, filter_quantities },
  { "SUBTOTAL after a filter", FALSE, recalculate_filtered },
  { "list distinct numbers", FALSE, list_fractions },
  { "list five values", FALSE, list_quantities },
};

static gboolean
time_task (BenchTable *table, const Scene *scene, const Task *task, int repeat, GError **error)
{
  g_autofree double *wall_ms = g_new (double, repeat);
  g_autofree double *cpu_ms = g_new (double, repeat);

  for (int i = 0; i < repeat; i++) {
    gint64 start;
    clock_t cpu_start;

    if (!bench_run (scene->runner, task->starts_filtered ? scene->filtered : scene->all, FALSE,
                    &(BenchTimes){ 0 }, error))
      return FALSE;
    start = g_get_monotonic_time ();
    cpu_start = clock ();
    if (!task->run (scene, error))
      return FALSE;
    wall_ms[i] = bench_ms_since (start);
    cpu_ms[i] = (double) (clock () - cpu_start) * 1000 / CLOCKS_PER_SEC;
  }
  bench_table_add (table, "%s", task->name);
  bench_table_add_figure (table, bench_median (wall_ms, repeat));
  bench_table_add_figure (table, bench_median (cpu_ms, repeat));
  return TRUE;
}

static gboolean
print_numbers (Bench *bench, GError **error)
{
  int n_rows = MIN (bench_scale (bench, bench->n_arranged_rows), bench->n_arranged_rows);
  g_autofree char *title = g_strdup_printf ("Sorting and filtering %d rows", n_rows);
  g_autoptr (BenchRunner) runner = bench_runner_new (NULL, 0);
  g_autoptr (WsSheet) all = NULL;
  g_autoptr (WsSheet) filtered = NULL;
  Scene scene = { .runner = runner };
  BenchTable table;

  if (!ws_memory_check ((guint64) n_rows * BYTES_PER_ROW, error))
    return FALSE;
  scene.all = all = make_sheet (n_rows, error);
  if (all == NULL || !bench_run (runner, all, TRUE, &(BenchTimes){ 0 }, error))
    return FALSE;
  scene.filtered = filtered = filter (&scene, QUANTITY, WS_CONDITION_ONE_OF, 5, error);
  if (filtered == NULL)
    return FALSE;

  table = bench_table_start (title,
                             "Three columns of random numbers and one of formulas, on all cores.",
                             "Task                    |Time|CPU time");
  for (gsize i = 0; i < G_N_ELEMENTS (tasks); i++) {
    if (!time_task (&table, &scene, &tasks[i], bench->repeat, error))
      return FALSE;
  }
  return TRUE;
}

gboolean
bench_print_arrange (Bench *bench, GError **error)
{
  return print_numbers (bench, error) && bench_print_tools (bench, error);
}
