/* Fits a sidecar to another CSV of the same kind, such as next month's export. */

#include "config.h"

#include "document/sidecar.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "edit/transform-references.h"
#include "formula/address.h"
#include "formats/source-private.h"
#include "workbook/sheet-column.h"

/* How far from the end totals, and the blank lines above them, may reach. */
#define MAX_FOOTER_ROWS 5

static gboolean
refuse_header (const char *expected, const WsSheet *sheet, int column, WsRow row, GError **error)
{
  g_autofree char *name = ws_column_name (column);
  g_autofree char *found = ws_sheet_dup_header (sheet, column, row);

  if (row < 0)
    g_set_error_literal (error, WS_ERROR, WS_FAILED_FORMAT,
                         _ ("The formulas were saved for another number of columns"));
  else if (expected == NULL && found == NULL)
    g_set_error (error, WS_ERROR, WS_FAILED_FORMAT,
                 _ ("The columns differ from those that the formulas were saved for, from column "
                    "%s on; look for a row with too many or too few fields"),
                 name);
  else
    g_set_error (error, WS_ERROR, WS_FAILED_FORMAT,
                 _ ("The headers differ from those that the formulas were saved for: column %s is "
                    "“%s” instead of “%s”"),
                 name, found != NULL ? found : "", expected != NULL ? expected : "");
  return FALSE;
}

/* Spaces around a header come and go with the program that exports it. */
static gboolean
headers_match (const char *a, const char *b)
{
  g_autofree char *bare_a = g_strstrip (g_strdup (a != NULL ? a : ""));
  g_autofree char *bare_b = g_strstrip (g_strdup (b != NULL ? b : ""));

  return g_str_equal (bare_a, bare_b);
}

/* `n_missing` is how many columns the CSV has too few, from this one on. */
static gboolean
is_in_file (const WsSidecarColumn *column, const WsSheet *sheet, int in_file, WsRow header_row,
            int n_missing)
{
  g_autofree char *header = ws_sheet_dup_header (sheet, in_file, header_row);

  if (in_file >= ws_sheet_get_n_columns (sheet) ||
      (column->header == NULL && column->added && n_missing > 0))
    return FALSE;
  return headers_match (header, column->header) ||
         ws_runs_find (column->runs, header_row) != NULL ||
         ws_row_set_contains (&column->spilled, header_row);
}

/* Marks the added columns that the CSV lacks. */
static gboolean
match_columns (WsSidecar *self, const WsSheet *sheet, GError **error)
{
  int n_columns = (int) self->columns->len, n_in_file = ws_sheet_get_n_columns (sheet);
  gboolean moves_columns = FALSE;
  int in_file = 0;

  for (int i = 0; i < n_columns; i++) {
    WsSidecarColumn *column = ws_sidecar_get_column (self, i);

    column->absent = !is_in_file (column, sheet, in_file, self->header_row,
                                  (n_columns - i) - (n_in_file - in_file));
    if (column->absent && !column->added)
      return refuse_header (column->header, sheet, in_file, self->header_row, error);
    column->has_format = column->has_format && (column->format_chosen || column->absent);

    /* In the file's own columns, what was spilled may be data by now. */
    if (!column->added)
      ws_row_set_clear (&column->spilled);
    moves_columns |= column->absent && in_file < n_in_file;
    in_file += !column->absent;
  }
  for (; in_file < n_in_file; in_file++) {
    if (ws_sheet_column_get_used_rows (ws_sheet_get_column (sheet, in_file)) > 0)
      return refuse_header (NULL, sheet, in_file, self->header_row, error);
  }
  if (!moves_columns || !ws_sheet_has_formulas (sheet))
    return TRUE;
  g_set_error_literal (
      error, WS_ERROR, WS_FAILED_FORMAT,
      _ ("Columns cannot be added among those of a file with formulas of its own"));
  return FALSE;
}

/* A total is a lone formula near the end, over a range that stops just above it. Returns where that
 * range ends, or 0. */
