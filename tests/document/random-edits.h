/* Awkward files, and every kind of edit that the window can make to them, at random. */

#pragma once

#include "documents.h"

char *random_file (GRand *rand);

typedef struct {
  GVariant *command; /* not floating; NULL if the tool had nothing to do, or refused */
  gboolean spares_hidden_rows;
} RandomEdit;

RandomEdit random_edit (GRand *rand, WsDocument *document);
