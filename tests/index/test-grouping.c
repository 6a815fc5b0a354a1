/* Groups and partitions, against an array with a place for every tuple of keys. */

#include "base/workers.h"
#include "index/partition.h"
#include "index/wavelet.h"

#define SEED 16
#define N_KEYS 3
#define N_ROWS 70000 /* so that the shared table has to grow */

typedef struct {
  WsValue keys[N_KEYS][N_ROWS];
  guint32 groups[N_ROWS], n_groups; /* numbered as they first appear */
} Rows;

static Rows *
make_rows (int n_values)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (SEED);
  g_autofree guint32 *known = g_new0 (guint32, (gsize) n_values * n_values * n_values);
  Rows *rows = g_new0 (Rows, 1);

  for (int row = 0; row < N_ROWS; row++) {
    int place = 0;

    for (int key = 0; key < N_KEYS; key++) {
      int value = g_rand_int_range (rand, 0, n_values);

      /* Text has a way of its own, up to some id. */
      rows->keys[key][row] = value % 4 == 0 ? ws_number (value) : WS_TEXT + value * 700;
      place = place * n_values + value;
    }
    if (known[place] == 0)
      known[place] = ++rows->n_groups;
    rows->groups[row] = known[place] - 1;
  }
  return rows;
}

static void
test_refine (void)
{
  for (int n_values = 1; n_values < 200; n_values *= 5) {
    g_autofree Rows *rows = make_rows (n_values);
    g_autofree guint32 *groups = g_new (guint32, N_ROWS);
    guint32 n_groups = 0;

    for (int key = 0; key < N_KEYS; key++) {
      guint32 n_seen = 0;

      n_groups = ws_grouping_refine (groups, n_groups, rows->keys[key], N_ROWS);
      for (int row = 0; row < N_ROWS; row++) {
        g_assert_cmpuint (groups[row], <=, n_seen);
        n_seen += groups[row] == n_seen;
      }
    }
    g_assert_cmpuint (n_groups, ==, rows->n_groups);
    g_assert_cmpmem (groups, sizeof rows->groups, rows->groups, sizeof rows->groups);
  }
}

/* It leaves out every third group. */
static int
read_keys (gconstpointer data, guint32 first, int count, int *kept, WsValue *tuples)
{
  const Rows *rows = data;
  int n_kept = 0;

  for (int i = 0; i < count; i++) {
    if (rows->groups[first + i] % 3 == 2)
      continue;
    for (int key = 0; key < N_KEYS; key++)
      *tuples++ = rows->keys[key][first + i];
    kept[n_kept++] = i;
  }
  return n_kept;
}

static const WsValue *
read_cells (gconstpointer data, guint column, guint32 first, int count, WsValue *scratch)
{
  return ((const Rows *) data)->keys[column] + first;
}

static const WsValue *
read_falling (gconstpointer data, guint column, guint32 first, int count, WsValue *scratch)
{
  for (int i = 0; i < count; i++)
    scratch[i] = N_ROWS - (first + i);
  return scratch;
}

static void
check_dealt (const WsPartition *partition, const Rows *rows)
{
  g_autofree WsValue *values = g_new (WsValue, N_ROWS);

  ws_partition_deal (partition, read_falling, NULL, 0, values);
  for (guint32 member = 0; member < partition->n_members; member++) {
    guint32 row = ws_partition_get_positions (partition)[member];

    g_assert_cmpint (values[member], ==, N_ROWS - row);
    g_assert_cmpuint (partition->groups[row], ==, rows->groups[row] - rows->groups[row] / 3);
  }
}

/* Each group is turned round. */
static void
check_sorted (WsPartition *partition, const Rows *rows)
{
  g_autofree WsValue *ranks = g_new (WsValue, N_ROWS);
  g_autofree guint32 *before =
      g_memdup2 (ws_partition_get_members (partition), N_ROWS * sizeof *before);

  ws_partition_deal (partition, read_falling, NULL, 0, ranks);
  ws_partition_sort (partition, (guint64 *) ranks);
  check_dealt (partition, rows);
  for (guint32 row = 0; row < N_ROWS; row++) {
    guint32 group = partition->groups[row];

    g_assert_cmpuint (ws_partition_get_members (partition)[row], ==,
                      group == WS_NO_GROUP ? WS_NO_GROUP
                                           : partition->starts[group] +
                                                 partition->starts[group + 1] - 1 - before[row]);
  }
}

