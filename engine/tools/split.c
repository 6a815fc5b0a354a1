/* The parts are written out as a CSV text and read back, so that one set of rules finds the codes,
 * decimal marks and date orders of both. */

#include "tools/split.h"

#include <string.h>

#include "base/cursor.h"
#include "base/memory.h"
#include "edit/command.h"
#include "edit/put.h"
#include "tools/speller.h"

/* In order of preference. The first of each pair is what is looked for. */
static const char *const separators[][2] = {
  { "\t", "\t" }, { ";", ";" }, { "|", "|" }, { ",", "," }, { " / ", "/" }, { " - ", " - " },
  { " ", " " },   { "/", "/" }, { "@", "@" }, { "-", "-" }, { "_", "_" },   { ":", ":" },
};

typedef struct {
  const WsResults *results;
  WsSpeller speller;
  const WsSplit *split;
  int column;
  WsRows rows;
  GArray *parts;
  GCancellable *cancellable;

  guint n_columns;
  guint64 n_bytes;
  char delimiter;
  GString *csv;
  gboolean has_padded[WS_MAX_SPLIT_PARTS];
} Splitter;

const char *
ws_split_guess_separator (const char *const *samples)
{
  guint n_samples = g_strv_length ((char **) samples), most = 0;
  const char *best = ",";

  for (gsize i = 0; i < G_N_ELEMENTS (separators) && 2 * most <= n_samples; i++) {
    guint count = 0;

    for (guint j = 0; j < n_samples; j++)
      count += strstr (samples[j], separators[i][0]) != NULL;
    if (count > most) {
      most = count;
      best = separators[i][1];
    }
  }
  return best;
}

static WsCursor
trim_spaces (const char *at, const char *end)
{
  while (at < end && *at == ' ')
    at++;
  while (end > at && end[-1] == ' ')
    end--;
  return (WsCursor){ at, end };
}

void
ws_split_apply (const WsSplit *split, WsText text, GArray *parts)
{
  gsize length = strlen (split->separator);
  WsCursor rest = { text.bytes, text.bytes + text.length };
  const char *next;

  g_array_set_size (parts, 0);
  do {
    WsCursor part;

    if (strspn (split->separator, " ") == length)
      rest = trim_spaces (rest.at, rest.end);
    next = (int) parts->len + 1 < MIN (split->most_parts, WS_MAX_SPLIT_PARTS)
               ? memmem (rest.at, rest.end - rest.at, split->separator, length)
               : NULL;
    part = trim_spaces (rest.at, next != NULL ? next : rest.end);
    g_array_append_vals (parts, &(WsText){ part.at, part.end - part.at }, 1);
    if (next != NULL)
      rest.at = next + length;
  } while (next != NULL);
}

static gboolean
visit_rows (Splitter *self, void (*visit) (Splitter *self), GError **error)
{
  for (WsRows rest = self->rows; rest.first < rest.end;) {
    WsStretch stretch = ws_stretch_find (self->results, self->column, ws_rows_in_chunk (rest));

    if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
      return FALSE;
    for (; rest.first < stretch.rows.end; rest.first++) {
      ws_split_apply (self->split, ws_speller_show (&self->speller, &stretch, rest.first),
                      self->parts);
      visit (self);
    }
  }
  return TRUE;
}

static void
measure_row (Splitter *self)
{
  self->n_columns = MAX (self->n_columns, self->parts->len);
  for (guint i = 0; i < self->parts->len; i++)
    self->n_bytes += g_array_index (self->parts, WsText, i).length;
}

static void
write_field (GString *csv, WsText text)
{
  g_string_append_c (csv, '"');
  for (gsize i = 0; i < text.length; i++) {
    if (text.bytes[i] == '"')
      g_string_append_c (csv, '"');
    g_string_append_c (csv, text.bytes[i]);
  }
  g_string_append_c (csv, '"');
}

static void
write_row (Splitter *self)
{
  for (guint i = 0; i < self->n_columns; i++) {
    WsText part = i < self->parts->len ? g_array_index (self->parts, WsText, i) : (WsText){ "", 0 };

    if (part.length > 0)
      write_field (self->csv, part);
    self->has_padded[i] |= ws_text_is_zero_padded (part);
    g_string_append_c (self->csv, i + 1 < self->n_columns ? self->delimiter : '\n');
  }
}

/* Its first record is a header. Where the parts leave it open, the file's way with numbers and
 * dates holds. */
