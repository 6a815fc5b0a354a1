/* Columns against plain arrays. Several share chunks, and writing one must never show in another.
 */

#include <string.h>

#include "store/column.h"

#define SEED 16384
#define N_COLUMNS 3
#define N_ROWS (4 * WS_CHUNK_ROWS + 100)

typedef struct {
  WsColumn *column;
  WsRow n_rows;
  WsValue values[N_ROWS];
} Twin;

/* Mostly at or next to the edge of a chunk. */
static WsRow
random_row (GRand *rand)
{
  WsRow row = g_rand_int_range (rand, 0, 5) * WS_CHUNK_ROWS + g_rand_int_range (rand, -1, 2);

  return g_rand_int_range (rand, 0, 4) == 0 ? g_rand_int_range (rand, 0, N_ROWS) : MAX (row, 0);
}

static WsRows
random_rows (GRand *rand)
{
  WsRow a = random_row (rand), b = random_row (rand);

  return (WsRows){ MIN (a, b), MAX (a, b) + (a == b) };
}

static void
fill_array (Twin *twin, WsRows rows, WsValue value)
{
  for (WsRow row = rows.first; row < rows.end; row++)
    twin->values[row] = value;
}

static void
write_in_place (Twin *twin, WsRows rows, GRand *rand)
{
  gboolean overwrites = g_rand_boolean (rand);
  WsValue *values;

  rows = ws_rows_in_chunk (ws_rows_intersect (rows, (WsRows){ 0, twin->n_rows }));
  if (ws_rows_count (rows) == 0)
    return;
  values =
      overwrites ? ws_column_overwrite (twin->column, rows) : ws_column_edit (twin->column, rows);
  for (WsRow row = rows.first; row < rows.end; row += overwrites ? 1 : 7)
    twin->values[row] = values[row - rows.first] = ws_number (g_rand_int (rand));
}

/* Few enough for a sparse chunk, or too many. */
static void
scatter (Twin *twin, WsRows rows, GRand *rand)
{
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (WsColumnCell));
  int gap = g_rand_int_range (rand, 0, 4) == 0 ? 8 : 4000;

  for (WsRow row = rows.first; row < MIN (rows.end, twin->n_rows);
       row += g_rand_int_range (rand, 1, gap)) {
    WsColumnCell cell = { ws_number (g_rand_int (rand)), row };

    twin->values[row] = cell.value;
    g_array_append_val (cells, cell);
  }
  ws_column_set_many (twin->column, cells);
}

static void
change (Twin *twin, const Twin *other, GRand *rand)
{
  WsRows rows = random_rows (rand);
  WsValue value = g_rand_int_range (rand, 0, 3) == 0 ? WS_BLANK : ws_number (g_rand_int (rand));

  switch (g_rand_int_range (rand, 0, 7)) {
  case 0:
    ws_column_fill (twin->column, rows, value);
    fill_array (twin, rows, value);
    twin->n_rows = MAX (twin->n_rows, value == WS_BLANK ? 0 : rows.end);
    break;
  case 1:
    ws_column_resize (twin->column, rows.end);
    fill_array (twin, (WsRows){ rows.end, N_ROWS }, WS_BLANK);
    twin->n_rows = rows.end;
    break;
  case 2:
    ws_column_copy_rows (twin->column, other->column, rows);
    memcpy (twin->values + rows.first, other->values + rows.first,
            ws_rows_count (rows) * sizeof (WsValue));
    twin->n_rows = MAX (twin->n_rows, MIN (rows.end, other->n_rows));
    break;
  case 3:
    ws_column_unref (twin->column);
    *twin = *other;
    ws_column_ref (twin->column);
    ws_column_unshare (&twin->column);
    break;
  case 4:
  case 5:
    scatter (twin, rows, rand);
    break;
  default:
    write_in_place (twin, rows, rand);
  }
}

static void
check_values (const Twin *twin, WsRows rows)
{
  g_autofree WsValue *scratch = g_new (WsValue, N_ROWS);
  gsize size = ws_rows_count (rows) * sizeof (WsValue);
  WsRow n_used = N_ROWS;

  while (n_used > 0 && twin->values[n_used - 1] == WS_BLANK)
    n_used--;
  g_assert_cmpint (ws_column_get_n_rows (twin->column), ==, twin->n_rows);
  g_assert_cmpint (ws_column_get_used_rows (twin->column), ==, n_used);
  g_assert_cmpint (ws_column_get (twin->column, rows.first), ==, twin->values[rows.first]);
  g_assert_cmpmem (ws_column_read (twin->column, rows, scratch), size, twin->values + rows.first,
                   size);
}

