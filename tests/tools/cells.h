#pragma once

#include "documents.h"
#include "store/value.h"

WsArea area_of (const char *name);

/* `expected` has a bar between the cells of a row, and a newline between rows. */
void assert_shown (WsDocument *document, const char *area, const char *expected);
void assert_input (WsDocument *document, const char *cell, const char *expected);

/* Filters out the rows that have an x in `marks`. */
void hide_rows (WsDocument *document, const char *marks);
