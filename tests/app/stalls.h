/* Times the main loop while the driver runs it. */

#pragma once

#include <gtk/gtk.h>

typedef struct {
  double longest_stall_ms; /* of one turn of the loop, without its drawing */
  GArray *frames_ms;       /* double: the drawing of each frame */
} Stalls;

void stalls_start (void);
Stalls stalls_stop (void);

/* One turn of the main loop. */
void stalls_iterate (void);
