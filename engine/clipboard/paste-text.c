/* Pasting tab-separated text. Unlike a file it is never refused: a field is quoted only if its
 * quotes are in order, as in `"a ""b"""`, and else is taken as it stands, as in `"a" or "b"`. */

#include "config.h"

#include "clipboard/clip-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "base/error.h"
#include "base/sixteen.h"
#include "base/workers.h"
#include "text/field-scan.h"
#include "workbook/sheet-column.h"

#define FIELD_ENDS "\t\r\n"
#define BYTE_ORDER_MARK "\uFEFF"
#define TASK_LINES 2048
#define BATCH_TEXTS 512

typedef struct {
  const char *at, *end;
  GString *unquoted;
} Scanner;

typedef struct {
  WsStrip strip;
  WsRunFinder *finder; /* NULL if formulas stay text */
} Reader;

typedef struct {
  const char *text, *end;
  gint64 width, height;
  WsPasteKind kind;
  WsSheet *sheet;
  WsArea area;
  GCancellable *cancellable;
  GPtrArray *starts;     /* of each task's lines */
  gboolean has_formulas; /* perhaps; their runs are found from the top down */
  gboolean is_invalid;
} Block;

typedef struct {
  const Block *block;
  Reader *readers; /* their strips share one pool */
} Tile;

/* Texts that wait to be interned together, and where their values go. */
typedef struct {
  guint count;
  WsText texts[BATCH_TEXTS];
  WsValue *places[BATCH_TEXTS];
} Batch;

static gboolean
take_quoted (Scanner *scanner)
{
  g_string_truncate (scanner->unquoted, 0);
  for (const char *at = scanner->at + 1, *quote; (quote = strchr (at, '"')) != NULL;
       at = quote + 2) {
    g_string_append_len (scanner->unquoted, at, quote - at + (quote[1] == '"'));
    if (quote[1] == '"')
      continue;
    if (strchr (FIELD_ENDS, quote[1]) == NULL)
      return FALSE;
    scanner->at = quote + 1;
    return TRUE;
  }
  return FALSE;
}

/* Sixteen bytes at a time, as most fields end within those. */
static inline gsize
measure_field (const Scanner *scanner)
{
  const char *at = scanner->at;

  for (WsSixteen some; scanner->end - at >= (gssize) sizeof some; at += sizeof some) {
    guint first;

    memcpy (&some, at, sizeof some);
    first = ws_sixteen_find_first ((some == '\t') | (some == '\r') | (some == '\n'));
    if (first < sizeof some)
      return at - scanner->at + first;
  }
  return at - scanner->at + strcspn (at, FIELD_ENDS);
}

/* Returns whether the line has another field. */
static inline gboolean
take_field (Scanner *scanner, WsText *field)
{
  char end;

  if (*scanner->at == '"' && take_quoted (scanner)) {
    *field = (WsText){ scanner->unquoted->str, scanner->unquoted->len };
  } else {
    *field = (WsText){ scanner->at, measure_field (scanner) };
    scanner->at += field->length;
  }
  end = *scanner->at;
  if (end != '\0')
    scanner->at += end == '\r' && scanner->at[1] == '\n' ? 2 : 1;
  return end == '\t';
}

static void
measure (Block *block)
{
  g_autoptr (GString) unquoted = g_string_new (NULL);
  WsText field;

  for (Scanner scanner = { block->text, block->end, unquoted }; *scanner.at != '\0';
       block->height++) {
    gint64 width = 0;

    if (block->height % TASK_LINES == 0)
      g_ptr_array_add (block->starts, (char *) scanner.at);
    for (gboolean goes_on = TRUE; goes_on; width++) {
      goes_on = take_field (&scanner, &field);
      block->has_formulas |= field.bytes[0] == '=';
    }
    block->width = MAX (block->width, width);
  }
}

static void
validate_lines (gpointer data, guint task, guint worker)
{
  Block *block = data;
  const char *start = block->starts->pdata[task];
  const char *end = task + 1 < block->starts->len ? block->starts->pdata[task + 1] : block->end;

  if (!g_utf8_validate_len (start, end - start, NULL))
    g_atomic_int_set (&block->is_invalid, TRUE);
}

static void
intern_batch (Batch *batch, WsStrings *strings)
{
  WsValue values[BATCH_TEXTS];

  ws_strings_intern_many (strings, batch->texts, batch->count, values);
  for (guint i = 0; i < batch->count; i++)
    *batch->places[i] = values[i];
  batch->count = 0;
}

/* Without a `batch`, text is interned at once. */
static void
read_field (Reader *reader, WsRow index, WsRow row, WsText field, Batch *batch, GString *scratch)
{
  WsFieldScan scan;
  WsValue value;

  if (field.length == 0 ||
      (field.length > 1 && field.bytes[0] == '=' && reader->finder != NULL &&
       ws_run_finder_add (reader->finder, row, field.bytes, field.length, NULL)))
    return;
  value = ws_field_scan (&reader->strip.format, field.bytes, field.length, &scan);
  if (value == WS_TEXT && batch != NULL) {
    batch->texts[batch->count] = scan.text;
    batch->places[batch->count++] = &reader->strip.values[index];
    if (batch->count == BATCH_TEXTS)
      intern_batch (batch, reader->strip.strings);
    return;
  }
  if (value == WS_TEXT)
    value = ws_strings_intern (reader->strip.strings, scan.text.bytes, scan.text.length);
  ws_strip_set_value (&reader->strip, index, value,
                      scan.shape == WS_SHAPE_DATE ? scan.date.style : WS_STYLE_GENERAL,
                      ws_is_text (value) ? (WsText){ 0 } : field, scratch);
}

