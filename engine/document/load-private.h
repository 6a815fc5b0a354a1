/* The steps of loading, for the rest of the document. */

#pragma once

#include "document/load.h"
#include "document/sidecar.h"

/* A save writes the .warpsheet file here too, until the CSV and it are both in place. */
#define WS_NEXT_SIDECAR_SUFFIX WS_SIDECAR_SUFFIX ".new"

/* As ws_load_file(), with no file to look beside or to name. `formulas` may be NULL. */
WsLoaded *ws_load_bytes (GBytes *bytes, const WsReadOptions *options, const WsSidecar *formulas,
                         WsProgress *progress, GCancellable *cancellable, GError **error);

/* Reads `bytes` just as `sidecar` says. */
WsLoaded *ws_load_as (GBytes *bytes, WsSidecar *sidecar, WsProgress *progress,
                      GCancellable *cancellable, GError **error);

/* Errors name the file. If there is none, it is G_IO_ERROR_NOT_FOUND. */
WsSidecar *ws_read_sidecar (GFile *file, GCancellable *cancellable, GError **error);

/* Changes whenever the file does. NULL if there is no such file. */
char *ws_file_get_stamp (GFile *file);

GFile *ws_file_add_suffix (GFile *file, const char *suffix);
