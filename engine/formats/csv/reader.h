/* From the bytes of a CSV file to a sheet. */

#pragma once

#include <gio/gio.h>

#include "base/progress.h"
#include "workbook/sheet.h"

/* The user's choices. Zeroed, everything is found from the file. */
typedef struct {
  char delimiter;
  char decimal;
  gboolean has_date_order;
  WsDateOrder date_order;
  const char *encoding; /* NULL for UTF-8 */
  gboolean no_formulas;
  const WsColumnFormat *const *column_formats; /* by column; an entry may be NULL */
  guint n_column_formats;
  guint n_threads; /* 0 for one a core */
} WsReadOptions;

typedef struct {
  char delimiter;
  const char *line_end; /* the commonest */
  char *encoding;       /* NULL for UTF-8 */
  gboolean quotes_all;  /* every field is quoted */
  gboolean quotes_text; /* every text field is */
} WsDialect;

typedef enum {
  WS_NOTICE_DECIMAL_GUESS,
  WS_NOTICE_DATE_GUESS,
  WS_NOTICE_CODES,
  WS_NOTICE_RAGGED,
  WS_NOTICE_OTHER,
} WsNoticeKind;

/* The message is translated, and names the column or line. How to choose otherwise is for the
 * window or the command line to add. */
typedef struct {
  WsNoticeKind kind;
  int column; /* or -1 */
  char *message;
} WsNotice;

/* Offsets into a source's text. */
typedef struct {
  gsize start, end;
} WsSpan;

/* A file as it was read. It never changes, and any thread may use it. */
typedef struct WsSource WsSource;

gboolean ws_delimiter_is_valid (char delimiter);

/* `options` and `progress` may be NULL. Errors name the line and the cause, but not the file. */
WsSource *ws_source_read (GBytes *bytes, const WsReadOptions *options, WsProgress *progress,
                          GCancellable *cancellable, GError **error);
WsSource *ws_source_ref (WsSource *source);
void ws_source_unref (WsSource *source);

WsSheet *ws_source_get_sheet (const WsSource *source);
const WsDialect *ws_source_get_dialect (const WsSource *source);
const WsNotice *ws_source_get_notices (const WsSource *source, guint *n_notices);

/* The record that names the columns, or -1. */
WsRow ws_source_get_header_row (const WsSource *source);

/* Records with another number of fields than most have, but for titles and blank lines. */
const WsRowSet *ws_source_get_ragged_rows (const WsSource *source);

/* The file as it is on disk, and as UTF-8: the same object, unless it has another encoding. */
GBytes *ws_source_get_bytes (const WsSource *source);
GBytes *ws_source_get_text (const WsSource *source);

/* Where a record starts. What precedes record 0 is a BOM or a sep= line; the record after the last
 * starts at the end of the text. */
gsize ws_source_get_record_start (const WsSource *source, WsRow record);

/* Sets `fields` to a WsSpan for each field of the record, with its quotes and spaces; a blank line
 * has none. Returns the span of its line end, which the last record may lack. */
WsSpan ws_source_split_record (const WsSource *source, WsRow record, GArray *fields);

/* Appends what a field says, without its quoting. */
void ws_source_unquote (const WsSource *source, WsSpan field, GString *out);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsSource, ws_source_unref)
