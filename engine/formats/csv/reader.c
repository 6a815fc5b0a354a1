/* The passes that read a CSV, in their order, and the fields of its source. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "formats/csv/csv.h"
#include "formats/csv/decode.h"
#include "formats/csv/header.h"
#include "formats/csv/notices.h"
#include "formats/csv/variants.h"
#include "workbook/sheet-private.h"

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
find_ragged_rows (WsSource *source, const WsFileCells *cells, WsRow top, int usual_width)
{
  for (guint i = 0; i < cells->stretches->len; i++) {
    const WsRecordStretch *stretch = &g_array_index (cells->stretches, WsRecordStretch, i);

    if (stretch->width != usual_width)
      ws_row_set_add (&source->ragged, get_table_rows (stretch, top));
  }
  ws_notices_add_ragged (source->notices, &source->ragged, usual_width);
}

static gboolean
read_cells (WsCsvSource *csv, WsCellsRequest *request, GError **error)
{
  WsSource *source = &csv->source;
  WsHeader header = ws_header_find (&csv->text, &csv->index, request->options);
  WsRow top = header.row >= 0 ? header.row : header.first_data_row;
  g_auto (WsFileCells) cells = { 0 };

  csv->quotes = ws_dialect_find_quoting (&csv->text, ws_csv_get_start (csv, top));
  csv->first_data_row = request->first_data_row = header.first_data_row;
  if (!ws_file_cells_read (request, &cells, error))
    return FALSE;
  csv->typings = g_array_ref (cells.typings);
  source->sheet = ws_sheet_ref (cells.sheet);
  ws_sheet_set_header_row (source->sheet, header.row);
  ws_notices_add_columns (source->notices, &cells, header.row);
  csv->usual_width = find_usual_width (&cells, top);
  find_ragged_rows (source, &cells, top, csv->usual_width);
  ws_notices_add_oddities (source->notices, request, &cells);
  return TRUE;
}

gboolean
ws_delimiter_is_valid (char delimiter)
{
  return delimiter != 0 && (guchar) delimiter < 0x80 && delimiter != '"' &&
         !ws_is_line_end (delimiter);
}

static gboolean
csv_read (WsSource *source, const WsReadOptions *options, WsProgress *progress,
          GCancellable *cancellable, GError **error)
{
  WsCsvSource *csv = (WsCsvSource *) source;
  WsCsvText *text = &csv->text;
  WsCellsRequest request = {
    .text = text,
    .index = &csv->index,
    .options = options,
    .progress = progress,
    .cancellable = cancellable,
  };

  if (options->delimiter != 0 && options->delimiter != WS_DELIMITER_SPACES &&
      !ws_delimiter_is_valid (options->delimiter)) {
    g_set_error_literal (error, WS_ERROR, WS_FAILED_FORMAT,
                         _ ("A delimiter has to be an ASCII character, and no quote or line end"));
    return FALSE;
  }
  csv->decoded = ws_decode (source->bytes, options->encoding, error);
  if (csv->decoded == NULL)
    return FALSE;
  text->bytes = g_bytes_get_data (csv->decoded, &text->length);
  if (text->length == 0)
    text->bytes = "";
  if (!ws_variants_index (text, &csv->index, options, source->notices, cancellable, error))
    return FALSE;
  source->options.syntax = text->syntax;
  source->options.delimiter = text->delimiter;
  csv->was_told_delimiter = options->delimiter != 0;
  csv->chosen_decimal = options->decimal;
  if (!ws_encoding_is_utf8 (options->encoding))
    source->options.encoding = g_strdup (options->encoding);
  return read_cells (csv, &request, error);
}

static void
csv_clear (WsSource *source)
{
  WsCsvSource *csv = (WsCsvSource *) source;

  ws_record_index_clear (&csv->index);
  g_clear_pointer (&csv->typings, g_array_unref);
  g_clear_pointer (&csv->decoded, g_bytes_unref);
}

static gboolean
csv_read_field (const WsSource *source, int column, WsRow record, WsFieldCache *cache)
{
  const WsCsvSource *csv = ws_csv_source (source);

  if (cache->fields == NULL) {
    cache->fields = g_array_new (FALSE, FALSE, sizeof (WsSpan));
    cache->record = -1;
  }

  /* Most callers want the same few columns of each record, so the last one tells how far to go. */
  if (record != cache->record)
    ws_csv_split_first_fields (&csv->text, ws_csv_get_start (csv, record),
                               MAX (cache->fields->len, (guint) column + 1), cache->fields);
  else if ((guint) column >= cache->fields->len)
    ws_csv_get_fields (csv, record, cache->fields);
  cache->record = record;
  if ((guint) column >= cache->fields->len)
    return FALSE;
  ws_csv_unquote (&csv->text, g_array_index (cache->fields, WsSpan, column), cache->text);
  return TRUE;
}

static WsText
csv_peek_row (const WsSource *source, WsRow row)
{
  const WsCsvSource *csv = ws_csv_source (source);
  gsize start = ws_csv_get_start (csv, row);

  return (WsText){ csv->text.bytes + start, ws_csv_get_start (csv, row + 1) - start };
}

const WsFileFormat ws_csv_format = {
  .source_size = sizeof (WsCsvSource),
  .read = csv_read,
  .clear = csv_clear,
  .read_field = csv_read_field,
  .peek_row = csv_peek_row,
  .write = ws_csv_write,
  .review = ws_csv_review,
};