static WsRow
find_total_end (const WsSidecar *old, int column, const WsRun *run)
{
  guint n_references;
  const WsReference *references = ws_formula_get_references (run->formula, &n_references);
  WsRow end = 0;

  for (guint i = 0; i < n_references && ws_rows_count (run->rows) == 1; i++) {
    WsRows rows = ws_reference_area (&references[i], column, run->rows).rows;

    if (ws_rows_count (rows) > 1 && rows.end <= run->rows.first &&
        rows.end >= old->data_rows - MAX_FOOTER_ROWS && rows.end <= old->data_rows)
      end = MAX (end, rows.end);
  }
  return end;
}

/* Where the totals below the data start, which move with its end; 0 if there are none. */
static WsRow
find_footer (const WsSidecar *old)
{
  WsRow footer = 0;

  for (int i = 0; i < (int) old->columns->len; i++) {
    const GArray *runs = ws_sidecar_get_column (old, i)->runs;

    for (guint j = 0; j < runs->len; j++) {
      WsRow end = find_total_end (old, i, &g_array_index (runs, WsRun, j));

      footer = MAX (footer, end);
    }
  }
  /* Formulas that are filled further down show that those were no totals. */
  for (guint i = 0; i < old->columns->len; i++) {
    const WsRun *run = ws_runs_find (ws_sidecar_get_column (old, i)->runs, footer);

    if (run != NULL && run->rows.first < footer)
      return 0;
  }
  return footer;
}

/* The last cell of a filled formula follows the end of the data, as a range does. */
static gboolean
acts_as_range (const WsTransform *stretch, const WsSidecar *old, WsArea area)
{
  const WsRun *run = NULL;

  if ((guint) area.first_column < old->columns->len)
    run = ws_runs_find (ws_sidecar_get_column (old, area.first_column)->runs,
                        stretch->along[WS_ROWS].moved.first - 1);
  return ws_rows_count (area.rows) > 1 ||
         (run != NULL && ws_transform_stretches (stretch, run->rows));
}

static WsFormula *
stretch_formula (const WsTransform *stretch, const WsSidecar *old, const WsRun *run, WsPlace to,
                 GError **error)
{
  guint n_references;
  const WsReference *own = ws_formula_get_references (run->formula, &n_references);
  g_autofree WsReference *references = g_memdup2 (own, n_references * sizeof *own);

  for (guint i = 0; i < n_references; i++) {
    WsReferrer referrer = {
      .from = { to.column, run->rows.first },
      .to = to,
      .is_range = acts_as_range (stretch, old, ws_reference_area (&own[i], to.column, run->rows)),
      .keeps_offsets = ws_transform_stretches (stretch, run->rows),
    };

    ws_transform_reference (stretch, &referrer, &references[i]);
  }
  return ws_formula_rewrite (run->formula, references, to.column, to.row, error);
}

static gboolean
refuse_rows (GError **error)
{
  g_set_error_literal (error, WS_ERROR, WS_FAILED_FORMAT,
                       _ ("The number of rows has changed, and the cells below the data cannot be "
                          "placed safely"));
  return FALSE;
}

/* The copy's arrays are shared with the original, so these two make new ones. */
static gboolean
stretch_runs (const WsTransform *stretch, const WsSidecar *sidecar, int index,
              WsSidecarColumn *column, GError **error)
{
  g_autoptr (GArray) old = g_steal_pointer (&column->runs);
  WsRow end = 0;

  column->runs = ws_runs_new ();
  for (guint i = 0; i < old->len; i++) {
    const WsRun *run = &g_array_index (old, WsRun, i);
    WsRows rows = ws_transform_range (stretch, WS_ROWS, run->rows);
    g_autoptr (WsFormula) formula = NULL;

    if (ws_rows_count (rows) == 0)
      continue;
    if (rows.first < end || rows.end > WS_MAX_ROWS)
      return refuse_rows (error);
    formula = stretch_formula (stretch, sidecar, run, (WsPlace){ index, rows.first }, error);
    if (formula == NULL || !ws_runs_append_filled (column->runs, index, rows, formula, error))
      return FALSE;
    end = rows.end;
  }
  return TRUE;
}

