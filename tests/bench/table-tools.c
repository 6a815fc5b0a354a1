/* The window's tools on a small export and a large one, from complete results to the new sheet. */

#include "../lone-sheet.h"
#include "base/memory.h"
#include "chart/bars.h"
#include "chart/marks.h"
#include "clipboard/paste.h"
#include "document/load.h"
#include "export.h"
#include "measure.h"
#include "tools/arrange.h"
#include "tools/column-summary.h"
#include "tools/duplicates.h"
#include "tools/find.h"
#include "tools/split.h"
#include "tools/summarise.h"

#define SMALL_ROWS 10000
#define BYTES_PER_ROW 1200
#define LISTED_VALUES 10000
#define CHART_PIXELS 600
#define CHART_STEPS 8
#define ALL (-1)

typedef struct {
  WsLoaded *loaded;
  BenchRunner *runner;
} Export;

/* What one run of a task starts from. */
typedef struct {
  const Export *export;
  WsSheet *sheet;
  const WsResults *results;
  WsTable table;
  WsArea area; /* the task's records */
  WsClip *clip;
  GString *copied;
  const char *text, *other;
} Scene;

/* `run` returns the command to apply; NULL if there is none, or with an error. */
typedef struct {
  const char *name;
  GVariant *(*run) (const Scene *scene, GError **error);
  int column;
  const char *text, *other;
} Task;

static GVariant *
sort (const Scene *scene, GError **error)
{
  return ws_arrange_sort (scene->results, &(WsSortColumn){ scene->area.first_column, FALSE }, 1,
                          NULL, error);
}

static GVariant *
filter (const Scene *scene, GError **error)
{
  return ws_arrange_filter (scene->results, scene->area.first_column,
                            ws_condition_new_search (scene->text, NULL), NULL, error);
}

static GVariant *
list (const Scene *scene, GError **error)
{
  g_autoptr (WsChoices) choices G_GNUC_UNUSED = ws_arrange_list_choices (
      scene->results, scene->area.first_column, "", LISTED_VALUES, NULL, error);

  return NULL;
}

/* It replaces too if there is an `other` text. */
static GVariant *
search_with (const Scene *scene, WsPatternFlags flags, GError **error)
{
  g_autoptr (WsPattern) pattern = ws_pattern_new (scene->text, flags, NULL);
  g_autoptr (WsSearch) search = ws_search_new (pattern, scene->area, scene->export->loaded->source);
  g_autoptr (WsMatches) matches G_GNUC_UNUSED =
      scene->other == NULL ? ws_search_run (scene->results, search, NULL, error) : NULL;

  return scene->other != NULL ? ws_command_replace (scene->results, search, scene->other,
                                                    &(WsReplaced){ 0 }, NULL, error)
                              : NULL;
}

static GVariant *
search_text (const Scene *scene, GError **error)
{
  return search_with (scene, 0, error);
}

static GVariant *
search_regex (const Scene *scene, GError **error)
{
  return search_with (scene, WS_PATTERN_REGEX, error);
}

static GVariant *
split (const Scene *scene, GError **error)
{
  return ws_command_split_column (scene->results, scene->table, scene->area.first_column,
                                  &(WsSplit){ scene->text, WS_MAX_SPLIT_PARTS }, &(int){ 0 }, NULL,
                                  error);
}

/* The orders' numbers all differ, which would end the work at once. */
static GVariant *
remove_duplicates (const Scene *scene, GError **error)
{
  int keys[EXPORT_N_COLUMNS], n_keys = 0;

  for (int i = MAX (scene->area.first_column, EXPORT_CUSTOMER); i < scene->area.end_column; i++)
    keys[n_keys++] = i;
  return ws_command_remove_duplicates (scene->results, scene->table.body, keys, n_keys,
                                       &(WsDuplicates){ 0 }, NULL, error);
}

/* `out` may be NULL. */
static void
read_clip (WsClip *clip, GString *out)
{
  WsRow n_done = 0;

  for (gsize size = 1; size > 0;) {
    g_autoptr (GBytes) block = ws_clip_read_text (clip, &n_done, NULL);
    const char *bytes = g_bytes_get_data (block, &size);

    if (out != NULL)
      g_string_append_len (out, bytes, (gssize) size);
  }
}

static GVariant *
copy_text (const Scene *scene, GError **error)
{
  read_clip (scene->clip, NULL);
  return NULL;
}