static void
read_lines (gpointer data, guint task, guint worker)
{
  const Block *block = ((Tile *) data)->block;
  Reader *readers = ((Tile *) data)->readers;
  const WsRowMask *hidden = ws_sheet_get_hidden (block->sheet);
  g_autoptr (GString) unquoted = g_string_new (NULL);
  g_autoptr (GString) scratch = g_string_new (NULL);
  Scanner scanner = { block->starts->pdata[task], block->end, unquoted };
  WsRow first = (WsRow) task * TASK_LINES;
  Batch batch;

  if (g_cancellable_is_cancelled (block->cancellable))
    return;
  batch.count = 0;
  for (WsRow index = first; index < MIN (first + TASK_LINES, block->height); index++) {
    WsRow row = ws_row_mask_from_place (hidden, readers->strip.first_place + index);
    gboolean goes_on = TRUE;

    for (Reader *reader = readers; goes_on; reader++) {
      WsText field;

      goes_on = take_field (&scanner, &field);
      read_field (reader, index, row, field, field.bytes != unquoted->str ? &batch : NULL, scratch);
    }
  }
  intern_batch (&batch, readers->strip.strings);
}

static void
read_tile (const Block *block, Reader *readers)
{
  Tile tile = { block, readers };

  if (!block->has_formulas || block->kind == WS_PASTE_VALUES) {
    ws_workers_run (block->starts->len, read_lines, &tile);
    return;
  }
  for (guint i = 0; i < block->starts->len; i++)
    read_lines (&tile, i, 0);
}

/* Each repeat across is read anew, in the way of its own columns; its formulas are those of the
 * first, as if filled from there. */
static gboolean
paste_tile (const Block *block, int first_column, GPtrArray *commands, GError **error)
{
  const WsRowMask *hidden = ws_sheet_get_hidden (block->sheet);
  WsRows rows = block->area.rows;
  g_autofree Reader *readers = g_new0 (Reader, block->width);
  gboolean has_memory = TRUE;

  rows.end = ws_row_mask_from_place (hidden, ws_row_mask_to_place (hidden, rows.first) +
                                                 (WsRow) block->height - 1) +
             1;
  for (int i = 0; i < block->width; i++) {
    ws_strip_init (&readers[i].strip, block->area.first_column + i, rows, hidden);
    if (i > 0) {
      ws_strings_unref (readers[i].strip.strings);
      readers[i].strip.strings = ws_strings_ref (readers->strip.strings);
    }
    readers[i].strip.is_typed = TRUE;
    readers[i].strip.format = ws_sheet_get_column (block->sheet, first_column + i)->format;
    if (block->kind != WS_PASTE_VALUES)
      readers[i].finder = ws_run_finder_new (readers[i].strip.column);
  }
  read_tile (block, readers);
  for (int i = 0; i < block->width; i++) {
    WsStrip *strip = &readers[i].strip;

    if (readers[i].finder != NULL) {
      g_autoptr (GArray) runs = ws_run_finder_finish (readers[i].finder);

      ws_strip_add_runs (strip, runs);
    }
    has_memory = has_memory && ws_strings_check (strip->strings, error);
    ws_strip_paste_cells (strip, block->sheet, first_column + i, block->area.rows, FALSE, commands);
    ws_strip_clear (strip);
  }
  return has_memory;
}

GVariant *
ws_paste_text (const char *text, WsPasteKind kind, WsSheet *sheet, WsArea *area,
               GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) commands = ws_commands_new ();
  g_autoptr (GPtrArray) starts = g_ptr_array_new ();
  Block block = { text, .kind = kind, .sheet = sheet, .cancellable = cancellable,
                  .starts = starts };

  if (strncmp (text, BYTE_ORDER_MARK, strlen (BYTE_ORDER_MARK)) == 0)
    block.text += strlen (BYTE_ORDER_MARK);
  block.end = text + strlen (text);
  measure (&block);
  ws_workers_run (starts->len, validate_lines, &block);
  if (block.is_invalid) {
    g_set_error_literal (error, WS_ERROR, WS_FAILED_ENCODING,
                         _ ("The text on the clipboard is not UTF-8"));
    return NULL;
  }
  if (block.height == 0 || !ws_clip_check_size (block.width, block.height, error) ||
      !ws_paste_find_area (sheet, (int) block.width, (WsRow) block.height, area, error))
    return NULL;
  block.area = *area;
  for (int column = area->first_column; column < area->end_column; column += (int) block.width) {
    if (!paste_tile (&block, column, commands, error) ||
        g_cancellable_set_error_if_cancelled (cancellable, error))
      return NULL;
  }
  return ws_commands_join (commands);
}