static WsSource *
read_parts (Splitter *self, const WsColumnFormat *format, GError **error)
{
  guint64 n_cells = (guint64) self->n_columns * (ws_rows_count (self->rows) + 1);
  WsReadOptions options = { .delimiter = format->decimal_comma ? ';' : ',',
                            .has_date_order = format->date_order != WS_DATES_YMD,
                            .date_order = format->date_order,
                            .no_formulas = TRUE };
  g_autoptr (GString) csv = NULL;
  g_autoptr (GBytes) bytes = NULL;

  if (!ws_memory_check (3 * self->n_bytes + n_cells * 3 * sizeof (WsValue), error))
    return NULL;
  self->csv = csv = g_string_new (NULL);
  self->delimiter = options.delimiter;
  for (guint i = 0; i < self->n_columns; i++)
    g_string_append_printf (csv, "part%c", i + 1 < self->n_columns ? self->delimiter : '\n');
  if (!visit_rows (self, write_row, error))
    return NULL;
  bytes = g_string_free_to_bytes (g_steal_pointer (&csv));
  return ws_source_read (bytes, &options, NULL, self->cancellable, error);
}

/* Among other numbers a file keeps the zeros of 007 in its field; here only text can. */
static gboolean
put_if_padded (WsPut *put, WsRows row, const WsSource *parts, WsRow record, guint index)
{
  g_autoptr (WsOriginals) originals = ws_originals_new (parts);
  g_autoptr (GString) field = g_string_new (NULL);

  ws_originals_append (originals, (int) index, record, field);
  if (!ws_text_is_zero_padded ((WsText){ field->str, field->len }))
    return FALSE;
  ws_put_add_text (put, row, (WsText){ field->str, field->len });
  return TRUE;
}

static GVariant *
put_column (const Splitter *self, const WsSource *parts, guint index, WsRow header)
{
  WsSheet *sheet = ws_source_get_sheet (parts);
  const WsColumn *values = ws_sheet_get_column (sheet, (int) index)->inputs;
  WsPut *put = ws_put_new (self->column + 1 + (int) index);

  if (header >= 0) {
    g_autofree char *whole =
        ws_table_name_column (ws_results_get_sheet (self->results), header, self->column);
    g_autofree char *name = g_strdup_printf ("%s %u", whole, index + 1);

    ws_put_add_text (put, (WsRows){ header, header + 1 }, (WsText){ name, strlen (name) });
  }
  for (WsRow record = 1; record <= ws_rows_count (self->rows); record++) {
    WsRows row = { self->rows.first + record - 1, self->rows.first + record };
    WsValue value = ws_column_get (values, record);

    if (ws_is_text (value))
      ws_put_add_text (put, row, ws_strings_get (ws_sheet_get_strings (sheet), value));
    else if (value != WS_BLANK &&
             !(self->has_padded[index] && put_if_padded (put, row, parts, record, index)))
      ws_put_add_value (put, row, value, (WsText){ "", 0 });
  }
  return ws_command_put_values (put);
}

static GVariant *
make_command (const Splitter *self, const WsSource *parts, WsRow header)
{
  const WsColumnFormat *usual =
      &ws_sheet_get_column (ws_results_get_sheet (self->results), WS_MAX_COLUMNS)->format;
  g_autoptr (GPtrArray) commands = g_ptr_array_new ();
  int first = self->column + 1;

  g_ptr_array_add (commands, ws_command_insert_columns (first, first + (int) self->n_columns));
  for (guint i = 0; i < self->n_columns; i++) {
    WsColumnFormat format = ws_sheet_get_column (ws_source_get_sheet (parts), (int) i)->format;

    /* Numbers are saved with the file's mark, whichever they were read with. */
    format.decimal_comma = usual->decimal_comma;
    if (format.type != usual->type || format.style != usual->style)
      g_ptr_array_add (commands, ws_command_set_format (first + (int) i, &format));
    g_ptr_array_add (commands, put_column (self, parts, i, header));
  }
  return ws_command_batch ((GVariant **) commands->pdata, commands->len);
}

GVariant *
ws_command_split_column (const WsResults *results, const WsSource *source, WsTable table,
                         int column, const WsSplit *split, int *n_columns,
                         GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) texts = g_array_new (FALSE, FALSE, sizeof (WsText));
  Splitter self = { .results = results,
                    .split = split,
                    .column = column,
                    .rows = table.body.rows,
                    .parts = texts,
                    .cancellable = cancellable };
  g_autoptr (WsSource) parts = NULL;

  ws_speller_init (&self.speller, source);
  if (visit_rows (&self, measure_row, error) && self.n_columns > 1)
    parts = read_parts (
        &self, &ws_sheet_get_column (ws_results_get_sheet (results), column)->format, error);
  ws_speller_clear (&self.speller);
  *n_columns = parts != NULL ? (int) self.n_columns : 0;
  return parts != NULL ? make_command (&self, parts, table.header) : NULL;
}