#define BESIDE ((WsArea){ EXPORT_N_COLUMNS, EXPORT_N_COLUMNS + 1, { 1, 2 } })

static GVariant *
paste (const Scene *scene, GError **error)
{
  return ws_paste_clip (scene->clip, WS_PASTE_ALL, scene->sheet, &BESIDE, NULL, error);
}

static GVariant *
paste_text (const Scene *scene, GError **error)
{
  return ws_paste_text (scene->copied->str, WS_PASTE_ALL, scene->sheet, &BESIDE, NULL, error);
}

static GVariant *
fill_down (const Scene *scene, GError **error)
{
  return ws_command_fill_down (scene->area);
}

static GVariant *
take_figures (const Scene *scene, GError **error)
{
  ws_statistics_take (scene->results, scene->area, NULL);
  return NULL;
}

static GVariant *
describe_column (const Scene *scene, GError **error)
{
  g_autoptr (WsColumnSummary) summary G_GNUC_UNUSED = ws_column_summary_new (
      scene->results, scene->area.first_column, scene->area.rows, NULL, error);

  return NULL;
}

/* The work is that of its formula, so this calculates it. */
static GVariant *
summarise (const Scene *scene, GError **error)
{
  WsGrouping grouping = { scene->area.first_column, WS_TOTAL_SUM, EXPORT_PRICE };
  g_autoptr (WsSheet) sheet = apply_to_sheet (
      scene->sheet, ws_command_summarise (scene->results, scene->table, &grouping, &(WsArea){ 0 }),
      error);

  if (sheet != NULL)
    bench_run (scene->export->runner, sheet, FALSE, &(BenchTimes){ 0 }, error);
  return NULL;
}

static WsChart *
chart_prices (const Scene *scene, WsChartKind kind)
{
  WsChartSpec spec = {
    1, kind, { 0, scene->area.rows.end }, scene->area.first_column, 1, .columns = { EXPORT_PRICE }
  };

  return ws_chart_new (scene->results, &spec, NULL);
}

static GVariant *
chart_line (const Scene *scene, GError **error)
{
  g_autoptr (WsChart) chart = chart_prices (scene, WS_CHART_LINE);
  g_autoptr (WsAxis) x = ws_chart_make_x_axis (chart, CHART_STEPS);
  g_autoptr (WsAxis) y =
      ws_axis_new (chart->y.low, chart->y.high, &chart->y_format, CHART_STEPS, WS_AXIS_TIGHT);

  g_free (ws_chart_trace (chart, 0, x, y, CHART_PIXELS));
  return NULL;
}

static GVariant *
chart_bars (const Scene *scene, GError **error)
{
  g_autoptr (WsChart) chart = chart_prices (scene, WS_CHART_BAR);

  ws_bars_free (ws_bars_new (chart));
  return NULL;
}

static const Task tasks[] = {
  { "sort by price", sort, .column = EXPORT_PRICE },
  { "sort by time", sort, .column = EXPORT_TIME },
  { "sort by name", sort, .column = EXPORT_NAME },
  { "filter emails by a part", filter, EXPORT_EMAIL, .text = "me" },
  { "filter times by a part", filter, EXPORT_TIME, .text = "03" },
  { "list cities", list, .column = EXPORT_CITY },
  { "list prices", list, .column = EXPORT_PRICE },
  { "list emails", list, .column = EXPORT_EMAIL },
  { "list times", list, .column = EXPORT_TIME },
  { "find a word", search_text, ALL, .text = "urgent" },
  { "find digits", search_text, ALL, .text = "12" },
  { "find an expression", search_regex, ALL, .text = "u.*t" },
  { "replace in emails", search_text, EXPORT_EMAIL, "example", "test" },
  { "replace an expression", search_regex, EXPORT_EMAIL, "[0-9]+", "x" },
  { "replace in prices", search_text, EXPORT_PRICE, "9", "8" },
  { "split emails", split, EXPORT_EMAIL, .text = "@" },
  { "split times", split, EXPORT_TIME, .text = " " },
  { "duplicates by customer", remove_duplicates, .column = EXPORT_CUSTOMER },
  { "duplicates by ten columns", remove_duplicates, .column = ALL },
  { "copy all as text", copy_text, .column = ALL },
  { "paste emails", paste, .column = EXPORT_EMAIL },
  { "paste prices", paste, .column = EXPORT_PRICE },
  { "paste all", paste, .column = ALL },
  { "paste all from text", paste_text, .column = ALL },
  { "fill all down", fill_down, .column = ALL },
  { "figures of prices", take_figures, .column = EXPORT_PRICE },
  { "figures of emails", take_figures, .column = EXPORT_EMAIL },
  { "figures of all", take_figures, .column = ALL },
  { "column summary of prices", describe_column, .column = EXPORT_PRICE },
  { "summarise by customer", summarise, .column = EXPORT_CUSTOMER },
  { "line chart by time", chart_line, .column = EXPORT_TIME },
  { "bar chart by status", chart_bars, .column = EXPORT_STATUS },
};

