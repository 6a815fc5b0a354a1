/* Random edits, against a grid that knows no runs: each cell holds the places that it refers to. */

#include <string.h>

#include "fixture.h"
#include "workbook/sheet-column.h"

#define SEED 1900
#define N_REFERENCES 2

/* Edits happen within the first EDITED rows and columns, and never take cells or references as far
 * as SIZE. */
#define SIZE 26
#define EDITED 8
#define N_STEPS 12

enum {
  ROW,
  COLUMN,
};

typedef struct {
  gboolean is_range, lost;
  int at[2][2]; /* by axis, then corner */
  gboolean absolute[2][2];
} Reference;

typedef struct {
  gboolean is_formula, edited;
  int number; /* 0 for a blank */
  Reference references[N_REFERENCES];
} Cell;

typedef struct {
  Cell cells[SIZE][SIZE];
  int size[2];
  int origins[2][SIZE];
  gboolean sorted;
} Grid;

/* With `origin`, in relative form. */
static char *
spell (const Cell *cell, const int *origin)
{
  GString *text = g_string_new (NULL);

  if (cell->number != 0)
    g_string_append_printf (text, "%d", cell->number);
  for (int i = 0; cell->is_formula && i < N_REFERENCES; i++) {
    const Reference *r = &cell->references[i];

    g_string_append_printf (text, "%c%s", i == 0 ? '=' : '+', r->lost ? "#REF!" : "");
    for (int corner = 0; !r->lost && corner <= r->is_range; corner++) {
      int row = r->at[ROW][corner], column = r->at[COLUMN][corner];

      if (origin != NULL && !r->absolute[ROW][corner])
        row -= *origin;
      g_string_append_printf (text, "%s%s%c%s%d", corner ? ":" : "",
                              r->absolute[COLUMN][corner] ? "$" : "", 'A' + column,
                              r->absolute[ROW][corner] ? "$" : "", row + 1);
    }
  }
  return g_string_free (text, FALSE);
}

static gboolean
spelled_alike (const Cell *a, const int *origin_a, const Cell *b, const int *origin_b)
{
  g_autofree char *text_a = spell (a, origin_a);
  g_autofree char *text_b = spell (b, origin_b);

  return g_str_equal (text_a, text_b);
}

static Cell
random_cell (GRand *rand)
{
  Cell cell = { .is_formula = g_rand_int_range (rand, 0, 3) > 0 };

  if (!cell.is_formula)
    cell.number = g_rand_int_range (rand, 0, 3);
  for (Reference *r = cell.references; r < cell.references + N_REFERENCES; r++) {
    r->is_range = g_rand_boolean (rand);
    for (int axis = ROW; axis <= COLUMN; axis++) {
      for (int corner = 0; corner < 2; corner++) {
        gboolean own = corner == 0 || r->is_range;

        r->at[axis][corner] = own ? g_rand_int_range (rand, 0, EDITED) : r->at[axis][0];
        r->absolute[axis][corner] = own ? g_rand_int_range (rand, 0, 3) == 0 : r->absolute[axis][0];
      }
    }
  }
  return cell;
}

static void
offset_reference (Reference *r, int axis, int distance)
{
  for (int corner = 0; corner < 2; corner++) {
    r->at[axis][corner] += r->absolute[axis][corner] ? 0 : distance;
    r->lost |= r->at[axis][corner] < 0;
  }
}

static void
put_copy (Grid *grid, Cell cell, int from_row, int from_column, int row, int column)
{
  if (!cell.is_formula && cell.number == 0 &&
      (row >= grid->size[ROW] || column >= grid->size[COLUMN]))
    return;
  for (int i = 0; i < N_REFERENCES; i++) {
    offset_reference (&cell.references[i], ROW, row - from_row);
    offset_reference (&cell.references[i], COLUMN, column - from_column);
  }
  cell.edited = TRUE;
  grid->cells[row][column] = cell;
  grid->size[ROW] = MAX (grid->size[ROW], row + 1);
  grid->size[COLUMN] = MAX (grid->size[COLUMN], column + 1);
}

static WsRows
random_span (GRand *rand, int longest)
{
  int first = g_rand_int_range (rand, 0, EDITED);
  int end = first + 1 + g_rand_int_range (rand, 0, longest);

  return (WsRows){ first, MIN (end, EDITED) };
}