static void
check_comparison (const Twin *a, const Twin *b)
{
  g_auto (WsRowSet) changed = { 0 };

  ws_column_compare (a->column, b->column, &changed);
  for (WsRow row = 0; row < N_ROWS; row++)
    g_assert_true (a->values[row] == b->values[row] || ws_row_set_contains (&changed, row));
  for (guint i = 0; i < changed.n_ranges; i++) {
    g_assert_cmpint (a->values[changed.ranges[i].first], !=, b->values[changed.ranges[i].first]);
    g_assert_cmpint (a->values[changed.ranges[i].end - 1], !=,
                     b->values[changed.ranges[i].end - 1]);
  }
}

static void
test_against_arrays (gconstpointer with_cache)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (SEED);
  g_autofree Twin *twins = g_new0 (Twin, N_COLUMNS);
  WsChunkCache *cache = ws_chunk_cache_new ();

  for (int i = 0; i < N_COLUMNS; i++) {
    twins[i].column = ws_column_new (0);
    fill_array (&twins[i], (WsRows){ 0, N_ROWS }, WS_BLANK);
    if (with_cache)
      ws_column_use_cache (twins[i].column, cache);
  }
  ws_chunk_cache_unref (cache);
  for (int step = 0; step < 1000; step++) {
    int index = g_rand_int_range (rand, 0, N_COLUMNS);
    Twin *other = &twins[(index + g_rand_int_range (rand, 1, N_COLUMNS)) % N_COLUMNS];

    change (&twins[index], other, rand);
    for (int i = 0; i < N_COLUMNS; i++)
      check_values (&twins[i], (WsRows){ 0, N_ROWS });
    check_values (&twins[index], random_rows (rand));
    check_comparison (&twins[index], other);
  }
  for (int i = 0; i < N_COLUMNS; i++)
    ws_column_unref (twins[i].column);
}

static void
test_chunks_are_shared (void)
{
  g_autoptr (WsColumn) column = ws_column_new (0);
  g_autoptr (WsColumn) copy = NULL;
  WsRow end;

  ws_column_fill (column, (WsRows){ WS_CHUNK_ROWS, WS_MAX_ROWS }, ws_number (1));
  copy = ws_column_copy (column);
  ws_column_set (copy, WS_CHUNK_ROWS, ws_number (2));
  g_assert_null (ws_column_peek (column, 0, &end));
  g_assert_cmpint (end, ==, WS_CHUNK_ROWS);
  g_assert_true (ws_column_peek (column, WS_CHUNK_ROWS, &end) ==
                 ws_column_peek (copy, WS_MAX_ROWS - WS_CHUNK_ROWS, &end));
  g_assert_cmpint (ws_column_get (column, WS_CHUNK_ROWS), ==, ws_number (1));
}

/* A comparison leaves out the blanks at a chunk's ends, which must not cost a copy of it. */
static void
test_blank_ends_are_shared (void)
{
  const WsRows filled = { 3, WS_CHUNK_ROWS - 2 };
  g_autoptr (WsColumn) column = ws_column_new (2 * WS_CHUNK_ROWS);
  g_autoptr (WsColumn) whole = ws_column_new (0), part = ws_column_new (0);
  WsRow end;

  ws_column_fill (column, filled, ws_number (1));
  ws_column_resize (whole, 2 * WS_CHUNK_ROWS);
  ws_column_resize (part, 2 * WS_CHUNK_ROWS);
  ws_column_copy_rows (whole, column, filled);
  ws_column_copy_rows (part, column, (WsRows){ filled.first, filled.end - 1 });
  g_assert_true (ws_column_peek (whole, 0, &end) == ws_column_peek (column, 0, &end));
  g_assert_true (ws_column_get (part, filled.end - 1) == WS_BLANK);
}

static void
test_few_cells (void)
{
  g_autoptr (WsColumn) column = ws_column_new (N_ROWS);
  const WsValue *read;
  WsValue scratch;
  WsRow n_held = 0;

  ws_column_set (column, 900, ws_number (1));
  ws_column_fill (column, (WsRows){ 4, 7 }, ws_number (2));
  ws_column_set (column, 5, ws_number (3));
  for (WsRow row = 0, end; row < N_ROWS; row = end)
    n_held += ws_column_peek (column, row, &end) != NULL ? end - row : 0;
  g_assert_cmpint (n_held, ==, 4);

  read = ws_column_read (column, (WsRows){ 5, 6 }, &scratch);
  *ws_column_edit (column, (WsRows){ 8, 9 }) = ws_number (4);
  g_assert_cmpint (*read, ==, ws_number (3));
  g_assert_cmpint (ws_column_get (column, 6), ==, ws_number (2));
  g_assert_cmpint (ws_column_get (column, 900), ==, ws_number (1));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/column/against-arrays", NULL, test_against_arrays);
  g_test_add_data_func ("/column/against-arrays-with-cache", "", test_against_arrays);
  g_test_add_func ("/column/chunks-are-shared", test_chunks_are_shared);
  g_test_add_func ("/column/blank-ends-are-shared", test_blank_ends_are_shared);
  g_test_add_func ("/column/few-cells", test_few_cells);
  return g_test_run ();
}
