/* The disk cache of programs. Each new calculator is a new start, as it shares nothing else. */

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/stat.h>

#include "../unprivileged.h"
#include "opencl/program-cache.h"
#include "scenario.h"
#include "../lone-sheet.h"

#define FOLDER "cache/warpsheet/programs"

/* The two runs have different rows, so each is a kernel. */
static WsSheet *
make_sheet (gboolean product, gboolean sum)
{
  WsSheet *sheet = sheet_from_csv ("3\n");

  if (product)
    sheet_set (&sheet, "B1:B100", "=$A$1*ROW()");
  if (sum)
    sheet_set (&sheet, "C1:C50", "=$A$1+ROW()");
  return sheet;
}

static void
expect_start (gboolean product, gboolean sum, guint n_built, guint n_loaded)
{
  g_autoptr (WsDevice) device = find_device ();
  g_autoptr (WsCalculator) calculator = ws_calculator_new (1);
  g_autoptr (WsSheet) sheet = make_sheet (product, sum);
  guint from_source = faults_count_uses ("clCreateProgramWithSource");
  g_autoptr (WsResults) results = calculate_with (calculator, sheet, device);
  const WsReport *report = ws_results_get_report (results);

  g_assert_cmpstr (report->failure, ==, NULL);
  g_assert_cmpuint (report->device_runs, ==, product + sum);
  g_assert_cmpuint (report->programs_built, ==, n_built);
  g_assert_cmpuint (report->programs_cached, ==, n_loaded);
  g_assert_cmpuint (report->programs_loaded, ==, n_loaded);
  g_assert_cmpuint (faults_count_uses ("clCreateProgramWithSource") - from_source, ==, n_built);
  if (product)
    g_assert_cmpfloat (number_at (results, 1, 99), ==, 300);
  if (sum)
    g_assert_cmpfloat (number_at (results, 2, 49), ==, 53);
  ws_calculator_save_programs (calculator);
}

static GPtrArray *
list_cache (const char *suffix)
{
  g_autoptr (GDir) dir = g_dir_open (FOLDER, 0, NULL);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL) {
    if (g_str_has_suffix (name, suffix))
      g_ptr_array_add (paths, g_build_filename (FOLDER, name, NULL));
  }
  return paths;
}

static guint
count_cache (const char *suffix)
{
  g_autoptr (GPtrArray) paths = list_cache (suffix);

  return paths->len;
}

static void
test_groupings (void)
{
  expect_start (TRUE, TRUE, 1, 0);
  expect_start (TRUE, TRUE, 0, 1);
  expect_start (FALSE, TRUE, 0, 1);

  remove_tree (FOLDER);
  expect_start (TRUE, FALSE, 1, 0);
  expect_start (TRUE, TRUE, 1, 1);
  expect_start (TRUE, TRUE, 0, 2);
}

/* Keeps that many halves of the only entry, and flips a bit in its middle if that is both. */
static void
damage_entry (gsize n_halves)
{
  g_autoptr (GPtrArray) entries = list_cache (".bin");
  g_autofree char *contents = NULL;
  gsize size;

  g_assert_cmpuint (entries->len, ==, 1);
  g_assert_true (g_file_get_contents (entries->pdata[0], &contents, &size, NULL));
  contents[size / 2] ^= 1;
  g_assert_true (
      g_file_set_contents (entries->pdata[0], contents, (gssize) (size * n_halves / 2), NULL));
}

static void
test_damage (void)
{
  expect_start (TRUE, FALSE, 1, 0);
  for (gsize n_halves = 0; n_halves <= 2; n_halves++) {
    damage_entry (n_halves);
    expect_start (TRUE, FALSE, 1, 0);
  }
  g_assert_cmpuint (faults_count_uses ("clCreateProgramWithBinary"), ==, 0);
  expect_start (TRUE, FALSE, 0, 1);
}

static void
test_driver (void)
{
  static const char *const rejections[] = { "fail=clCreateProgramWithBinary:1:-42",
                                            "fail=clBuildProgram:1:-42" };

  faults_set ("fail=clGetProgramInfo:2");
  expect_start (TRUE, FALSE, 1, 0);
  g_assert_cmpuint (count_cache (""), ==, 0);
  expect_start (TRUE, FALSE, 1, 0);

  for (gsize i = 0; i < G_N_ELEMENTS (rejections); i++) {
    faults_set (rejections[i]);
    expect_start (TRUE, FALSE, 1, 0);
    g_assert_cmpuint (faults_count_strikes (), ==, 1);
  }
  faults_set ("new-driver");
  expect_start (TRUE, FALSE, 1, 0);
  expect_start (TRUE, FALSE, 0, 1);
  faults_set ("");
  expect_start (TRUE, FALSE, 0, 1);
}