static GVariant *
set_or_fill (Grid *grid, gboolean fills, GRand *rand)
{
  WsRows columns = random_span (rand, 3), rows = random_span (rand, 2 * EDITED);
  WsArea area = { columns.first, columns.end, rows };
  Cell typed = random_cell (rand);
  g_autofree char *input = spell (&typed, NULL);

  for (int column = columns.first; column < columns.end; column++) {
    for (int row = rows.first + fills; row < rows.end; row++)
      put_copy (grid, fills ? grid->cells[rows.first][column] : typed, rows.first,
                fills ? column : columns.first, row, column);
  }
  return fills ? ws_command_fill_down (area) : ws_command_set (area, input);
}

/* To the first and last of its cells that are left. `places` has -1 for those that are not. */
static void
follow_span (Reference *r, int axis, const int *places)
{
  int *at = r->at[axis], low = at[0] > at[1];
  int first = at[low], last = at[!low];

  while (first <= last && places[first] < 0)
    first++;
  while (first <= last && places[last] < 0)
    last--;
  r->lost = first > last;
  if (!r->lost) {
    at[low] = places[first];
    at[!low] = places[last];
  }
}

static gboolean
is_lone (const Grid *grid, int row, int column)
{
  for (int other = 0; other < grid->size[ROW]; other++) {
    if (other != row &&
        spelled_alike (&grid->cells[row][column], &row, &grid->cells[other][column], &other))
      return FALSE;
  }
  return TRUE;
}

static void
follow_sort (Reference *r, int row, gboolean lone, const int *places)
{
  gboolean within_row =
      r->at[ROW][0] == row && r->at[ROW][1] == row && !r->absolute[ROW][0] && !r->absolute[ROW][1];

  if (!r->is_range && r->absolute[ROW][0])
    follow_span (r, ROW, places);
  else if (!r->is_range || within_row || !lone)
    offset_reference (r, ROW, places[row] - row);
}

static Cell
move_cell (const Grid *old, int row, int column, int axis, const int *places, gboolean sorts)
{
  Cell cell = old->cells[row][column];

  for (Reference *r = cell.references; cell.is_formula && r < cell.references + N_REFERENCES; r++) {
    if (r->lost)
      continue;
    if (sorts)
      follow_sort (r, row, is_lone (old, row, column), places);
    else
      follow_span (r, axis, places);
  }
  cell.edited |= !spelled_alike (&cell, NULL, &old->cells[row][column], NULL);
  return cell;
}

static void
move_cells (Grid *grid, int axis, const int *places, gboolean sorts)
{
  g_autofree Grid *old = g_memdup2 (grid, sizeof *grid);

  grid->sorted |= sorts;
  memset (grid->cells, 0, sizeof grid->cells);
  for (int i = 0; i < SIZE; i++)
    grid->origins[axis][i] = -1;
  for (int i = 0; i < old->size[axis]; i++) {
    if (places[i] < 0)
      continue;
    grid->origins[axis][places[i]] = old->origins[axis][i];
    for (int j = 0; j < old->size[!axis]; j++) {
      if (axis == ROW)
        grid->cells[places[i]][j] = move_cell (old, i, j, axis, places, sorts);
      else
        grid->cells[j][places[i]] = move_cell (old, j, i, axis, places, sorts);
    }
  }
}

static GVariant *
insert_or_delete (Grid *grid, int axis, gboolean inserts, GRand *rand)
{
  WsRows span = random_span (rand, 3);
  int places[2 * SIZE], count = ws_rows_count (span);

  for (int i = 0; i < 2 * SIZE; i++) {
    places[i] = i < span.first ? i : i + (inserts ? count : -count);
    if (!inserts && i >= span.first && i < span.end)
      places[i] = -1;
  }
  move_cells (grid, axis, places, FALSE);
  if (span.first < grid->size[axis])
    grid->size[axis] = MAX (grid->size[axis] + (inserts ? count : -count), span.first);
  if (axis == ROW)
    return inserts ? ws_command_insert_rows (span) : ws_command_delete_rows (span);
  return (inserts ? ws_command_insert_columns : ws_command_delete_columns) (span.first, span.end);
}

static GVariant *
shuffle (Grid *grid, GRand *rand)
{
  WsRows rows = ws_rows_intersect (random_span (rand, 2 * EDITED), (WsRows){ 0, grid->size[ROW] });
  int places[2 * SIZE], count = ws_rows_count (rows);
  guint32 sources[EDITED] = { 0 };

  for (int i = 0; i < 2 * SIZE; i++)
    places[i] = i;
  for (int i = 0; i < count; i++) {
    int j = g_rand_int_range (rand, 0, i + 1);

    sources[i] = sources[j];
    sources[j] = i;
  }
  for (int i = 0; i < count; i++)
    places[rows.first + sources[i]] = rows.first + i;
  move_cells (grid, ROW, places, TRUE);
  return ws_command_reorder_rows (count > 0 ? rows.first : 0, sources, count);
}

