#include "sheets.h"

#include <string.h>

#include "base/workers.h"
#include "edit/command.h"
#include "formula/address.h"
#include "workbook/sheet-private.h"
#include "../lone-sheet.h"

#define MAX_KEYS 1000
#define MAX_CODES 300000
#define WIDE_STEPS 100
#define JANUARY_2020 43831

typedef struct {
  WsSheet *sheet;
  WsStrings *strings;
  WsRows data; /* every row but the header */

  /* The column being built. */
  int column;
  WsColumn *inputs;
  GArray *runs;
  WsColumnFormat format;
} Builder;

/* One of `choices`; without them, a number from low to high in steps of 1 / scale. */
typedef struct {
  const WsValue *choices;
  guint n_choices;
  double low, high, scale;
  gboolean bell; /* normal, with low and high one deviation from the mean */
} Distribution;

typedef struct {
  const Builder *builder;
  const Distribution *distribution;
  WsRows rows;
} Fill;

/* In (0, 1). A hash of the position (SplitMix64), so that threads can draw in any order. */
static double
random_at (int stream, WsRow row)
{
  guint64 bits = (((guint64) stream << 32) + (guint64) row + 1) * 0x9E3779B97F4A7C15;
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return ((double) ((bits ^ (bits >> 31)) >> 12) + 0.5) * 0x1p-52;
}

static WsValue
draw (const Distribution *from, int column, WsRow row)
{
  double random = random_at (column, row);
  if (from->choices != NULL)
    return from->choices[(guint) (random * from->n_choices)];

  if (from->bell)
    random = (1 + sqrt (-2 * log (random)) * cos (2 * G_PI * random_at (~column, row))) / 2;
  double n_steps = (from->high - from->low) * from->scale + 1;
  return ws_number (floor (from->low * from->scale + random * n_steps) / from->scale);
}

static void
fill_chunk (gpointer data, guint chunk, guint worker)
{
  const Fill *fill = data;
  WsRow first = (WsRow) chunk * WS_CHUNK_ROWS;
  WsRows rows = ws_rows_intersect (fill->rows, (WsRows){ first, first + WS_CHUNK_ROWS });
  WsValue *values = ws_column_overwrite (fill->builder->inputs, rows);

  for (WsRow row = rows.first; row < rows.end; row++)
    *values++ = draw (fill->distribution, fill->builder->column, row);
}

/* `rows` start in the first chunk. */
static void
fill_rows (Builder *builder, WsRows rows, Distribution distribution)
{
  Fill fill = { builder, &distribution, rows };
  ws_workers_run ((rows.end - 1) / WS_CHUNK_ROWS + 1, fill_chunk, &fill);
}

static WsValue
text (Builder *builder, const char *string)
{
  return ws_strings_intern (builder->strings, string, strlen (string));
}

static void
end_column (Builder *builder)
{
  if (builder->inputs != NULL)
    ws_sheet_append_file_column (builder->sheet, g_steal_pointer (&builder->inputs),
                                 g_steal_pointer (&builder->runs), &builder->format);
}

static void
begin_column (Builder *builder, const char *header)
{
  end_column (builder);
  builder->column = ws_sheet_get_n_columns (builder->sheet);
  builder->inputs = ws_column_new (builder->data.end);
  builder->runs = ws_runs_new ();
  builder->format = (WsColumnFormat){ 0 };
  ws_column_set (builder->inputs, 0, text (builder, header));
}

/* The formula is written as the first of `rows` shows it. In it, # is the sheet's last row. */
static void
put_formula (Builder *builder, WsRows rows, const char *formula_text)
{
  g_autofree char *last_row = g_strdup_printf ("%d", builder->data.end);
  g_autoptr (GString) source = g_string_new (formula_text);
  g_string_replace (source, "#", last_row, 0);

  g_autoptr (GError) error = NULL;
  g_autoptr (WsFormula) formula =
      ws_formula_parse (source->str, -1, builder->column, rows.first, NULL, &error);
  g_assert_no_error (error);
  ws_runs_append (builder->runs, rows, formula);
}

static void
put_number (Builder *builder, WsRow row, double number)
{
  ws_column_set (builder->inputs, row, ws_number (number));
}

static void
add_formulas (Builder *builder, const char *header, const char *formula)
{
  begin_column (builder, header);
  put_formula (builder, builder->data, formula);
}

static void
add_numbers (Builder *builder, const char *header, double low, double high, double scale)
{
  begin_column (builder, header);
  fill_rows (builder, builder->data, (Distribution){ .low = low, .high = high, .scale = scale });
}

static void
add_choices (Builder *builder, const char *header, const WsValue *choices, guint n_choices)
{
  begin_column (builder, header);
  fill_rows (builder, builder->data, (Distribution){ .choices = choices, .n_choices = n_choices });
}

static void
add_parameter (Builder *builder, const char *header, double number)
{
  begin_column (builder, header);
  put_number (builder, 1, number);
}

