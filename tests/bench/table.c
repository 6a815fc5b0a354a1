#include "table.h"

#include <math.h>
#include <string.h>

#define MIN_WIDTH 7

static void
add_cell (BenchTable *table, const char *text)
{
  int width = table->widths[table->next];

  g_print ("| %*s ", table->next == 0 ? -width : width, text);
  table->next = (table->next + 1) % table->n_columns;
  if (table->next == 0)
    g_print ("|\n");
}

BenchTable
bench_table_start (const char *title, const char *explanation, const char *headings)
{
  g_auto (GStrv) names = g_strsplit (headings, "|", BENCH_MAX_COLUMNS);
  BenchTable table = { .n_columns = g_strv_length (names) };

  g_print ("\n## %s\n\n%s\n\n", title, explanation);
  for (guint i = 0; i < table.n_columns; i++) {
    table.widths[i] = MAX ((int) strlen (names[i]), MIN_WIDTH);
    add_cell (&table, g_strchomp (names[i]));
  }
  for (guint i = 0; i < table.n_columns; i++) {
    g_autofree char *rule = g_strnfill (table.widths[i], '-');

    if (i > 0)
      rule[table.widths[i] - 1] = ':';
    add_cell (&table, rule);
  }
  return table;
}

void
bench_table_add (BenchTable *table, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  add_cell (table, text);
}

void
bench_table_add_figure (BenchTable *table, double figure)
{
  if (!isfinite (figure))
    add_cell (table, "-");
  else if (figure >= 100)
    bench_table_add_count (table, llround (figure));
  else
    bench_table_add (table, "%.*f", figure >= 10 ? 1 : 2, figure);
}

void
bench_table_add_count (BenchTable *table, gint64 count)
{
  g_autoptr (GString) digits = g_string_new (NULL);

  g_string_printf (digits, "%" G_GINT64_FORMAT, count);
  for (gssize place = (gssize) digits->len - 3; place > 0; place -= 3)
    g_string_insert_c (digits, place, ',');
  add_cell (table, digits->str);
}
