/* Each example's recipe, and the CSV and commands that are made from it. */

#include "config.h"

#include "document/examples.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "text/number-text.h"
#include "edit/formatting.h"
#include "edit/command.h"
#include "store/column.h"
#include "workbook/format-spans.h"
#include "document/draft.h"
#include "document/sidecar.h"

#define SEED 1973
#define N_PRODUCTS ((int) G_N_ELEMENTS (products))

/* A record's text and its place in the index. */
#define BYTES_PER_RECORD 32

/* A column has its inputs, or its results twice (the last and the next) and once on a device that
 * may share the host's memory. */
#define BYTES_PER_FORMULA (3 * sizeof (WsValue))

/* A name, and beside or below it a formula or a number. In a formula, # is the last row. */
typedef struct {
  const char *name, *input;
  WsSliderRange range;       /* if it is a setting */
  const char *number_format; /* its number format, or NULL */
} Entry;

typedef struct {
  const char *title, *summary;
  const Entry *fields;
  void (*write_record) (GString *csv, GRand *random, WsRow number);
  const Entry *formulas; /* the columns after the fields */
  const Entry *figures;  /* a list beyond an empty column, from row 2 */
  void (*add_more) (WsDraft *draft, WsRow n_rows);
  const int *widths; /* of the columns, in pixels; 0 ends them */
} Recipe;

static void
write_number (GString *csv, double number, char end)
{
  char digits[WS_NUMBER_TEXT_SIZE];

  g_string_append_len (csv, digits, (gssize) ws_number_print_general (number, digits));
  g_string_append_c (csv, end);
}

static void
write_text (GString *csv, const char *text, char end)
{
  if (strpbrk (text, ",\"\n") == NULL) {
    g_string_append (csv, text);
  } else {
    g_autoptr (GString) doubled = g_string_new (text);

    g_string_replace (doubled, "\"", "\"\"", 0);
    g_string_append_printf (csv, "\"%s\"", doubled->str);
  }
  g_string_append_c (csv, end);
}

static void
put (WsDraft *draft, int column, WsRows rows, const char *input, WsRow n_rows)
{
  g_autofree char *last_row = g_strdup_printf ("%d", n_rows + 1);
  g_autoptr (GString) text = g_string_new (input);

  if (input[0] == '=')
    g_string_replace (text, "#", last_row, 0);
  ws_draft_add_command (draft, ws_command_set ((WsArea){ column, column + 1, rows }, text->str));
}

static void
put_cell (WsDraft *draft, int column, WsRow row, const char *input, WsRow n_rows)
{
  put (draft, column, (WsRows){ row, row + 1 }, input, n_rows);
}

static void
set_number_format (WsDraft *draft, int column, WsRows rows, const char *text)
{
  g_autoptr (GArray) spans = ws_format_spans_new ();
  WsNumberFormat number_format;

  if (text == NULL || !ws_number_format_parse (text, &number_format))
    return;
  ws_format_spans_append (spans, rows, &number_format);
  ws_draft_add_command (draft, ws_command_set_number_formats (column, spans));
}

/* Shares from 50 to 150, with strikes in fives within a fifth of that, for 1 to 24 months. */
static void
write_option (GString *csv, GRand *random, WsRow number)
{
  double spot = g_rand_int_range (random, 5000, 15001) / 100.0;

  write_number (csv, spot, ',');
  write_number (csv, 5 * round (spot * g_rand_double_range (random, 0.8, 1.2) / 5), ',');
  write_number (csv, round (g_rand_int_range (random, 1, 25) * 100 / 12.0) / 100, '\n');
}