static gboolean
has_room (const Grid *grid)
{
  int furthest = MAX (grid->size[ROW], grid->size[COLUMN]);

  for (int i = 0; i < SIZE * SIZE * N_REFERENCES; i++) {
    const Reference *r = &grid->cells[i % SIZE][i / SIZE % SIZE].references[i / SIZE / SIZE];

    for (int j = 0; j < 4; j++)
      furthest = MAX (furthest, r->at[j / 2][j % 2]);
  }
  return furthest + EDITED < SIZE;
}

static GVariant *
random_edit (Grid *grid, GRand *rand)
{
  int kind = g_rand_int_range (rand, 0, 10);

  if (kind < 4)
    return set_or_fill (grid, kind == 0, rand);
  if (kind < 8)
    return insert_or_delete (grid, kind % 2, kind < 6, rand);
  return shuffle (grid, rand);
}

static void
check_column (const WsSheet *sheet, const Grid *grid, int column)
{
  const WsSheetColumn *found = ws_sheet_get_column (sheet, column);
  guint n_runs = 0;

  g_assert_cmpint (found->origin, ==, grid->origins[COLUMN][column]);
  for (int row = 0, above = -1; row <= grid->size[ROW]; above = row++) {
    const Cell *cell = &grid->cells[row][column];
    g_autofree char *expected = spell (cell, NULL);
    g_autofree char *text = cell_text (sheet, column, row);

    g_assert_cmpstr (text, ==, expected);
    /* A formula that a sort left in place may count as edited with the rest of its run. */
    if (cell->edited || !cell->is_formula || !grid->sorted)
      g_assert_cmpint (ws_row_set_contains (&found->edited, row), ==, cell->edited);
    n_runs += cell->is_formula &&
              (row == 0 || !spelled_alike (cell, &row, &grid->cells[above][column], &above));
  }
  g_assert_cmpuint (found->runs->len, ==, n_runs);
}

static void
check (const WsSheet *sheet, const Grid *grid)
{
  g_assert_cmpint (ws_sheet_get_n_rows (sheet), ==, grid->size[ROW]);
  g_assert_cmpint (ws_sheet_get_n_columns (sheet), ==, grid->size[COLUMN]);
  for (int row = 0; row < SIZE; row++)
    g_assert_cmpint (ws_sheet_get_row_origin (sheet, row), ==, grid->origins[ROW][row]);
  for (int column = 0; column <= grid->size[COLUMN]; column++)
    check_column (sheet, grid, column);
}

static WsSheet *
random_file (Grid *grid, GRand *rand)
{
  const int n_rows = EDITED - 1, n_columns = 4;
  g_autoptr (GString) text = g_string_new (NULL);

  for (int column = 0; column < n_columns; column++) {
    Cell top = random_cell (rand);

    for (int row = 0; row < n_rows; row++) {
      Cell cell = g_rand_int_range (rand, 0, 6) == 0 ? random_cell (rand) : top;

      cell.number += !cell.is_formula;
      put_copy (grid, cell, 0, column, row, column);
      grid->cells[row][column].edited = FALSE;
    }
  }
  for (int i = 0; i < n_rows * n_columns; i++) {
    g_autofree char *field = spell (&grid->cells[i / n_columns][i % n_columns], NULL);

    g_string_append_printf (text, "%s%c", field, (i + 1) % n_columns == 0 ? '\n' : '|');
  }
  for (int i = 0; i < SIZE; i++) {
    grid->origins[ROW][i] = i < n_rows ? i : -1;
    grid->origins[COLUMN][i] = i < n_columns ? i : -1;
  }
  return sheet_from_csv (text->str);
}

static void
test_random_edits (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (SEED);

  for (int round = 0; round < (g_test_thorough () ? 20000 : 500); round++) {
    g_autofree Grid *grid = g_new0 (Grid, 1);
    g_autoptr (WsSheet) sheet = random_file (grid, rand);

    for (int step = 0; step < N_STEPS && has_room (grid); step++) {
      g_autofree Grid *old_grid = g_memdup2 (grid, sizeof *grid);
      g_autoptr (WsSheet) old_sheet = ws_sheet_ref (sheet);

      apply (&sheet, random_edit (grid, rand));
      check (sheet, grid);
      check (old_sheet, old_grid);
    }
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/naive/random-edits", test_random_edits);
  return g_test_run ();
}
