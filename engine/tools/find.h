/* Finding the cells that show a pattern, and replacing it. */

#pragma once

#include "calc/results.h"
#include "formats/source.h"
#include "tools/pattern.h"

typedef struct {
  WsPattern *pattern;
  WsArea area;
  WsSource *source; /* whose fields untouched numbers are shown as */
} WsSearch;

/* It holds references of its own. */
WsSearch *ws_search_new (WsPattern *pattern, WsArea area, WsSource *source);
void ws_search_free (WsSearch *search);

/* The cells found, in reading order: along each row, then down. */
typedef struct WsMatches WsMatches;

/* Blank cells and hidden rows never match. */
WsMatches *ws_search_run (const WsResults *results, const WsSearch *search,
                          GCancellable *cancellable, GError **error);
void ws_matches_free (WsMatches *matches);

gint64 ws_matches_count (const WsMatches *matches);
gint64 ws_matches_count_before (const WsMatches *matches, int column, WsRow row);

/* The rows of those in a column; NULL if there are none. */
const WsRowMask *ws_matches_get_rows (const WsMatches *matches, int column);

/* The cell with so many before it. */
WsArea ws_matches_get (const WsMatches *matches, gint64 index);

typedef struct {
  gint64 n_changed;
  gint64 n_computed; /* cells that match, but were left as they are results of formulas */
} WsReplaced;

/* The command that changes the cells found; NULL with no error if none would change. `replacement`
 * is as the user typed it.
 *
 * An input is read again as if typed, though it never becomes a formula, and codes stay text. In a
 * formula only quoted text changes, and only if all of its run is within the search. */
GVariant *ws_command_replace (const WsResults *results, const WsSearch *search,
                              const char *replacement, WsReplaced *replaced,
                              GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsSearch, ws_search_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsMatches, ws_matches_free)