static const Recipe options = {
  N_ ("Option Pricing"),
  N_ ("Calls and puts by the Black–Scholes formula"),
  (const Entry[]){
      /* Translators: today's price of a share. The examples' names must fit narrow columns. */
      { .name = N_ ("Spot"), .number_format = "number 2" },
      /* Translators: the price at which an option is exercised. */
      { .name = N_ ("Strike") },
      { .name = N_ ("Years"), .number_format = "fixed 2" },
      { 0 },
  },
  write_option,
  (const Entry[]){
      { .name = "d1",
        "=(LN(A2/B2)+($J$3+$J$2^2/2)*C2)/($J$2*SQRT(C2))",
        .number_format = "fixed 4" },
      { .name = "d2", "=D2-$J$2*SQRT(C2)", .number_format = "fixed 4" },
      /* Translators: an option to buy; a put is one to sell. */
      { .name = N_ ("Call"),
        "=A2*NORMSDIST(D2)-B2*EXP(-$J$3*C2)*NORMSDIST(E2)",
        .number_format = "number 2" },
      { .name = N_ ("Put"),
        "=B2*EXP(-$J$3*C2)*NORMSDIST(-E2)-A2*NORMSDIST(-D2)",
        .number_format = "number 2" },
      { 0 },
  },
  (const Entry[]){
      { .name = N_ ("Volatility"), "0.3", { 0.05, 1, 0.005 }, .number_format = "percent 1" },
      { .name = N_ ("Interest rate"), "0.03", { 0, 0.15, 0.001 }, .number_format = "percent 1" },
      { .name = N_ ("Mean call"), "=AVERAGE(F2:F#)", .number_format = "fixed 4" },
      { .name = N_ ("Mean put"), "=AVERAGE(G2:G#)", .number_format = "fixed 4" },
      { 0 },
  },
  NULL,
  (const int[]){ 72, 68, 64, 84, 84, 84, 84, 28, 120, 90, 0 },
};

/* The draws are inputs rather than RAND(), so that a slider changes the estimate and not the luck.
 */
static void
write_trial (GString *csv, GRand *random, WsRow number)
{
  write_number (csv, number, ',');
  write_number (csv, g_rand_int_range (random, 1, 100000000) / 1e8, '\n');
}

static const Recipe monte_carlo = {
  N_ ("Monte Carlo Estimate"),
  N_ ("What an investment may come to, with a trial in each row"),
  (const Entry[]){ { .name = N_ ("Trial") },
                   /* Translators: a random number. */
                   { .name = N_ ("Draw"), .number_format = "fixed 6" },
                   { 0 } },
  write_trial,
  (const Entry[]){
      /* Translators: a normally distributed random number. */
      { .name = N_ ("Shock"), "=NORM.S.INV(B2)", .number_format = "fixed 4" },
      { .name = N_ ("Outcome"),
        "=$H$5*EXP(($H$2-$H$3^2/2)*$H$4+$H$3*SQRT($H$4)*C2)",
        .number_format = "number 2" },
      { .name = N_ ("Loss"), "=IF(D2<$H$5,1,0)" },
      { 0 },
  },
  (const Entry[]){
      { .name = N_ ("Yearly return"),
        "0.06",
        { -0.05, 0.15, 0.001 },
        .number_format = "percent 1" },
      { .name = N_ ("Volatility"), "0.15", { 0.01, 0.5, 0.005 }, .number_format = "percent 1" },
      { .name = N_ ("Years"), "10", { 1, 40, 1 } },
      { .name = N_ ("Invested"), "10000", .number_format = "number 2" },
      { .name = N_ ("Mean outcome"), "=AVERAGE(D2:D#)", .number_format = "number 2" },
      { .name = N_ ("Standard error"),
        "=STDEV(D2:D#)/SQRT(COUNT(D2:D#))",
        .number_format = "number 2" },
      { .name = N_ ("Exact mean"), "=$H$5*EXP($H$2*$H$4)", .number_format = "number 2" },
      { .name = N_ ("Chance of a loss"), "=AVERAGE(E2:E#)", .number_format = "percent 2" },
      { .name = N_ ("Exact chance"),
        "=NORMSDIST(($H$3^2/2-$H$2)*SQRT($H$4)/$H$3)",
        .number_format = "percent 2" },
      { 0 },
  },
  NULL,
  (const int[]){ 88, 108, 96, 104, 76, 28, 150, 110, 0 },
};

