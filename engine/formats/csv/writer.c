/* Blocks of rows are printed on all cores, into a ring. Whichever thread finds the oldest block
 * printed, and no other writing, writes it out. */

#include "config.h"

#include "formats/csv/writer.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "base/error.h"
#include "base/workers.h"
#include "formats/csv/row-printer.h"

#define BLOCK_CELLS 32768
#define BLOCKS_PER_WORKER 4

/* Each block starts by finding its place in every column, which has to be worth it. */
#define MIN_BLOCK_ROWS 32

/* A block stops here, and the thread that writes it prints the rest. */
#define BLOCK_BYTES ((gsize) 4 << 20)

typedef struct {
  WsRows rows; /* those not yet printed */
  GString *text;
  GError *error;
  gboolean is_printed;
} Block;

typedef struct {
  const WsRowPrinter *printer;
  const char *encoding; /* NULL for UTF-8 */
  GOutputStream *stream;
  GChecksum *checksum;
  GCancellable *cancellable;
  WsProgress *progress;
  WsRow n_rows, block_rows;
  Block *ring;
  guint ring_size, n_blocks;

  GMutex lock; /* for what follows, and the blocks' is_printed */
  GCond ring_moved;
  guint n_taken, n_written;
  gboolean is_writing;
  GError *error;
} Writer;

static gboolean
write_bytes (Writer *writer, const char *bytes, gsize length, GError **error)
{
  if (g_cancellable_set_error_if_cancelled (writer->cancellable, error))
    return FALSE;
  if (length == 0)
    return TRUE;
  if (writer->checksum != NULL)
    g_checksum_update (writer->checksum, (const guchar *) bytes, (gssize) length);
  return g_output_stream_write_all (writer->stream, bytes, length, NULL, writer->cancellable,
                                    error);
}

static gboolean
write_source (Writer *writer, GBytes *bytes, GError **error)
{
  gsize length;
  const char *data = g_bytes_get_data (bytes, &length);

  for (gsize done = 0; done < length; done += BLOCK_BYTES) {
    ws_progress_set (writer->progress, (double) done / (double) length);
    if (!write_bytes (writer, data + done, MIN (length - done, BLOCK_BYTES), error))
      return FALSE;
  }
  return TRUE;
}

/* Under the bare names UTF-16 and UTF-32, each conversion would start with a BOM, and in this
 * machine's byte order. This gives the name of the file's order, and the length of its BOM. */
static char *
pin_byte_order (const char *encoding, GBytes *file, gsize *bom_length)
{
  gsize length;
  const char *bytes = g_bytes_get_data (file, &length);
  gboolean big_endian = G_BYTE_ORDER == G_BIG_ENDIAN;
  gsize unit;

  *bom_length = 0;
  if (!g_regex_match_simple ("^UTF-?(16|32)$", encoding, G_REGEX_CASELESS, 0))
    return g_strdup (encoding);
  unit = g_str_has_suffix (encoding, "16") ? 2 : 4;
  if (length >= unit && memcmp (bytes, "\xFF\xFE\0\0", unit) == 0) {
    *bom_length = unit;
    big_endian = FALSE;
  } else if (length >= unit && memcmp (bytes, &"\0\0\xFE\xFF"[4 - unit], unit) == 0) {
    *bom_length = unit;
    big_endian = TRUE;
  }
  return g_strconcat (encoding, big_endian ? "BE" : "LE", NULL);
}

static void
blame_character (const Writer *writer, WsRows rows, gunichar character, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  char spelled[8] = { 0 };

  g_unichar_to_utf8 (character, spelled);
  for (; rows.first < rows.end - 1; rows.first++) {
    ws_row_printer_print (writer->printer, (WsRows){ rows.first, rows.first + 1 }, 0,
                          g_string_truncate (text, 0));
    if (g_string_replace (text, spelled, "", 1) > 0)
      break;
  }
  g_set_error (error, WS_ERROR, WS_FAILED_ENCODING,
               _ ("Row %d has the character “%s” (U+%04X), which the encoding %s lacks"),
               rows.first + 1, spelled, character, writer->encoding);
}

/* Converts `text`, which holds `rows`, to the file's encoding. */
static gboolean
encode (const Writer *writer, GString *text, WsRows rows, GError **error)
{
  g_autofree char *encoded = NULL;
  gsize n_read = 0, length;

  if (writer->encoding == NULL)
    return TRUE;
  encoded =
      g_convert (text->str, (gssize) text->len, writer->encoding, "UTF-8", &n_read, &length, NULL);
  if (encoded == NULL) {
    blame_character (writer, rows, g_utf8_get_char (text->str + n_read), error);
    return FALSE;
  }
  g_string_append_len (g_string_truncate (text, 0), encoded, (gssize) length);
  return TRUE;
}

static void
print_block (const Writer *writer, Block *block)
{
  GString text = *g_string_truncate (block->text, 0); /* a copy: others share its cache line */
  WsRows rows = block->rows;

  rows.end = ws_row_printer_print (writer->printer, rows, BLOCK_BYTES, &text);
  *block->text = text;
  block->rows.first = rows.end;
  encode (writer, block->text, rows, &block->error);
}

