/* Tests with a bad driver. The layer of faults.h is in this program and in all that it starts. */

#pragma once

#include "faults.h"
#include "fixture.h"

/* In place of g_test_init(). */
void scenario_init (int *argc, char ***argv);

/* The test runs in a process of its own, with these faults, in an empty current folder that also
 * holds its cache and state. The good driver has passed its probe there. It may end while the
 * driver hangs. */
void add_scenario (const char *path, const char *faults, GTestFunc test);

/* How many lines of the layer's log are `line`, from this scenario's process and its children:
 * "clFinish", "!hang", "probe !crash". */
guint count_logged (const char *line);

/* Runs the main loop until the condition holds. The limit only ends a test that has failed. */
#define spin_until(condition)                                                                      \
  for (gint64 started = g_get_monotonic_time (); !(condition);)                                    \
  spin_once (started, G_STRLOC ": " #condition)

void spin_once (gint64 started, const char *what);

/* A GAsyncReadyCallback whose data is a GAsyncResult **. */
void keep_result (GObject *source, GAsyncResult *result, gpointer slot);

void remove_tree (const char *path);

typedef struct {
  char *out, *err;
  int status; /* negative for a signal */
} Outcome;

/* warpsheet-cli, with the faults as they are now. Arguments are split as by a shell. */
GSubprocess *start_cli (const char *arguments);
Outcome finish_cli (GSubprocess *cli);
Outcome run_cli (const char *arguments);
void outcome_clear (Outcome *outcome);

#define assert_mentions(text, part)                                                                \
  G_STMT_START                                                                                     \
  {                                                                                                \
    if ((text) == NULL || strstr (text, part) == NULL)                                             \
      g_assert_cmpstr (text, ==, part);                                                            \
  }                                                                                                \
  G_STMT_END

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Outcome, outcome_clear)