static void
export_clear (Export *export)
{
  g_clear_pointer (&export->runner, bench_runner_free);
  g_clear_pointer (&export->loaded, ws_loaded_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Export, export_clear)

static gboolean
export_init (Export *export, int n_rows, GError **error)
{
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GInputStream) stream = NULL;

  if (!ws_memory_check ((guint64) n_rows * BYTES_PER_ROW, error))
    return FALSE;
  bytes = g_string_free_to_bytes (bench_export_new (n_rows));
  stream = g_memory_input_stream_new_from_bytes (bytes);
  export->loaded = ws_load_standard_input (stream, NULL, NULL, error);
  return export->loaded != NULL;
}

/* Each run has new results, so that none finds what an earlier one learnt of the texts. */
static gboolean
time_once (Export *export, const Task *task, double *ms, GError **error)
{
  g_autoptr (GString) copied = g_string_new (NULL);
  g_autoptr (WsClip) clip = NULL;
  g_autoptr (WsSheet) changed = NULL;
  g_autoptr (GError) failure = NULL;
  Scene scene = { export, ws_workbook_get_sheet (export->loaded->workbook, WS_MAIN_SHEET),
                  .copied = copied, .text = task->text, .other = task->other };
  GVariant *command;
  gint64 start;

  g_clear_pointer (&export->runner, bench_runner_free);
  export->runner = bench_runner_new (NULL, 0);
  if (!bench_run (export->runner, scene.sheet, TRUE, &(BenchTimes){ 0 }, error))
    return FALSE;
  scene.results = export->runner->results;
  scene.table = ws_sheet_find_table (scene.sheet, NULL, 0);
  scene.area = task->column == ALL
                   ? scene.table.body
                   : (WsArea){ task->column, task->column + 1, scene.table.body.rows };
  scene.clip = clip = ws_clip_new (scene.sheet, scene.area, NULL);
  ws_clip_settle (clip, scene.results);
  if (task->run == paste_text)
    read_clip (clip, copied);

  start = g_get_monotonic_time ();
  command = task->run (&scene, &failure);
  if (command != NULL)
    changed = apply_to_sheet (scene.sheet, command, &failure);
  *ms = bench_ms_since (start);
  if (failure == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

static gboolean
time_task (BenchTable *table, Export *export, const Task *task, int repeat, GError **error)
{
  g_autofree double *ms = g_new (double, repeat);

  for (int i = 0; i < repeat; i++) {
    if (!time_once (export, task, &ms[i], error))
      return FALSE;
  }
  bench_table_add_figure (table, bench_median (ms, repeat));
  return TRUE;
}

gboolean
bench_print_tools (Bench *bench, GError **error)
{
  int n_rows = MIN (bench_scale (bench, BENCH_MILLION), bench->n_arranged_rows);
  g_autofree char *headings = g_strdup_printf ("Task                     |%d rows|%d rows",
                                               MIN (n_rows, SMALL_ROWS), n_rows);
  g_auto (Export) small = { 0 };
  g_auto (Export) large = { 0 };
  BenchTable table;

  if (!export_init (&small, MIN (n_rows, SMALL_ROWS), error) ||
      !export_init (&large, n_rows, error))
    return FALSE;
  table = bench_table_start (
      "Tools", "An export with twelve columns of numbers, times and text, on all cores.", headings);
  for (gsize i = 0; i < G_N_ELEMENTS (tasks); i++) {
    bench_table_add (&table, "%s", tasks[i].name);
    if (!time_task (&table, &small, &tasks[i], bench->repeat, error) ||
        !time_task (&table, &large, &tasks[i], bench->repeat, error))
      return FALSE;
  }
  return TRUE;
}