static gboolean
write_block (Writer *writer, Block *block, GError **error)
{
  while (block->error == NULL) {
    if (!write_bytes (writer, block->text->str, block->text->len, error))
      return FALSE;
    if (ws_rows_count (block->rows) == 0)
      return TRUE;
    print_block (writer, block);
  }
  g_propagate_error (error, g_steal_pointer (&block->error));
  return FALSE;
}

/* This and the next are called with the lock, and let go of it meanwhile. */
static void
print_next (Writer *writer)
{
  Block *block = &writer->ring[writer->n_taken % writer->ring_size];
  WsRow first = (WsRow) writer->n_taken++ * writer->block_rows;

  g_mutex_unlock (&writer->lock);
  block->rows = (WsRows){ first, MIN (first + writer->block_rows, writer->n_rows) };
  print_block (writer, block);
  g_mutex_lock (&writer->lock);
  block->is_printed = TRUE;
}

static void
write_oldest (Writer *writer, Block *oldest)
{
  GError *error = NULL;

  writer->is_writing = TRUE;
  g_mutex_unlock (&writer->lock);
  write_block (writer, oldest, &error);
  g_mutex_lock (&writer->lock);
  writer->error = error;
  writer->is_writing = oldest->is_printed = FALSE;
  ws_progress_set (writer->progress, (double) ++writer->n_written / writer->n_blocks);
  g_cond_broadcast (&writer->ring_moved);
}

static void
work (gpointer data, guint task, guint worker)
{
  Writer *writer = data;

  g_mutex_lock (&writer->lock);
  while (writer->error == NULL) {
    Block *oldest = &writer->ring[writer->n_written % writer->ring_size];

    if (oldest->is_printed && !writer->is_writing)
      write_oldest (writer, oldest);
    else if (writer->n_taken == writer->n_blocks)
      break;
    else if (writer->n_taken - writer->n_written < writer->ring_size)
      print_next (writer);
    else
      g_cond_wait (&writer->ring_moved, &writer->lock);
  }
  g_mutex_unlock (&writer->lock);
}

static gboolean
write_rows (Writer *writer, const WsWriteRequest *request, GError **error)
{
  g_auto (WsWorkersLimit) limit G_GNUC_UNUSED = ws_workers_limit (request->n_threads);
  guint n_workers = ws_workers_get_count ();
  g_autofree Block *ring = g_new0 (Block, (gsize) n_workers * BLOCKS_PER_WORKER);

  writer->n_rows = ws_row_printer_get_n_rows (writer->printer);
  writer->block_rows =
      MAX (BLOCK_CELLS / MAX (ws_sheet_get_n_columns (request->sheet), 1), MIN_BLOCK_ROWS);
  writer->n_blocks = (writer->n_rows + writer->block_rows - 1) / writer->block_rows;
  writer->ring = ring;
  writer->ring_size = n_workers * BLOCKS_PER_WORKER;
  for (guint i = 0; i < writer->ring_size; i++)
    ring[i].text = g_string_new (NULL);
  g_mutex_init (&writer->lock);
  g_cond_init (&writer->ring_moved);

  ws_workers_run (MIN (n_workers, writer->n_blocks), work, writer);

  g_cond_clear (&writer->ring_moved);
  g_mutex_clear (&writer->lock);
  for (guint i = 0; i < writer->ring_size; i++) {
    g_string_free (ring[i].text, TRUE);
    g_clear_error (&ring[i].error);
  }
  if (writer->error == NULL)
    return TRUE;
  g_propagate_error (error, writer->error);
  return FALSE;
}

gboolean
ws_write_sheet (const WsWriteRequest *request, GOutputStream *stream, GChecksum *checksum,
                WsProgress *progress, GCancellable *cancellable, GError **error)
{
  g_autoptr (WsRowPrinter) printer = ws_row_printer_new (request);
  g_autoptr (GString) start = g_string_new (NULL);
  g_autofree char *encoding = NULL;
  const WsDialect *dialect = ws_source_get_dialect (request->source);
  GBytes *file = ws_source_get_bytes (request->source);
  Writer writer = {
    .printer = printer,
    .stream = stream,
    .checksum = checksum,
    .cancellable = cancellable,
    .progress = progress,
  };
  gsize bom_length = 0;

  if (ws_row_printer_is_unchanged (printer))
    return write_source (&writer, file, error);

  if (dialect->encoding != NULL && request->mode != WS_WRITE_JSON)
    writer.encoding = encoding = pin_byte_order (dialect->encoding, file, &bom_length);
  ws_row_printer_print_start (printer, start);
  return write_bytes (&writer, g_bytes_get_data (file, NULL), bom_length, error) &&
         encode (&writer, start, (WsRows){ 0, 0 }, error) &&
         write_bytes (&writer, start->str, start->len, error) &&
         write_rows (&writer, request, error);
}
