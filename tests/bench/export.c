/* Each name is made from a number, so that nothing has to be kept about a customer. */

#include "export.h"

#define SEED 1
#define FIRST_SECOND 1640995200
#define SECONDS (3 * 365 * 86400)

static void
append_name (GString *out, guint32 number, int n_syllables)
{
  static const char *const syllables[] = { "al", "bo", "ce", "du", "en", "fa", "gi", "ho",
                                           "it", "ju", "ka", "lü", "me", "ni", "os", "pa",
                                           "ré", "su", "to", "um", "vi", "wa", "yu", "ze" };
  gsize start = out->len;

  for (number = number * 2654435761U >> 8; n_syllables-- > 0; number /= G_N_ELEMENTS (syllables))
    g_string_append (out, syllables[number % G_N_ELEMENTS (syllables)]);
  out->str[start] = g_ascii_toupper (out->str[start]);
}

static void
append_customer (GString *out, guint32 customer)
{
  g_string_append_printf (out, "C%07u,\"", customer);
  append_name (out, customer, 3);
  append_name (g_string_append (out, ", "), customer / 7, 2);
  append_name (g_string_append (out, "\","), customer / 7, 2);
  append_name (g_string_append_c (out, '.'), customer, 3);
  g_string_append_printf (out, "%u@", customer % 97);
  append_name (out, customer % 200, 3);
  append_name (g_string_append (out, ".example,"), customer % 300, 3);
}

static void
append_note (GString *out, GRand *rand)
{
  static const char *const words[] = { "ring",   "twice", "back",    "entrance",  "urgent", "keep",
                                       "dry",    "no",    "receipt", "neighbour", "after",  "noon",
                                       "handle", "with",  "care",    "present" };

  for (int n = g_rand_int_range (rand, 2, 8); n > 0; n--)
    g_string_append_printf (out, "%s ", words[g_rand_int_range (rand, 0, G_N_ELEMENTS (words))]);
  g_string_append_printf (out, "no. %d", g_rand_int_range (rand, 0, 1000000));
}

GString *
bench_export_new (int n_rows)
{
  static const char *const discounts[] = { "", "", "0.05", "0.1" };
  static const char *const states[] = { "sent", "sent", "sent", "sent",
                                        "sent", "open", "back", "void" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (SEED);
  GString *out =
      g_string_new ("order,time,customer,name,email,city,product,qty,price,discount,status,note\n");

  for (int i = 0; i < n_rows; i++) {
    g_autoptr (GDateTime) time =
        g_date_time_new_from_unix_utc (FIRST_SECOND + (gint64) SECONDS * i / n_rows);
    g_autofree char *spelled = g_date_time_format (time, "%F %T");
    int product = g_rand_int_range (rand, 0, 5000), cents = g_rand_int_range (rand, 100, 30000);

    g_string_append_printf (out, "%d,%s,", 10000000 + i, spelled);
    append_customer (out, g_rand_int_range (rand, 0, n_rows / 10 + 1));
    append_name (g_string_append_c (out, ','), product, 2);
    g_string_append_printf (out, "-%03d-M,%d,%d.%02d,", product % 1000,
                            g_rand_int_range (rand, 1, 13), cents / 100, cents % 100);
    g_string_append_printf (out, "%s,",
                            discounts[g_rand_int_range (rand, 0, G_N_ELEMENTS (discounts))]);
    g_string_append_printf (out, "%s,", states[g_rand_int_range (rand, 0, G_N_ELEMENTS (states))]);
    if (g_rand_int_range (rand, 0, 10) < 3)
      append_note (out, rand);
    g_string_append_c (out, '\n');
  }
  return out;
}
