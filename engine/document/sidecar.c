/* A sidecar's columns and the user's choices, in memory. Its text is in sidecar-format.c. */

#include "document/sidecar.h"

#include "formats/source-private.h"
#include "formula/runs.h"

static void
input_clear (gpointer data)
{
  g_free (((WsSidecarInput *) data)->text);
}

GArray *
ws_sidecar_inputs_new (void)
{
  GArray *inputs = g_array_new (FALSE, FALSE, sizeof (WsSidecarInput));

  g_array_set_clear_func (inputs, input_clear);
  return inputs;
}

static void
column_clear (gpointer data)
{
  WsSidecarColumn *column = data;

  g_free (column->header);
  g_array_unref (column->runs);
  g_array_unref (column->inputs);
  g_array_unref (column->spilled);
}

static void
number_formats_clear (gpointer data)
{
  g_array_unref (((WsSidecarNumberFormats *) data)->spans);
}

void
ws_sidecar_add_number_formats (WsSidecar *self, int column, GArray *spans)
{
  g_array_append_vals (self->number_formats, &(WsSidecarNumberFormats){ column, spans }, 1);
}

WsSidecar *
ws_sidecar_new (void)
{
  WsSidecar *self = g_atomic_rc_box_new0 (WsSidecar);

  self->header_row = -1;
  self->columns = g_array_new (FALSE, FALSE, sizeof (WsSidecarColumn));
  g_array_set_clear_func (self->columns, column_clear);
  self->number_formats = g_array_new (FALSE, FALSE, sizeof (WsSidecarNumberFormats));
  g_array_set_clear_func (self->number_formats, number_formats_clear);
  return self;
}

WsSidecar *
ws_sidecar_copy (const WsSidecar *self)
{
  WsSidecar *copy = ws_sidecar_new ();

  copy->checksum = g_strdup (self->checksum);
  copy->n_rows = self->n_rows;
  copy->data_rows = self->data_rows;
  copy->header_row = self->header_row;
  copy->delimiter = self->delimiter;
  copy->choices = self->choices;
  copy->choices.encoding = g_strdup (self->choices.encoding);
  for (guint i = 0; i < self->columns->len; i++) {
    WsSidecarColumn column = *ws_sidecar_get_column (self, i);

    column.header = g_strdup (column.header);
    g_array_ref (column.runs);
    g_array_ref (column.inputs);
    g_array_ref (column.spilled);
    g_array_append_val (copy->columns, column);
  }
  for (guint i = 0; i < self->number_formats->len; i++) {
    const WsSidecarNumberFormats *number_formats =
        &g_array_index (self->number_formats, WsSidecarNumberFormats, i);

    ws_sidecar_add_number_formats (copy, number_formats->column,
                                   g_array_ref (number_formats->spans));
  }
  return copy;
}

