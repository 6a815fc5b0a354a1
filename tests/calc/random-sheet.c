#include "random-sheet.h"

#include "fixture.h"
#include "../lone-sheet.h"

#define N_INPUT_COLUMNS 4

#define PICK(recipe, choices) ((choices)[below (recipe, G_N_ELEMENTS (choices))])

typedef struct {
  const SheetRecipe *recipe;
  int column;
  WsRow row;
  GString *text;
} Writer;

static int
below (const SheetRecipe *recipe, gsize limit)
{
  return g_rand_int_range (recipe->random, 0, (int) limit);
}

/* Column A has only numbers, B few distinct ones, C words, and D anything. */
static char *
random_input (const SheetRecipe *recipe, int column)
{
  static const char *const words[] = { "north", "NORTH", "south", "Éast", "e", "'7", "n*", "" };
  static const char *const oddities[] = {
    "", "", "TRUE", "FALSE", "'", "'2.5", "west", "0", "1E300"
  };
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (column == 1)
    return g_strdup_printf ("%d", below (recipe, 9));
  if (column == 2)
    return g_strdup (PICK (recipe, words));
  if (column >= 3 && below (recipe, 4) == 0)
    return g_strdup (below (recipe, 60) == 0 ? "#N/A" : PICK (recipe, oddities));
  return g_strdup (g_ascii_formatd (digits, sizeof digits, "%.4f",
                                    g_rand_double_range (recipe->random, -20, 90)));
}

static int
random_column (const Writer *writer)
{
  const SheetRecipe *recipe = writer->recipe;

  if (recipe->tangles && recipe->arrays && below (recipe, 4) == 0)
    return N_INPUT_COLUMNS + recipe->n_formula_columns + below (recipe, 5);
  if (recipe->tangles && below (recipe, 6) == 0)
    return N_INPUT_COLUMNS + below (recipe, recipe->n_formula_columns + 1);
  return below (recipe, MAX (writer->column, N_INPUT_COLUMNS));
}

static void
write_cell (const Writer *writer, int column, gboolean absolute, WsRow row)
{
  g_autofree char *name = ws_column_name (column);

  g_string_append_printf (writer->text, "%s%s%d", name, absolute ? "$" : "", MAX (row, 0) + 1);
}

/* Ranges with the same `shape` have the same rows. */
static void
write_range (const Writer *writer, guint32 shape, int width)
{
  WsRow n_rows = writer->recipe->n_rows, row = writer->row;
  WsRow some = (WsRow) (shape / 8 % n_rows), few = (WsRow) (shape / 8 % 40);
  const struct {
    gboolean first_fixed, last_fixed;
    WsRow first, last;
  } shapes[] = {
    { TRUE, TRUE, 0, n_rows - 1 },
    { TRUE, TRUE, some / 3, some + 20 },
    { TRUE, FALSE, 0, row },
    { TRUE, FALSE, some, row - 1 },
    { FALSE, TRUE, row + 1, n_rows + 9 },
    { FALSE, FALSE, row, row + few },
    { FALSE, FALSE, row - few, row - 1 },
    { FALSE, FALSE, row + 1, row + some },
  };
  int column = random_column (writer);

  write_cell (writer, column, shapes[shape % 8].first_fixed, shapes[shape % 8].first);
  g_string_append_c (writer->text, ':');
  write_cell (writer, column + width - 1, shapes[shape % 8].last_fixed, shapes[shape % 8].last);
}

static void
write_leaf (const Writer *writer)
{
  static const char *const constants[] = { "2", "0.3", "-7", "0", "\"north\"", "\"\"", "TRUE" };
  const SheetRecipe *recipe = writer->recipe;
  int choice = below (recipe, 10);

  if (choice < 2)
    g_string_append (writer->text, PICK (recipe, constants));
  else if (choice < 3)
    write_cell (writer, random_column (writer), TRUE, below (recipe, recipe->n_rows));
  else
    write_cell (writer, random_column (writer), FALSE,
                writer->row + (choice < 8 ? 0 : below (recipe, 7) - 3));
}

