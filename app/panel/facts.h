/* A grid of names and their values. */

#pragma once

#include <gtk/gtk.h>

typedef struct {
  const char *name, *value;
} WsFact;

/* One in each row. The names must be the same in each call. */
void ws_facts_show (GtkGrid *grid, const WsFact *facts, gsize n_facts);