/* Arithmetic along rows, a comparison of text, and a share of a total. */
static void
build_orders (Builder *builder)
{
  const WsValue discounts[] = { WS_BLANK, ws_number (0.05), ws_number (0.1), ws_number (0.25) };
  const char *const names[] = { "North", "South", "East", "West", "EXPORT" };
  WsValue regions[G_N_ELEMENTS (names)];
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    regions[i] = text (builder, names[i]);

  add_numbers (builder, "qty", 1, 40, 1);
  add_numbers (builder, "price", 1, 500, 100);
  add_choices (builder, "discount", discounts, G_N_ELEMENTS (discounts));
  add_choices (builder, "region", regions, G_N_ELEMENTS (regions));
  add_formulas (builder, "net", "=A2*B2*(1-C2)");
  add_formulas (builder, "tax", "=IF(D2=\"export\",0,E2*$I$2)");
  add_formulas (builder, "gross", "=E2+F2");
  add_formulas (builder, "share", "=G2/$I$3");
  add_parameter (builder, "rate", 0.2);
  put_formula (builder, (WsRows){ 2, 3 }, "=SUM(G2:G#)");
}

/* The Black-Scholes formula, with the volatility in H2 and the interest rate in H3. */
static void
build_options (Builder *builder)
{
  add_numbers (builder, "spot", 80, 120, 100);
  add_numbers (builder, "strike", 80, 120, 100);
  add_numbers (builder, "years", 0.25, 2, 1000);
  add_formulas (builder, "d1", "=(LN(A2/B2)+($H$3+$H$2^2/2)*C2)/($H$2*SQRT(C2))");
  add_formulas (builder, "d2", "=D2-$H$2*SQRT(C2)");
  add_formulas (builder, "call", "=A2*NORMSDIST(D2)-B2*EXP(-$H$3*C2)*NORMSDIST(E2)");
  add_formulas (builder, "put", "=F2-A2+B2*EXP(-$H$3*C2)");
  add_parameter (builder, "inputs", 0.3);
  put_number (builder, 2, 0.03);
  put_formula (builder, (WsRows){ 3, 4 }, "=AVERAGE(F2:F#)");
}

/* Ranges that slide down, and off the end of the data. */
static void
build_windows (Builder *builder)
{
  begin_column (builder, "reading");
  fill_rows (builder, builder->data,
             (Distribution){ .low = 975, .high = 1025, .scale = 1000, .bell = TRUE });
  add_formulas (builder, "scaled", "=A2*$F$2");
  add_formulas (builder, "mean200", "=AVERAGE(B2:B201)");
  add_formulas (builder, "max200", "=MAX(B2:B201)");
  add_formulas (builder, "stdev50", "=STDEVP(B2:B51)");
  add_parameter (builder, "gain", 1.5);
}

/* Ranges that grow. */
static void
build_running (Builder *builder)
{
  add_numbers (builder, "amount", -50, 100, 100);
  add_formulas (builder, "converted", "=A2*$E$2");
  add_formulas (builder, "total", "=SUM($B$2:B2)");
  add_formulas (builder, "peak", "=MAX($B$2:B2)");
  add_parameter (builder, "rate", 1.1);
}

/* Each row looks its key up in a table, and each row of the table sums and counts its key. */
static void
build_lookups (Builder *builder)
{
  int n_keys = MIN (ws_rows_count (builder->data), MAX_KEYS);
  WsRows table = { 1, n_keys + 1 };
  WsValue keys[MAX_KEYS];
  for (int i = 0; i < n_keys; i++) {
    /* The multiplier has no factor in common with the modulus, so no key comes twice. */
    g_autofree char *key = g_strdup_printf ("SKU-%06d", (i + 1) * 618031 % 1000000);
    keys[i] = text (builder, key);
  }
  g_autofree char *value = g_strdup_printf ("=B2*VLOOKUP(A2,$D$2:$E$%d,2,FALSE)*$H$2", table.end);

  add_choices (builder, "sku", keys, n_keys);
  add_numbers (builder, "qty", 1, 9, 1);
  add_formulas (builder, "value", value);
  begin_column (builder, "key");
  for (int i = 0; i < n_keys; i++)
    ws_column_set (builder->inputs, table.first + i, keys[i]);
  begin_column (builder, "price");
  fill_rows (builder, table, (Distribution){ .low = 1, .high = 90, .scale = 100 });
  begin_column (builder, "sold");
  put_formula (builder, table, "=SUMIF($A$2:$A$#,D2,$C$2:$C$#)");
  begin_column (builder, "orders");
  put_formula (builder, table, "=COUNTIF($A$2:$A$#,D2)");
  add_parameter (builder, "markup", 1.25);
}

static void
add_recurrence (Builder *builder, const char *header, double first, const char *formula)
{
  add_parameter (builder, header, first);
  put_formula (builder, (WsRows){ 2, builder->data.end }, formula);
}