static void
test_unwritable (void)
{
  give_up_privileges ();
  expect_start (TRUE, FALSE, 1, 0);
  g_assert_no_errno (g_chmod (FOLDER, 0500));
  expect_start (TRUE, TRUE, 1, 1);
  expect_start (TRUE, TRUE, 1, 1);
  g_assert_no_errno (g_chmod (FOLDER, 0700));

  remove_tree (FOLDER);
  g_assert_true (g_file_set_contents (FOLDER, "not a folder", -1, NULL));
  expect_start (TRUE, FALSE, 1, 0);
}

static void
test_two_instances (void)
{
  const char *call = "calc a.csv --device opencl --set 'B1:B20==$A$1*ROW()' --stats /dev/stderr";
  GSubprocess *both[2];
  g_auto (Outcome) later = { 0 };

  g_assert_true (g_file_set_contents ("a.csv", "3\n", -1, NULL));
  for (gsize i = 0; i < G_N_ELEMENTS (both); i++)
    both[i] = start_cli (call);
  for (gsize i = 0; i < G_N_ELEMENTS (both); i++) {
    g_auto (Outcome) outcome = finish_cli (both[i]);

    g_assert_cmpint (outcome.status, ==, 0);
    assert_mentions (outcome.out, ",60\n");
    g_object_unref (both[i]);
  }
  later = run_cli (call);
  assert_mentions (later.out, ",60\n");
  assert_mentions (later.err, "\"device_runs\": 1, \"programs_built\": 0, \"programs_cached\": 1,");
}

static void
test_background (void)
{
  g_autoptr (WsDevice) device = find_device ();
  g_autoptr (WsSheet) sheet = make_sheet (TRUE, FALSE);
  g_autoptr (WsModel) model = model_of_sheet (sheet);

  ws_model_save_programs (model);
  ws_model_set_device (model, WS_MODE_DEVICE, device);
  spin_until (ws_model_get_phase (model) == WS_PHASE_DONE && faults_count_strikes () == 1);
  g_assert_cmpuint (ws_model_get_last_report (model)->device_runs, ==, 1);
  g_assert_true (ws_calculators_are_saving ());
  faults_release ();
  spin_until (!ws_calculators_are_saving ());
  expect_start (TRUE, FALSE, 0, 1);
}

/* Three such entries fit, and they seem to have been used in the order of their keys. */
static void
store (const char *key, char filling)
{
  g_autoptr (GBytes) binary = g_bytes_new_take (g_strnfill (1000, filling), 1000);
  g_autofree char *path = g_build_filename (FOLDER, key, NULL);

  ws_program_cache_store (&(WsCachedProgram){ (char *[]){ (char *) key, NULL }, "", binary }, 3500);
  g_assert_no_errno (
      utimensat (AT_FDCWD, path, (struct timespec[]){ { *key, 0 }, { *key, 0 } }, 0));
}

static void
test_bound (void)
{
  g_auto (WsCachedProgram) oldest = { 0 };

  store ("a", '1');
  store ("b", '2');
  store ("c", '3');
  g_assert_true (ws_program_cache_load ("a", &oldest));
  g_assert_cmpuint (g_bytes_get_size (oldest.binary), ==, 1000);
  store ("d", '4');
  g_assert_false (ws_program_cache_has ("b"));
  g_assert_true (ws_program_cache_has ("a") && ws_program_cache_has ("c") &&
                 ws_program_cache_has ("d"));
  g_assert_cmpuint (count_cache (""), ==, 6);
}

int
main (int argc, char **argv)
{
  scenario_init (&argc, &argv);
  add_scenario ("/cache/groupings", "", test_groupings);
  add_scenario ("/cache/damage", "", test_damage);
  add_scenario ("/cache/driver", "", test_driver);
  add_scenario ("/cache/unwritable", "", test_unwritable);
  add_scenario ("/cache/two-instances", "", test_two_instances);
  add_scenario ("/cache/background", "hang=clGetProgramInfo:1", test_background);
  add_scenario ("/cache/bound", "", test_bound);
  return g_test_run ();
}