static const Entry products[] = {
  { .name = N_ ("Notebook"), "4.5" }, { .name = N_ ("Pen"), "1.8" },
  { .name = N_ ("Paper"), "6.25" },   { .name = N_ ("Folder"), "2.4" },
  { .name = N_ ("Marker"), "2.95" },  { .name = N_ ("Stapler"), "11.5" },
  { .name = N_ ("Scissors"), "7.9" }, { .name = N_ ("Calculator"), "18" },
  { .name = N_ ("Lamp"), "34.9" },    { .name = N_ ("Keyboard"), "49" },
  { .name = N_ ("Chair"), "139" },    { .name = N_ ("Desk"), "265" },
};

/* Cheap things are ordered more often, and small orders are the commonest. */
static void
write_sale (GString *csv, GRand *random, WsRow number)
{
  double product = g_rand_double (random), quantity = g_rand_double (random);

  write_text (csv, _ (products[(int) (product * product * N_PRODUCTS)].name), ',');
  write_number (csv, 1 + floor (quantity * quantity * quantity * 40), '\n');
}

static void
add_price_list (WsDraft *draft, WsRow n_rows)
{
  const char *headers[] = { _ ("Item"), _ ("List price"), _ ("Sales") };
  const int first = 'I' - 'A';

  for (int i = 0; i < (int) G_N_ELEMENTS (headers); i++)
    put_cell (draft, first + i, 0, headers[i], n_rows);
  for (int i = 0; i < N_PRODUCTS; i++) {
    put_cell (draft, first, i + 1, _ (products[i].name), n_rows);
    put_cell (draft, first + 1, i + 1, products[i].input, n_rows);
  }
  put (draft, first + 2, (WsRows){ 1, N_PRODUCTS + 1 }, "=SUMIF($A$2:$A$#,I2,$D$2:$D$#)", n_rows);
  set_number_format (draft, first + 1, WS_ALL_ROWS, "number 2");
  set_number_format (draft, first + 2, WS_ALL_ROWS, "number 0");
}

static const Recipe sales = {
  N_ ("Sales with Lookups"),
  N_ ("Orders priced from a list, and totals for each product"),
  (const Entry[]){ { .name = N_ ("Product") }, { .name = N_ ("Quantity") }, { 0 } },
  write_sale,
  (const Entry[]){
      { .name = N_ ("Price"),
        "=ROUND(VLOOKUP(A2,$I:$J,2,FALSE)*(1+$G$2),2)",
        .number_format = "number 2" },
      { .name = N_ ("Revenue"),
        "=ROUND(B2*C2*IF(B2>=$G$4,1-$G$3,1),2)",
        .number_format = "number 2" },
      { 0 },
  },
  (const Entry[]){
      { .name = N_ ("Price change"), "0.05", { -0.5, 0.5, 0.01 }, .number_format = "percent 0" },
      { .name = N_ ("Bulk discount"), "0.1", { 0, 0.5, 0.01 }, .number_format = "percent 0" },
      /* Translators: the quantity from which the discount applies. */
      { .name = N_ ("Bulk from"), "10", { 1, 40, 1 } },
      { .name = N_ ("Total revenue"), "=SUM(D2:D#)", .number_format = "number 0" },
      { .name = N_ ("Mean order"), "=AVERAGE(D2:D#)", .number_format = "number 2" },
      { 0 },
  },
  add_price_list,
  (const int[]){ 96, 84, 72, 88, 24, 120, 116, 24, 96, 84, 116, 0 },
};

static const Recipe *const recipes[WS_N_EXAMPLES] = { &options, &monte_carlo, &sales };