/* Each row needs the balance of the one before. */
static void
build_ledger (Builder *builder)
{
  add_numbers (builder, "deposit", -20, 25, 100);
  put_number (builder, 1, 0);
  add_recurrence (builder, "interest", 0, "=D2*$E$2");
  add_recurrence (builder, "fee", 0, "=IF(D2>5000,D2*0.002,0)");
  add_recurrence (builder, "balance", 1000, "=D2+A3+B3-C3");
  add_parameter (builder, "rate", 0.0001);
}

/* Text and dates, and a number that depends on them. */
static void
build_cleanup (Builder *builder)
{
  const char *const prefixes[] = { "ab", "cde", "fghi" };
  int n_codes = MIN (ws_rows_count (builder->data), MAX_CODES);
  g_autofree WsValue *codes = g_new (WsValue, n_codes);
  for (int i = 0; i < n_codes; i++) {
    g_autofree char *code = g_strdup_printf ("%s-x%d", prefixes[i % 3], i / 3 * 6183 % 100000);
    codes[i] = text (builder, code);
  }

  add_choices (builder, "code", codes, n_codes);
  add_numbers (builder, "day", JANUARY_2020, JANUARY_2020 + 1999, 1);
  builder->format.style = WS_STYLE_DATE;
  add_formulas (builder, "prefix", "=UPPER(LEFT(A2,FIND(\"-\",A2)-1))");
  add_formulas (builder, "month", "=YEAR(B2)*100+MONTH(B2)");
  add_formulas (builder, "label", "=C2&\"/\"&D2");
  add_formulas (builder, "score", "=LEN(E2)*$G$2");
  add_parameter (builder, "weight", 2.5);
}

static char *
wide_formula (int step)
{
  g_autofree char *left = ws_column_name (step + 1);

  switch (step % 4) {
  case 0:
    return g_strdup_printf ("=%s2*$A$2+%d", left, step);
  case 1:
    return g_strdup_printf ("=SQRT(ABS(%s2))+B2", left);
  case 2:
    return g_strdup_printf ("=MAX(%s2,B2)-%d/7", left, step);
  default:
    return g_strdup_printf ("=%s2/(1+B2)+%d", left, step);
  }
}

/* A chain of many columns. */
static void
build_wide (Builder *builder)
{
  add_parameter (builder, "factor", 1.01);
  add_numbers (builder, "base", 1, 100, 1000);
  for (int step = 0; step < WIDE_STEPS; step++) {
    g_autofree char *header = g_strdup_printf ("step%d", step);
    g_autofree char *formula = wide_formula (step);
    add_formulas (builder, header, formula);
  }
}

typedef struct {
  void (*build) (Builder *builder);
  char parameter_column;
} Recipe;

const char *const bench_sheet_names[] = {
  "orders", "options", "windows", "running", "lookups", "ledger", "cleanup", "wide", NULL,
};

static const Recipe recipes[G_N_ELEMENTS (bench_sheet_names) - 1] = {
  { build_orders, 'I' },  { build_options, 'H' }, { build_windows, 'F' }, { build_running, 'E' },
  { build_lookups, 'H' }, { build_ledger, 'E' },  { build_cleanup, 'G' }, { build_wide, 'A' },
};

static const Recipe *
find_recipe (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (recipes); i++)
    if (g_str_equal (name, bench_sheet_names[i]))
      return &recipes[i];
  g_error ("No benchmark sheet is called %s", name);
}

WsSheet *
bench_sheet_new (const char *name, WsRow n_rows)
{
  g_return_val_if_fail (n_rows >= BENCH_MIN_ROWS && n_rows < WS_MAX_ROWS, NULL);

  g_autoptr (WsStrings) strings = ws_strings_new ();
  Builder builder = {
    .sheet = ws_sheet_new (strings, &(WsColumnFormat){ 0 }),
    .strings = strings,
    .data = { 1, n_rows + 1 },
  };

  /* No row comes from a file, so the writer prints them all from their values. */
  builder.sheet->n_rows = builder.data.end;
  find_recipe (name)->build (&builder);
  end_column (&builder);
  return builder.sheet;
}

WsArea
bench_sheet_get_parameter (const char *name)
{
  int column = find_recipe (name)->parameter_column - 'A';
  return (WsArea){ column, column + 1, { 1, 2 } };
}

WsSheet *
bench_sheet_scale_parameter (WsSheet *sheet, const char *name, double factor)
{
  WsArea cell = bench_sheet_get_parameter (name);
  const WsColumn *inputs = ws_sheet_get_column (sheet, cell.first_column)->inputs;
  char input[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd (input, sizeof input, "%.15g",
                   ws_real_of (ws_column_get (inputs, cell.rows.first)) * factor);

  g_autoptr (GError) error = NULL;
  WsSheet *changed = apply_to_sheet (sheet, ws_command_set (cell, input), &error);
  g_assert_no_error (error);
  return changed;
}
