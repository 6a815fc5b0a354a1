/* Random sheets and edits, with every kind of value, range and dependency. */

#pragma once

#include "warpsheet.h"

typedef struct {
  GRand *random;
  WsRow n_rows;
  int n_formula_columns;
  gboolean tangles;  /* formulas may read their own and later columns, and make cycles */
  gboolean searches; /* text functions, lookups and criteria */
  gboolean arrays;   /* arrays, spills and references made at run time */
} SheetRecipe;

WsSheet *random_sheet (const SheetRecipe *recipe);
void random_edit (const SheetRecipe *recipe, WsSheet **sheet);