static void
check_partition (const WsPartition *partition, const Rows *rows)
{
  g_autofree guint32 *n_seen = g_new0 (guint32, rows->n_groups);
  const guint32 *members = ws_partition_get_members (partition);
  guint32 n_members = 0;

  for (guint32 row = 0; row < N_ROWS; row++) {
    const WsValue tuple[] = { rows->keys[0][row], rows->keys[1][row], rows->keys[2][row] };
    guint32 group = rows->groups[row];
    WsMembers found;

    ws_partition_find (partition, tuple, 1, &found);
    if (group % 3 == 2) {
      g_assert_cmpuint (found.first, ==, found.end);
      g_assert_cmpuint (members[row], ==, WS_NO_GROUP);
      continue;
    }
    g_assert_cmpuint (found.first, ==, partition->starts[group - group / 3]);
    g_assert_cmpuint (members[row], ==, found.first + n_seen[group]++);
    g_assert_cmpuint (members[row], <, found.end);
    g_assert_cmpuint (ws_partition_get_positions (partition)[members[row]], ==, row);
    n_members++;
  }
  g_assert_cmpuint (partition->n_members, ==, n_members);
}

static void
test_partition (void)
{
  for (int n_values = 1; n_values < 200; n_values *= 5) {
    g_autofree Rows *rows = make_rows (n_values);

    for (guint n_threads = 1; n_threads <= 3; n_threads++) {
      g_auto (WsWorkersLimit) limit G_GNUC_UNUSED = ws_workers_limit (n_threads);
      WsPartition partition;

      ws_partition_init (&partition,
                         &(WsKeySource){ N_ROWS, N_KEYS, read_keys, n_threads == 3 ? 0 : N_KEYS,
                                         read_cells, rows });
      check_dealt (&partition, rows);
      check_partition (&partition, rows);
      check_sorted (&partition, rows);
      ws_partition_clear (&partition);
    }
  }
}

static void
test_repeats (void)
{
  for (int n_values = 1; n_values < 200; n_values *= 5) {
    g_autofree Rows *rows = make_rows (n_values);
    g_autofree guint32 *groups = g_new (guint32, N_ROWS);
    g_auto (WsGroupTable) table = { 0 };
    WsKeySource source = { N_ROWS, N_KEYS, read_keys, N_KEYS, read_cells, rows };

    g_assert_cmpint (ws_repeats_number (&source, groups, &table), ==, n_values <= 5);
  }
}

static void
test_wavelet (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (16);
  g_autoptr (WsWavelet) wavelet = NULL;
  guint32 numbers[200];

  for (guint32 i = 0; i < G_N_ELEMENTS (numbers); i++)
    numbers[i] = i * 77 % G_N_ELEMENTS (numbers);
  wavelet = ws_wavelet_new (numbers, G_N_ELEMENTS (numbers));
  for (int i = 0; i < 500; i++) {
    int at = g_rand_int_range (rand, 0, G_N_ELEMENTS (numbers));
    guint32 first = g_rand_int_range (rand, 0, at + 1), n_smaller = 0;
    guint32 end = g_rand_int_range (rand, at + 1, G_N_ELEMENTS (numbers) + 1);
    WsWaveletQuestion question = { first, end, numbers[at], 0 };

    for (guint32 other = first; other < end; other++)
      n_smaller += numbers[other] < numbers[at];
    ws_wavelet_count_below (wavelet, &question, 1);
    g_assert_cmpuint (question.count, ==, n_smaller);
    g_assert_cmpuint (ws_wavelet_select (wavelet, first, end, n_smaller), ==, numbers[at]);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/grouping/refine", test_refine);
  g_test_add_func ("/grouping/partition", test_partition);
  g_test_add_func ("/grouping/repeats", test_repeats);
  g_test_add_func ("/grouping/wavelet", test_wavelet);
  return g_test_run ();
}