static gboolean
move_inputs (const WsTransform *stretch, WsSidecarColumn *column, GError **error)
{
  g_autoptr (GArray) old = g_steal_pointer (&column->inputs);

  column->inputs = ws_sidecar_inputs_new ();
  for (guint i = 0; i < old->len && column->absent; i++) {
    WsSidecarInput input = g_array_index (old, WsSidecarInput, i);

    input.row = ws_transform_line (stretch, WS_ROWS, input.row);
    if (input.row < 0 || ws_runs_find (column->runs, input.row) != NULL)
      return refuse_rows (error);
    input.text = g_strdup (input.text);
    g_array_append_val (column->inputs, input);
  }
  return TRUE;
}

static GArray *
stretch_spans (const WsTransform *stretch, const GArray *old)
{
  GArray *spans = ws_format_spans_new ();
  WsRow end = 0;

  for (guint i = 0; old != NULL && i < old->len; i++) {
    const WsFormatSpan *span = &g_array_index (old, WsFormatSpan, i);
    WsRows rows = ws_rows_intersect (ws_transform_range (stretch, WS_ROWS, span->rows),
                                     (WsRows){ end, WS_MAX_ROWS });

    ws_format_spans_append (spans, rows, &span->number_format);
    end = MAX (end, rows.end);
  }
  return spans;
}

/* In a fresh export, a lone formula among the file's own cells would hide new data. */
static gboolean
check_covers_no_data (const WsSidecar *self, const WsSheet *sheet, GError **error)
{
  g_autoptr (GPtrArray) in_file = ws_sidecar_list_file_columns (self);

  for (int i = 0; i < (int) in_file->len; i++) {
    const WsSidecarColumn *column = in_file->pdata[i];

    for (guint j = 0; j < column->runs->len && !column->added; j++) {
      WsRows rows = g_array_index (column->runs, WsRun, j).rows;

      if (ws_rows_count (rows) == 1 && ws_sheet_get_input (sheet, i, rows.first) != WS_BLANK) {
        g_autofree char *cell = ws_area_name ((WsArea){ i, i + 1, rows });

        g_set_error (error, WS_ERROR, WS_FAILED_FORMAT,
                     _ ("A formula would replace the data in %s"), cell);
        return FALSE;
      }
    }
  }
  return TRUE;
}

static gboolean
match_rows (WsSidecar *self, const WsSidecar *old, const WsSheet *sheet, GError **error)
{
  WsRow footer = find_footer (old), new_end = ws_sheet_get_used_rows (sheet);
  WsRows data = { old->header_row + 1, footer > 0 ? footer : old->data_rows };
  WsTransform stretch = ws_transform_stretch (data, new_end, footer > 0 ? old->n_rows - footer : 0);
  gboolean has_added = FALSE, lacks_added = FALSE;

  for (guint i = 0; i < self->columns->len; i++) {
    const WsSidecarColumn *column = ws_sidecar_get_column (self, i);

    has_added |= column->added && !column->absent;
    lacks_added |= column->absent;
  }
  /* A CSV with the added columns is the saved one, changed: it has the footer's old values too. */
  if (!lacks_added && new_end == old->n_rows)
    return TRUE;
  if (has_added && footer > 0)
    return refuse_rows (error);

  for (int i = 0; i < (int) self->columns->len; i++) {
    WsSidecarColumn *column = ws_sidecar_get_column (self, i);

    if (!stretch_runs (&stretch, old, i, column, error) || !move_inputs (&stretch, column, error))
      return FALSE;
  }
  for (guint i = 0; i < self->number_formats->len; i++)
    ws_number_formats_take (self->number_formats, (int) i,
                            stretch_spans (&stretch, old->number_formats->pdata[i]));
  self->n_rows = MIN (old->n_rows + MAX (new_end - data.end, 0), WS_MAX_ROWS);
  return !lacks_added || check_covers_no_data (self, sheet, error);
}

WsSidecar *
ws_sidecar_fit (const WsSidecar *self, WsSource *source, GError **error)
{
  g_autoptr (WsSidecar) fitted = ws_sidecar_copy (self);
  const WsSheet *sheet = ws_source_get_sheet (source);

  fitted->delimiter = 0;
  if (!match_columns (fitted, sheet, error) || !match_rows (fitted, self, sheet, error))
    return NULL;
  return g_steal_pointer (&fitted);
}