WsSidecar *
ws_sidecar_ref (WsSidecar *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
sidecar_clear (gpointer data)
{
  WsSidecar *self = data;

  g_free (self->checksum);
  g_free ((char *) self->choices.encoding);
  g_array_unref (self->columns);
  g_array_unref (self->number_formats);
}

void
ws_sidecar_unref (WsSidecar *self)
{
  g_atomic_rc_box_release_full (self, sidecar_clear);
}

WsSidecarColumn *
ws_sidecar_ensure_column (WsSidecar *self, int column)
{
  while (self->columns->len <= (guint) column) {
    WsSidecarColumn empty = { .runs = ws_runs_new (),
                              .inputs = ws_sidecar_inputs_new (),
                              .spilled = g_array_new (FALSE, FALSE, sizeof (WsRows)) };

    g_array_append_val (self->columns, empty);
  }
  return ws_sidecar_get_column (self, column);
}

GArray *
ws_sidecar_map_file_columns (const WsSidecar *self)
{
  GArray *map = g_array_new (FALSE, FALSE, sizeof (int));

  for (int i = 0; i < (int) self->columns->len; i++) {
    if (!ws_sidecar_get_column (self, i)->absent)
      g_array_append_val (map, i);
  }
  return map;
}

GPtrArray *
ws_sidecar_list_formats (const WsSidecar *self)
{
  GPtrArray *formats = g_ptr_array_new ();

  for (guint i = 0; i < self->columns->len; i++) {
    WsSidecarColumn *column = ws_sidecar_get_column (self, i);

    if (!column->absent)
      g_ptr_array_add (formats, column->has_format ? &column->format : NULL);
  }
  return formats;
}

static gboolean
read_fields_alike (const WsReadOptions *a, const WsReadOptions *b)
{
  return a->delimiter == b->delimiter && a->decimal == b->decimal &&
         a->has_date_order == b->has_date_order &&
         (!a->has_date_order || a->date_order == b->date_order);
}

static void
forget_findings (WsSidecar *self)
{
  for (guint i = 0; i < self->columns->len; i++) {
    WsSidecarColumn *column = ws_sidecar_get_column (self, i);

    column->has_format = column->format_chosen;
  }
}

void
ws_sidecar_set_choices (WsSidecar *self, const WsReadOptions *options)
{
  char *old_encoding = (char *) self->choices.encoding;
  gboolean is_utf8 = ws_encoding_is_utf8 (options->encoding);

  if (!read_fields_alike (&self->choices, options))
    forget_findings (self);
  if (self->choices.delimiter != options->delimiter)
    self->delimiter = 0;
  self->choices = (WsReadOptions){
    .delimiter = options->delimiter,
    .decimal = options->decimal,
    .has_date_order = options->has_date_order,
    .date_order = options->date_order,
    .encoding = is_utf8 ? NULL : g_strdup (options->encoding),
    .no_formulas = options->no_formulas,
    .n_threads = options->n_threads,
  };
  g_free (old_encoding);
}

void
ws_sidecar_add_choices (WsSidecar *self, const WsReadOptions *options)
{
  WsReadOptions merged = *options;

  if (merged.delimiter == 0)
    merged.delimiter = self->choices.delimiter;
  if (merged.decimal == 0)
    merged.decimal = self->choices.decimal;
  if (!merged.has_date_order) {
    merged.has_date_order = self->choices.has_date_order;
    merged.date_order = self->choices.date_order;
  }
  if (merged.encoding == NULL)
    merged.encoding = self->choices.encoding;
  merged.no_formulas |= self->choices.no_formulas;
  ws_sidecar_set_choices (self, &merged);

  for (guint i = 0; i < options->n_column_formats; i++) {
    if (options->column_formats[i] != NULL)
      ws_sidecar_choose_format (self, (int) i, options->column_formats[i]);
  }
}

void
ws_sidecar_choose_format (WsSidecar *self, int file_column, const WsColumnFormat *format)
{
  g_autoptr (GArray) map = ws_sidecar_map_file_columns (self);
  int n_absent = (int) (self->columns->len - map->len);
  WsSidecarColumn *column = ws_sidecar_ensure_column (
      self, file_column < (int) map->len ? g_array_index (map, int, file_column)
                                         : file_column + n_absent);

  column->has_format = column->format_chosen = format != NULL;
  if (format != NULL)
    column->format = *format;
}

guint
ws_sidecar_count_runs (const WsSidecar *self)
{
  guint count = 0;

  for (guint i = 0; i < self->columns->len; i++)
    count += ws_sidecar_get_column (self, i)->runs->len;
  return count;
}

gboolean
ws_sidecar_chooses_formats (const WsSidecar *self)
{
  for (guint i = 0; i < self->columns->len; i++) {
    if (ws_sidecar_get_column (self, i)->format_chosen)
      return TRUE;
  }
  return FALSE;
}

gboolean
ws_sidecar_is_needed (const WsSidecar *self)
{
  const WsReadOptions *choices = &self->choices;

  return ws_sidecar_count_runs (self) > 0 || ws_sidecar_chooses_formats (self) ||
         self->number_formats->len > 0 || choices->delimiter != 0 || choices->decimal != 0 ||
         choices->has_date_order || choices->encoding != NULL || choices->no_formulas;
}
