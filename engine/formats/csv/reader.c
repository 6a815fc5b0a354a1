#include "config.h"

#include "formats/csv/reader.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "base/workers.h"
#include "formats/csv/decode.h"
#include "formats/csv/dialect.h"
#include "formats/csv/header.h"
#include "formats/csv/notices.h"

struct WsSource {
  GBytes *bytes, *decoded;
  WsCsvText text;
  WsRecordIndex index;
  WsDialect dialect;
  WsHeader header;
  WsSheet *sheet;
  WsRowSet ragged;
  GArray *notices;
};

static WsRow
get_table_top (const WsSource *source)
{
  return source->header.row >= 0 ? source->header.row : source->header.first_data_row;
}

/* The part of a stretch that belongs to the table: titles and blank lines do not. */
static WsRows
get_table_rows (const WsRecordStretch *stretch, WsRow top)
{
  return ws_rows_intersect (stretch->rows, (WsRows){ top, stretch->width > 0 ? WS_MAX_ROWS : 0 });
}

/* The commonest number of fields; of equally common ones, the one that comes first. */
static int
find_usual_width (const WsFileCells *cells, WsRow top)
{
  const WsRecordStretch *stretches = (const WsRecordStretch *) cells->stretches->data;
  g_autofree WsRow *counts = g_new0 (WsRow, cells->typings->len + 1);
  int usual = 0;

  for (guint i = 0; i < cells->stretches->len; i++)
    counts[stretches[i].width] += ws_rows_count (get_table_rows (&stretches[i], top));
  for (guint i = 0; i < cells->stretches->len; i++) {
    if (stretches[i].rows.end > top && counts[stretches[i].width] > counts[usual])
      usual = stretches[i].width;
  }
  return usual;
}

static void
find_ragged_rows (WsSource *source, const WsFileCells *cells)
{
  int usual_width = find_usual_width (cells, get_table_top (source));

  for (guint i = 0; i < cells->stretches->len; i++) {
    const WsRecordStretch *stretch = &g_array_index (cells->stretches, WsRecordStretch, i);

    if (stretch->width != usual_width)
      ws_row_set_add (&source->ragged, get_table_rows (stretch, get_table_top (source)));
  }
  ws_notices_add_ragged (source->notices, &source->ragged, usual_width);
}

static gboolean
find_records (WsSource *source, const WsReadOptions *options, GCancellable *cancellable,
              GError **error)
{
  WsCsvText *text = &source->text;
  gsize start;

  text->bytes = g_bytes_get_data (source->decoded, &text->length);
  if (text->length == 0)
    text->bytes = "";
  start = ws_dialect_find_delimiter (text, options);
  if (!ws_record_index_build (&source->index, text, start, cancellable, error))
    return FALSE;
  source->header = ws_header_find (text, &source->index);

  source->dialect.delimiter = text->delimiter;
  source->dialect.line_end = source->index.line_end;
  if (!ws_encoding_is_utf8 (options->encoding))
    source->dialect.encoding = g_strdup (options->encoding);
  ws_dialect_find_quoting (&source->dialect, text,
                           ws_source_get_record_start (source, get_table_top (source)));
  return TRUE;
}

static gboolean
load_sheet (WsSource *source, const WsReadOptions *options, WsProgress *progress,
            GCancellable *cancellable, GError **error)
{
  const WsCellsRequest request = {
    .text = &source->text,
    .index = &source->index,
    .first_data_row = source->header.first_data_row,
    .options = options,
    .progress = progress,
    .cancellable = cancellable,
  };
  g_auto (WsFileCells) cells = { 0 };

  if (!ws_file_cells_read (&request, &cells, error))
    return FALSE;
  source->sheet = ws_sheet_ref (cells.sheet);
  ws_notices_add_columns (source->notices, &cells, source->header.row);
  find_ragged_rows (source, &cells);
  ws_notices_add_oddities (source->notices, &request, &cells);
  return TRUE;
}

gboolean
ws_delimiter_is_valid (char delimiter)
{
  return delimiter != 0 && (guchar) delimiter < 0x80 && delimiter != '"' &&
         !ws_is_line_end (delimiter);
}

WsSource *
ws_source_read (GBytes *bytes, const WsReadOptions *options, WsProgress *progress,
                GCancellable *cancellable, GError **error)
{
  static const WsReadOptions no_choices = { 0 };
  g_autoptr (WsSource) source = g_atomic_rc_box_new0 (WsSource);
  g_auto (WsWorkersLimit) limit G_GNUC_UNUSED =
      ws_workers_limit (options != NULL ? options->n_threads : 0);

  source->bytes = g_bytes_ref (bytes);
  source->notices = ws_notices_new ();
  if (options == NULL)
    options = &no_choices;
  if (options->delimiter != 0 && !ws_delimiter_is_valid (options->delimiter)) {
    g_set_error_literal (error, WS_ERROR, WS_FAILED_FORMAT,
                         _ ("A delimiter has to be an ASCII character, and no quote or line end"));
    return NULL;
  }

  source->decoded = ws_decode (bytes, options->encoding, error);
  if (source->decoded == NULL || !find_records (source, options, cancellable, error) ||
      !load_sheet (source, options, progress, cancellable, error))
    return NULL;
  ws_progress_set (progress, 1);
  return g_steal_pointer (&source);
}

WsSource *
ws_source_ref (WsSource *source)
{
  return g_atomic_rc_box_acquire (source);
}

static void
source_clear (gpointer data)
{
  WsSource *source = data;

  g_array_unref (source->notices);
  ws_row_set_clear (&source->ragged);
  g_clear_pointer (&source->sheet, ws_sheet_unref);
  g_free (source->dialect.encoding);
  ws_record_index_clear (&source->index);
  g_clear_pointer (&source->decoded, g_bytes_unref);
  g_bytes_unref (source->bytes);
}

void
ws_source_unref (WsSource *source)
{
  g_atomic_rc_box_release_full (source, source_clear);
}

WsSheet *
ws_source_get_sheet (const WsSource *source)
{
  return source->sheet;
}

const WsDialect *
ws_source_get_dialect (const WsSource *source)
{
  return &source->dialect;
}

const WsNotice *
ws_source_get_notices (const WsSource *source, guint *n_notices)
{
  *n_notices = source->notices->len;
  return (const WsNotice *) source->notices->data;
}

WsRow
ws_source_get_header_row (const WsSource *source)
{
  return source->header.row;
}

const WsRowSet *
ws_source_get_ragged_rows (const WsSource *source)
{
  return &source->ragged;
}

GBytes *
ws_source_get_bytes (const WsSource *source)
{
  return source->bytes;
}

GBytes *
ws_source_get_text (const WsSource *source)
{
  return source->decoded;
}

gsize
ws_source_get_record_start (const WsSource *source, WsRow record)
{
  return ws_record_index_get_start (&source->index, CLAMP (record, 0, source->index.n_records));
}

WsSpan
ws_source_split_record (const WsSource *source, WsRow record, GArray *fields)
{
  return ws_csv_split_record (&source->text, ws_source_get_record_start (source, record), fields);
}

void
ws_source_unquote (const WsSource *source, WsSpan field, GString *out)
{
  ws_csv_unquote (&source->text, field, out);
}
