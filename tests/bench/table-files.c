/* The sheets as CSV files, in Warpsheet and in LibreOffice. */

#include "file-run.h"
#include "formats/source-private.h"
#include "sheets.h"
#include "table.h"

typedef struct {
  const char *name;
  WsRow n_rows;
  int aim; /* times as fast as LibreOffice; 0 where that would take it too long */
} Case;

static const Case cases[] = {
  { "orders", BENCH_MILLION, 500 },  { "options", BENCH_MILLION, 200 },
  { "windows", BENCH_MILLION, 200 }, { "running", 50000, 10000 },
  { "running", BENCH_MILLION, 0 },   { "lookups", 100000, 1000 },
  { "lookups", BENCH_MILLION, 0 },   { "ledger", BENCH_MILLION, 100 },
  { "cleanup", BENCH_MILLION, 50 },  { "wide", 10000, 200 },
};

typedef struct {
  WsRow n_rows; /* 0 if it was left out */
  BenchFileRun ours, theirs;
} Outcome;

/* The writer leaves out the empty fields that end a new row, but other programs' files have them.
 */
static GBytes *
pad_rows (GMemoryOutputStream *stream, int n_columns)
{
  const char *text = g_memory_output_stream_get_data (stream);
  gsize size = g_memory_output_stream_get_data_size (stream);
  GString *padded = g_string_sized_new (size);
  gboolean is_quoted = FALSE;
  int n_fields = 1;

  for (gsize i = 0; i < size; i++) {
    is_quoted ^= text[i] == '"';
    n_fields += text[i] == ',' && !is_quoted;
    if (text[i] == '\n') {
      for (; n_fields < n_columns; n_fields++)
        g_string_append_c (padded, ',');
      n_fields = 1;
    }
    g_string_append_c (padded, text[i]);
  }
  return g_string_free_to_bytes (padded);
}

static BenchFile *
write_sheet (const char *name, WsRow n_rows, GError **error)
{
  g_autoptr (GBytes) nothing = g_bytes_new_static ("", 0);
  g_autoptr (WsSource) source = ws_source_read (nothing, &(WsReadOptions){ 0 }, NULL, NULL, error);
  g_autoptr (WsSheet) sheet = bench_sheet_new (name, n_rows);
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  g_autoptr (GBytes) contents = NULL;
  WsWriteRequest request = { .mode = WS_WRITE_FORMULAS, .source = source, .sheet = sheet };

  if (source == NULL || !ws_write_sheet (&request, stream, NULL, NULL, NULL, error) ||
      !g_output_stream_close (stream, NULL, error))
    return NULL;
  contents = pad_rows (G_MEMORY_OUTPUT_STREAM (stream), ws_sheet_get_n_columns (sheet));
  return bench_file_new (contents, error);
}

static gboolean
time_case (const Bench *bench, const Case *item, Outcome *outcome, GError **error)
{
  g_autoptr (BenchFile) file = NULL;

  outcome->n_rows =
      bench_scale (bench, bench->n_rows > 0 ? MIN (bench->n_rows, item->n_rows) : item->n_rows);
  outcome->theirs = BENCH_NOT_RUN;
  file = write_sheet (item->name, outcome->n_rows, error);
  if (file != NULL && bench_time_warpsheet (bench, file, FALSE, &outcome->ours, error) &&
      (item->aim == 0 || bench_time_libreoffice (bench, file, &outcome->theirs, error)))
    return TRUE;
  g_prefix_error (error, "%s: ", item->name);
  return FALSE;
}

static void
add_comparison (const Bench *bench, BenchTable *table, double ours, double theirs)
{
  bench_table_add_figure (table, ours);
  if (bench->timer != NULL) {
    bench_table_add_figure (table, theirs);
    bench_table_add_figure (table, theirs / ours);
  }
}

static BenchTable
start_recalc (const Bench *bench)
{
  return bench_table_start (
      "Recalculating",
      "A full recalculation and its fetch, as `warpsheet-cli calc --repeat` gives them. "
      "LibreOffice reads\nthe same file. It cannot do a million rows of running or lookups in "
      "useful time.",
      bench->timer != NULL ? "Sheet|Rows     |Warpsheet|LibreOffice|Ratio|Aim"
                           : "Sheet|Rows     |Warpsheet");
}

static void
add_recalc (const Bench *bench, BenchTable *table, const Case *item, const Outcome *outcome)
{
  bench_table_add (table, "%s", item->name);
  bench_table_add_count (table, outcome->n_rows);
  add_comparison (bench, table, outcome->ours.recalc_ms, outcome->theirs.recalc_ms);
  if (bench->timer != NULL)
    bench_table_add_figure (table, item->aim > 0 ? (double) item->aim : NAN);
}

static void
print_opening (const Bench *bench, const Outcome *outcomes)
{
  BenchTable table = bench_table_start (
      "Opening and saving",
      "Opening lasts until every formula has its value; saving writes values. The aims, at a "
      "million rows:\nto open 50 times and save 10 times as fast as LibreOffice (LO), in a fifth "
      "of its memory. Running,\nlookups and wide are compared only at the sizes that it can "
      "recalculate in useful time.",
      bench->timer != NULL
          ? "Sheet|Rows     |Open|LO open|Ratio|Save|LO save|Ratio|Peak MB|LO peak MB|Ratio"
          : "Sheet|Rows     |Open|Save|Peak MB");

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    const BenchFileRun *ours = &outcomes[i].ours, *theirs = &outcomes[i].theirs;

    if (outcomes[i].n_rows == 0)
      continue;
    bench_table_add (&table, "%s", cases[i].name);
    bench_table_add_count (&table, outcomes[i].n_rows);
    add_comparison (bench, &table, ours->open_ms, theirs->open_ms);
    add_comparison (bench, &table, ours->save_ms, theirs->save_ms);
    add_comparison (bench, &table, ours->peak_mb, theirs->peak_mb);
  }
}

gboolean
bench_print_files (Bench *bench, GError **error)
{
  gboolean has_recalc = bench_wants_table (bench, "recalc");
  gboolean has_opening = bench_wants_table (bench, "files");
  Outcome outcomes[G_N_ELEMENTS (cases)] = { 0 };
  BenchTable recalc = has_recalc ? start_recalc (bench) : (BenchTable){ 0 };

  for (gsize i = 0; (has_recalc || has_opening) && i < G_N_ELEMENTS (cases); i++) {
    if (!bench_wants_sheet (bench, cases[i].name))
      continue;
    if (!time_case (bench, &cases[i], &outcomes[i], error))
      return FALSE;
    if (has_recalc)
      add_recalc (bench, &recalc, &cases[i], &outcomes[i]);
  }
  if (has_opening)
    print_opening (bench, outcomes);
  return TRUE;
}
