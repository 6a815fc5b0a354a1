/* Times and speeds, as a person reads them. */

#pragma once

#include <glib.h>

char *ws_describe_time (double milliseconds);

/* "48.2 million cells a second"; a dash if either is 0. */
char *ws_describe_speed (gint64 n_cells, double milliseconds);
