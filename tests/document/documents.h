/* Documents, driven from a test as a window would drive them. */

#pragma once

#include "files.h"
#include "warpsheet.h"

/* A GAsyncReadyCallback whose data is a GAsyncResult **, and the loop that waits for it. */
void keep_result (GObject *source, GAsyncResult *result, gpointer slot);
GAsyncResult *wait_for (GAsyncResult **slot);

WsDocument *wait_for_document (GAsyncResult **slot, GError **error);
WsDocument *try_open (const char *name, const WsReadOptions *options, GError **error);
WsDocument *open_document (const char *name);

/* Writes a.csv, and opens it. */
WsDocument *open_text (const char *contents);

/* Lets go of a document as a crash would, without a word to its recovery data. */
void abandon (WsDocument *document);

/* As when the user closes it. It waits for the disk. */
void discard_recovery (WsDocument *document);

GPtrArray *list_recoveries (void);

/* The one document that is offered for recovery. */
WsDocument *restore_only (void);

gboolean try_save (WsDocument *document, const char *name, WsSaveFlags flags, GError **error);

/* To a.csv. */
void save (WsDocument *document);

/* With no sidecar to be had, a.csv stays as `before` until its formulas may go in the fields. */
void assert_saves_only_in_fields (WsDocument *document, const char *before, const char *after);

const WsSheetView *get_view (WsDocument *document);

void apply (WsDocument *document, GVariant *command);
void set (WsDocument *document, const char *range, const char *input);

/* Once everything is calculated. */
WsResults *fetch_results (WsDocument *document);
char *shown_at (WsDocument *document, const char *cell);
char *input_at (WsDocument *document, const char *cell);
