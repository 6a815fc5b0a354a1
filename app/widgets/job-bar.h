/* The progress of long work, with a Cancel button. Work that ends soon never shows it.
 *
 * Signals:
 *   cancelled () */

#pragma once

#include <adwaita.h>

#define WS_TYPE_JOB_BAR (ws_job_bar_get_type ())
G_DECLARE_FINAL_TYPE (WsJobBar, ws_job_bar, WS, JOB_BAR, AdwBin)

/* From 0 to 1. Without one, the bar only pulses. */
typedef double (*WsJobProgressFunc) (gpointer user_data);

/* If it has started already, only what it shows changes. `user_data` must last until it stops. */
void ws_job_bar_start (WsJobBar *self, const char *title, WsJobProgressFunc get_progress,
                       gpointer user_data);
void ws_job_bar_stop (WsJobBar *self);
