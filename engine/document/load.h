/* From a file, and the .warpsheet file beside it, to a workbook. These calls block. */

#pragma once

#include "base/file-bytes.h"
#include "document/sidecar.h"

/* A save writes the .warpsheet file here too, until the CSV and it are both in place. */
#define WS_NEXT_SIDECAR_SUFFIX WS_SIDECAR_SUFFIX ".new"

typedef struct {
  WsSource *source;
  WsSidecar *sidecar; /* how the source was read, and the formulas that were added to it */
  WsWorkbook *workbook;
  char *stamp;        /* of the file before it was read */
  WsSidecar *pending; /* the one beside the file, if it is for other contents */
  char *problem;      /* why the one beside the file was not applied, or NULL */
} WsLoaded;

void ws_loaded_free (WsLoaded *loaded);

/* `formulas` is fitted to the CSV; if it is NULL, a matching sidecar beside the file is applied.
 * `options` may be NULL. Errors name the file. */
WsLoaded *ws_load_file (GFile *file, const WsReadOptions *options, const WsSidecar *formulas,
                        WsProgress *progress, GCancellable *cancellable, GError **error);

/* The same with no file to look beside, or to name. */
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

/* Prefixes an error with `format`, whose one %s is the file's name. */
void ws_prefix_file_error (GError **error, const char *format, GFile *file);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsLoaded, ws_loaded_free)