static void write_expression (const Writer *writer, int depth);

/* In a pattern, # is any expression, @ a range, ~ one of two columns, ? a cell, ' the mark of its
 * spill, and ! a small whole number. */
static void
write_pattern (const Writer *writer, const char *pattern, guint32 shape, int depth)
{
  for (; *pattern != '\0'; pattern++) {
    if (*pattern == '#')
      write_expression (writer, below (writer->recipe, depth));
    else if (*pattern == '@' || *pattern == '~')
      write_range (writer, shape, *pattern == '@' ? 1 : 2);
    else if (*pattern == '?' || *pattern == '!')
      write_cell (writer, *pattern == '?' ? random_column (writer) : 1, shape % 3 == 0,
                  writer->row);
    else
      g_string_append_c (writer->text, *pattern == '\'' ? '#' : *pattern);
  }
}

static void
write_expression (const Writer *writer, int depth)
{
  static const char *const patterns[] = {
    "#+#",
    "#-#",
    "(#)*(#)",
    "(#)/(#)",
    "ABS(#)^0.5",
    "IF(#>#,#,#)",
    "IF(#=#,#,#)",
    "(#)<=(#)",
    "IFERROR(#,#)",
    "IFERROR(#,1)",
    "LN(ABS(#)+1)",
    "NORMSDIST(#)",
    "ROUND(#,2)",
    "SUM(@)",
    "AVERAGE(@,#)",
    "MAX(@)",
    "MIN(#,~)",
    "STDEVP(@)",
    "COUNT(~)",
    "VAR(@,@)",
    "MONTH(ABS(#))",
    "OR(@)",
    "SUMPRODUCT(@,@)",
    "SUM(IF(@>3,@))",
    "SUMPRODUCT((@=\"north\")*1)",
    "CORREL(@,@)",
    "KURT(@)",
    "COUNTIF(~,\">=4\")",
    "SUMIFS(@,@,\"n*\",@,\"<>\"&$B$2)",
    "COUNTBLANK(@)",
    "SWITCH(#,2,#,#)",
    "IFS(#>1,#,TRUE,#)",
    "ROW()/7",
  };
  static const char *const searches[] = {
    "(#)&(#)",           "LEN(#)",           "UPPER(LEFT(#,2))",     "MATCH(#,@,0)",
    "MATCH(#,@)",        "VLOOKUP(#,~,2,0)", "XLOOKUP(#,@,@,0,-1)",  "XLOOKUP(#,@,@,0,0,-1)",
    "COUNTIF(@,#)",      "SUMIF(@,#,@)",     "SUMIF(@,\">\"&(#),@)", "SUMIFS(@,@,#,@,\"<>0\")",
    "MAXIFS(@,@,#,@,#)", "RANK(#,@)",        "INDEX(@,2)",
  };
  static const char *const arrays[] = {
    "SUM(SORT(@)*(#))",
    "INDEX(SORT(~,2,-1),2,1)",
    "ROWS(UNIQUE(@))",
    "SUM(FILTER(@,@>#,0))",
    "OFFSET(?,!-4,0)",
    "SUM(OFFSET(?,0,0,!+1))",
    "INDIRECT(\"R[-1]C\"&(!+1),FALSE)",
    "INDIRECT(\"E\"&(!*7+1))",
    "LET(x,#,x*x)",
    "COUNT(?:INDEX(@,1))",
    "SUM(COUNTIF(@,@))",
    "IFERROR(SUM(?'),#)",
  };
  const SheetRecipe *recipe = writer->recipe;
  guint32 shape = g_rand_int (recipe->random);
  const char *pattern;

  if (depth == 0) {
    write_leaf (writer);
    return;
  }
  pattern = recipe->searches && below (recipe, 3) == 0 ? PICK (recipe, searches)
                                                       : PICK (recipe, patterns);
  if (recipe->arrays && below (recipe, 3) == 0)
    pattern = PICK (recipe, arrays);
  write_pattern (writer, pattern, shape, depth);
}

