/* The list of functions, with a search. */

#pragma once

#include <adwaita.h>

/* Each parent has one, which stays open beside it while you type. */
void ws_functions_window_present (GtkWindow *parent);