const char *
ws_example_get_title (WsExampleKind kind)
{
  return _ (recipes[kind]->title);
}

const char *
ws_example_get_summary (WsExampleKind kind)
{
  return _ (recipes[kind]->summary);
}

static gboolean
check_size (const Recipe *recipe, WsRow n_rows, GError **error)
{
  guint64 row_bytes = BYTES_PER_RECORD;

  if (n_rows < WS_EXAMPLE_MIN_ROWS || n_rows >= WS_MAX_ROWS) {
    g_set_error (error, WS_ERROR, WS_FAILED_LIMIT, _ ("An example has from %d to %'d rows"),
                 WS_EXAMPLE_MIN_ROWS, WS_MAX_ROWS - 1);
    return FALSE;
  }
  for (const Entry *field = recipe->fields; field->name != NULL; field++)
    row_bytes += sizeof (WsValue);
  for (const Entry *formula = recipe->formulas; formula->name != NULL; formula++)
    row_bytes += BYTES_PER_FORMULA;
  return ws_memory_check (row_bytes * (guint64) n_rows, error);
}

static GBytes *
write_csv (const Recipe *recipe, WsRow n_rows, WsProgress *progress, GCancellable *cancellable,
           GError **error)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autoptr (GString) csv = g_string_new (NULL);

  for (const Entry *field = recipe->fields; field->name != NULL; field++)
    write_text (csv, _ (field->name), field[1].name != NULL ? ',' : '\n');
  for (WsRow row = 0; row < n_rows; row++) {
    if (row % WS_CHUNK_ROWS == 0) {
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
      ws_progress_set (progress, (double) row / n_rows);
    }
    recipe->write_record (csv, random, row + 1);
  }
  return g_string_free_to_bytes (g_steal_pointer (&csv));
}

static void
add_figures (WsDraft *draft, const Entry *figures, int column, WsRow n_rows)
{
  /* Translators: heads a list of named numbers. */
  put_cell (draft, column, 0, _ ("Figure"), n_rows);
  put_cell (draft, column + 1, 0, _ ("Value"), n_rows);
  for (WsRow row = 1; figures->name != NULL; figures++, row++) {
    put_cell (draft, column, row, _ (figures->name), n_rows);
    put_cell (draft, column + 1, row, figures->input, n_rows);
    set_number_format (draft, column + 1, (WsRows){ row, row + 1 }, figures->number_format);
    if (figures->range.step > 0)
      ws_draft_add_command (draft,
                            ws_command_set_slider ((WsPlace){ column + 1, row }, figures->range));
  }
}

gboolean
ws_draft_example (WsDraft *draft, WsExampleKind kind, WsRow n_rows, WsProgress *progress,
                  GCancellable *cancellable, GError **error)
{
  const Recipe *recipe = recipes[kind];
  int column = 0, n_widths = 0;

  if (check_size (recipe, n_rows, error))
    draft->bytes = write_csv (recipe, n_rows, progress, cancellable, error);
  if (draft->bytes == NULL)
    return FALSE;
  draft->base = ws_sidecar_new ();
  while (recipe->widths[n_widths] > 0)
    n_widths++;
  ws_draft_add_command (draft, ws_command_set_widths (0, recipe->widths, n_widths));
  for (; recipe->fields[column].name != NULL; column++)
    set_number_format (draft, column, WS_ALL_ROWS, recipe->fields[column].number_format);
  for (const Entry *formula = recipe->formulas; formula->name != NULL; formula++, column++) {
    put_cell (draft, column, 0, _ (formula->name), n_rows);
    put (draft, column, (WsRows){ 1, n_rows + 1 }, formula->input, n_rows);
    set_number_format (draft, column, WS_ALL_ROWS, formula->number_format);
  }
  add_figures (draft, recipe->figures, column + 1, n_rows);
  if (recipe->add_more != NULL)
    recipe->add_more (draft, n_rows);
  return TRUE;
}