static void
fill (WsSheet **sheet, int column, WsRows rows, const char *input)
{
  g_autofree char *range = ws_area_name ((WsArea){ column, column + 1, rows });

  sheet_set (sheet, range, input);
}

static void
fill_formula (const SheetRecipe *recipe, WsSheet **sheet, int column, WsRows rows)
{
  g_autoptr (GString) text = g_string_new ("=");

  write_expression (&(Writer){ recipe, column, rows.first, text }, 1 + below (recipe, 3));
  fill (sheet, column, rows, text->str);
}

/* In the last columns of formulas, or beyond, so that some have room and some are in the way. */
static void
add_spill (const SheetRecipe *recipe, WsSheet **sheet)
{
  static const char *const spills[] = {
    "SEQUENCE(!+1,2,#)",   "SEQUENCE(1,!+1)", "UNIQUE(@)",           "SORT(~)",
    "FILTER(~,@>#)",       "@*(#)",           "OFFSET(?,0,0,!+1,2)", "TRANSPOSE(?')",
    "IF(!>4,{1,2;3,4},#)",
  };
  int column = N_INPUT_COLUMNS + recipe->n_formula_columns - 1 + below (recipe, 5);
  WsRow row = below (recipe, 2) ? below (recipe, 4) : below (recipe, recipe->n_rows);
  g_autoptr (GString) text = g_string_new ("=");

  write_pattern (&(Writer){ recipe, column, row, text }, PICK (recipe, spills),
                 g_rand_int (recipe->random), 1);
  fill (sheet, column, (WsRows){ row, row + (below (recipe, 3) == 0 ? 20 : 1) }, text->str);
}

WsSheet *
random_sheet (const SheetRecipe *recipe)
{
  g_autoptr (GString) csv = g_string_new (NULL);
  WsSheet *sheet;

  for (int i = 0; i < recipe->n_rows * N_INPUT_COLUMNS; i++) {
    g_autofree char *input = random_input (recipe, i % N_INPUT_COLUMNS);

    g_string_append_printf (csv, "%s%c", input, (i + 1) % N_INPUT_COLUMNS ? ',' : '\n');
  }
  sheet = sheet_from_csv (csv->str);
  for (int i = 0; i < recipe->n_formula_columns; i++)
    fill_formula (recipe, &sheet, N_INPUT_COLUMNS + i,
                  (WsRows){ below (recipe, 3) == 0 ? below (recipe, 45) : 3, recipe->n_rows });
  for (int i = 0; recipe->arrays && i < 4; i++)
    add_spill (recipe, &sheet);
  return sheet;
}

void
random_edit (const SheetRecipe *recipe, WsSheet **sheet)
{
  int column = N_INPUT_COLUMNS + below (recipe, recipe->n_formula_columns + 1);
  WsRow row = below (recipe, recipe->n_rows + 5);
  WsRows rows = { row, row + 1 + (below (recipe, 2) ? below (recipe, recipe->n_rows / 3) : 0) };
  int choice = below (recipe, 12);
  g_autofree char *input = NULL;
  g_autoptr (WsSheet) old = NULL;

  if (recipe->arrays && below (recipe, 4) == 0) {
    add_spill (recipe, sheet);
    return;
  }
  if (choice < 6)
    column = below (recipe, N_INPUT_COLUMNS);
  if (choice < 8) {
    input = random_input (recipe, column);
    fill (sheet, column, choice % 2 ? rows : (WsRows){ row, row + 1 }, input);
  } else if (choice < 11) {
    fill_formula (recipe, sheet, column, rows);
  } else {
    old = *sheet;
    *sheet = apply_to_sheet (old,
                             below (recipe, 2)
                                 ? ws_command_insert_rows ((WsRows){ row / 2, row / 2 + 2 })
                                 : ws_command_fill_down ((WsArea){ column, column + 1, rows }),
                             NULL);
    g_assert_nonnull (*sheet);
  }
}
