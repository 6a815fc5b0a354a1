/* Fits a sidecar to another CSV of the same kind, such as next month's export. */

#include "config.h"

#include "document/sidecar.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "formula/address.h"

/* How far from the end totals, and the blank lines above them, may reach. */
#define MAX_FOOTER_ROWS 5

typedef struct {
  const WsSidecar *old;
  WsRow old_end, new_end; /* of the data */
  gboolean has_footer;    /* totals below the data, which move with its end */
} Stretch;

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

static gboolean
is_spilled (const WsSidecarColumn *column, WsRow row)
{
  for (guint i = 0; i < column->spilled->len; i++) {
    if (ws_rows_overlap (g_array_index (column->spilled, WsRows, i), (WsRows){ row, row + 1 }))
      return TRUE;
  }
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
         ws_runs_find (column->runs, header_row) != NULL || is_spilled (column, header_row);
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
    if (!column->added) {
      g_array_unref (column->spilled);
      column->spilled = g_array_new (FALSE, FALSE, sizeof (WsRows));
    }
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

/* A total is a lone formula near the end, over a range that stops just above it. */
static void
note_total (Stretch *stretch, int column, const WsRun *run)
{
  guint n_references;
  const WsReference *references = ws_formula_get_references (run->formula, &n_references);

  for (guint i = 0; i < n_references && ws_rows_count (run->rows) == 1; i++) {
    WsRows rows = ws_reference_area (&references[i], column, run->rows).rows;

    if (ws_rows_count (rows) > 1 && rows.end <= run->rows.first &&
        rows.end >= stretch->old->data_rows - MAX_FOOTER_ROWS &&
        rows.end <= stretch->old->data_rows) {
      stretch->old_end = stretch->has_footer ? MAX (stretch->old_end, rows.end) : rows.end;
      stretch->has_footer = TRUE;
    }
  }
}

static Stretch
measure (const WsSidecar *old, const WsSheet *sheet)
{
  Stretch stretch = { .old = old, .old_end = old->data_rows };

  for (int i = 0; i < (int) old->columns->len; i++) {
    const GArray *runs = ws_sidecar_get_column (old, i)->runs;

    for (guint j = 0; j < runs->len; j++)
      note_total (&stretch, i, &g_array_index (runs, WsRun, j));
  }
  /* Formulas that are filled further down show that those were no totals. */
  for (guint i = 0; i < old->columns->len && stretch.has_footer; i++) {
    const WsRun *run = ws_runs_find (ws_sidecar_get_column (old, i)->runs, stretch.old_end);

    if (run != NULL && run->rows.first < stretch.old_end)
      stretch = (Stretch){ .old = old, .old_end = old->data_rows };
  }
  stretch.new_end = ws_sheet_get_used_rows (sheet);
  return stretch;
}

static WsRow
move_row (const Stretch *stretch, WsRow row)
{
  gboolean in_footer = stretch->has_footer && row >= stretch->old_end && row < stretch->old->n_rows;

  return in_footer ? row + stretch->new_end - stretch->old_end : row;
}

static gboolean
is_filled (const Stretch *stretch, WsRows rows)
{
  return rows.end <= stretch->old_end &&
         (ws_rows_count (rows) > 1 ||
          (rows.first == stretch->old->header_row + 1 && rows.end == stretch->old_end));
}

/* A range that reaches the last row does so again, as does the last cell of a filled formula. */
static gboolean
follows_last_row (const Stretch *stretch, WsArea area)
{
  const WsRun *run = NULL;

  if ((guint) area.first_column < stretch->old->columns->len)
    run = ws_runs_find (ws_sidecar_get_column (stretch->old, area.first_column)->runs,
                        stretch->old_end - 1);
  return ws_rows_count (area.rows) > 1 || (run != NULL && is_filled (stretch, run->rows));
}

static WsFormula *
stretch_formula (const Stretch *stretch, int column, const WsRun *run, GError **error)
{
  guint n_references;
  const WsReference *old = ws_formula_get_references (run->formula, &n_references);
  g_autofree WsReference *references = g_memdup2 (old, n_references * sizeof *old);
  WsRow row = move_row (stretch, run->rows.first);

  for (guint i = 0; i < n_references * 2; i++) {
    WsCoordinate *corner = &references[i / 2].rows[i % 2];
    WsRow target = ws_coordinate_at (*corner, run->rows.first);
    WsArea area = ws_reference_area (&old[i / 2], column, run->rows);
    /* The fixed end of a growing range stays, even if the first row was the last as well. */
    gboolean is_anchor = corner->absolute && !old[i / 2].rows[1 - i % 2].absolute &&
                         is_filled (stretch, run->rows) && target == run->rows.first;

    if (is_anchor || (!corner->absolute && is_filled (stretch, run->rows)))
      continue;
    if (target == stretch->old_end - 1 && follows_last_row (stretch, area))
      target = MAX (stretch->new_end - 1, 0);
    else
      target = move_row (stretch, target);
    corner->index = corner->absolute ? target : target - row;
  }
  return ws_formula_rewrite (run->formula, references, column, row, error);
}

static WsRows
stretch_rows (const Stretch *stretch, WsRows rows)
{
  if (!is_filled (stretch, rows))
    return (WsRows){ move_row (stretch, rows.first), move_row (stretch, rows.end - 1) + 1 };
  rows.end = rows.end == stretch->old_end ? stretch->new_end : MIN (rows.end, stretch->new_end);
  return rows;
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
stretch_runs (const Stretch *stretch, int index, WsSidecarColumn *column, GError **error)
{
  g_autoptr (GArray) old = g_steal_pointer (&column->runs);
  WsRow end = 0;

  column->runs = ws_runs_new ();
  for (guint i = 0; i < old->len; i++) {
    const WsRun *run = &g_array_index (old, WsRun, i);
    WsRows rows = stretch_rows (stretch, run->rows);
    g_autoptr (WsFormula) formula = NULL;

    if (ws_rows_count (rows) == 0)
      continue;
    if (rows.first < end || rows.end > WS_MAX_ROWS)
      return refuse_rows (error);
    formula = stretch_formula (stretch, index, run, error);
    if (formula == NULL || !ws_runs_append_filled (column->runs, index, rows, formula, error))
      return FALSE;
    end = rows.end;
  }
  return TRUE;
}

static gboolean
move_inputs (const Stretch *stretch, WsSidecarColumn *column, GError **error)
{
  g_autoptr (GArray) old = g_steal_pointer (&column->inputs);

  column->inputs = ws_sidecar_inputs_new ();
  for (guint i = 0; i < old->len && column->absent; i++) {
    WsSidecarInput input = g_array_index (old, WsSidecarInput, i);

    input.row = move_row (stretch, input.row);
    if (input.row >= WS_MAX_ROWS || ws_runs_find (column->runs, input.row) != NULL)
      return refuse_rows (error);
    input.text = g_strdup (input.text);
    g_array_append_val (column->inputs, input);
  }
  return TRUE;
}

static void
stretch_number_formats (const Stretch *stretch, WsSidecarNumberFormats *number_formats)
{
  g_autoptr (GArray) old = g_steal_pointer (&number_formats->spans);
  WsRow end = 0;

  number_formats->spans = ws_format_spans_new ();
  for (guint i = 0; i < old->len; i++) {
    const WsFormatSpan *span = &g_array_index (old, WsFormatSpan, i);
    WsRows rows =
        ws_rows_intersect (stretch_rows (stretch, span->rows), (WsRows){ end, WS_MAX_ROWS });

    ws_format_spans_append (number_formats->spans, rows, &span->number_format);
    end = MAX (end, rows.end);
  }
}

/* How many columns were added, and how many of those the CSV has. */
static guint
count_added (const WsSidecar *self, guint *n_present)
{
  guint n_added = 0;

  *n_present = 0;
  for (guint i = 0; i < self->columns->len; i++) {
    n_added += ws_sidecar_get_column (self, i)->added;
    *n_present +=
        ws_sidecar_get_column (self, i)->added && !ws_sidecar_get_column (self, i)->absent;
  }
  return n_added;
}

/* In a fresh export, a lone formula among the file's own cells would hide new data. */
static gboolean
check_covers_no_data (const WsSidecar *self, const WsSheet *sheet, GError **error)
{
  g_autoptr (GArray) map = ws_sidecar_map_file_columns (self);

  for (int i = 0; i < (int) map->len; i++) {
    const WsSidecarColumn *column = ws_sidecar_get_column (self, g_array_index (map, int, i));

    for (guint j = 0; j < column->runs->len && !column->added; j++) {
      WsRows rows = g_array_index (column->runs, WsRun, j).rows;

      if (ws_rows_count (rows) == 1 &&
          ws_column_get (ws_sheet_get_column (sheet, i)->inputs, rows.first) != WS_BLANK) {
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
  Stretch stretch = measure (old, sheet);
  guint n_present, n_added = count_added (self, &n_present);

  /* A CSV with the added columns is the saved one, changed: it has the footer's old values too. */
  if (n_present == n_added && stretch.new_end == old->n_rows)
    return TRUE;
  if (n_present > 0 && stretch.has_footer)
    return refuse_rows (error);

  for (int i = 0; i < (int) self->columns->len; i++) {
    WsSidecarColumn *column = ws_sidecar_get_column (self, i);

    if (!stretch_runs (&stretch, i, column, error) || !move_inputs (&stretch, column, error))
      return FALSE;
  }
  for (guint i = 0; i < self->number_formats->len; i++)
    stretch_number_formats (&stretch,
                            &g_array_index (self->number_formats, WsSidecarNumberFormats, i));
  self->n_rows = MIN (old->n_rows + MAX (stretch.new_end - stretch.old_end, 0), WS_MAX_ROWS);
  return n_present == n_added || check_covers_no_data (self, sheet, error);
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
