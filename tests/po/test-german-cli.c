/* In a German locale, the CLI tells people in German and gives scripts the same as in C. */

#include <glib.h>
#include <locale.h>
#include <string.h>

#include "tests/document/files.h"

#define ROWS 40
#define FILL "--set 'C1:C==A1*0.25+SQRT(A1)/1000.5' "
#define WITHOUT_TIMES "| sed -E 's/_ms\": \\[?[0-9]+\\.[0-9]+/_ms/g'"
/* Speeds are measured anew each time. A decimal comma would stay behind. */
#define WITHOUT_NUMBERS "| sed -E 's/[0-9][0-9.]*(e[-+][0-9]+)?//g'"

/* The script's output is the same in both locales, and holds `part`. */
typedef struct {
  const char *name, *script, *part;
} Call;

static const Call calls[] = {
  { "points", "echo '1.5,\"1,234.5\",=A1+B1+0.25,=1.5E-20,=1>0,=1/0' | cli calc -",
    "1236.25,1.5E-20,TRUE,#DIV/0!\n" },
  { "commas", "printf 'a;b\\n1,5;=A2*1.5\\n' | cli calc -", "1,5;2,25\n" },
  { "unsure-mark", "printf 'a;b\\n1.234;=A2*2\\n' | cli calc -", "1.234;" },
  { "unsure-date", "printf 'a,b\\n03/04/2024,=MONTH(A2)\\n' | cli calc -", "03/04/2024," },
  { "formulas", "cli calc long.csv " FILL "--write formulas", "=A2*0.25+SQRT(A2)/1000.5\n" },
  { "json", "echo '0.5,=A1/4,=NA()' | cli calc - --write json",
    "[0.5,0.125,{\"error\":\"#N/A\"}]" },
  { "text",
    "echo 1234.5 | cli calc - --set 'B1==A1&TEXT(A1,\" #,##0.00 \")&TEXT(45352,\"dddd mmmm \")"
    "&VALUE(\"2.5\")&(1>0)&(\"ä\"<\"z\")'",
    "1234.5 1,234.50 Friday March 2.5TRUE" },
  { "stats", "cli calc long.csv " FILL "--device host -o b.csv --stats - " WITHOUT_TIMES,
    "\"fallbacks\": {\"host-chosen\": 1}, \"open_ms, " },
  { "functions", "cli functions", "SUM\tkernel\tAdds the numbers\n" },
  { "explain", "cli explain long.csv " FILL "--device opencl --source",
    "\tmap\tdevice\tdevice\tIt runs on the device\n\n" },
  { "devices", "cli devices --details | cut -f 1-4,6- " WITHOUT_NUMBERS, "\tusable\n" },
  { "no-devices", "OCL_ICD_VENDORS=/nonexistent cli devices", "No OpenCL platform or device" },
  { "device-bits",
    "cli calc long.csv " FILL "--write json --device host -o host.json && "
    "cli calc long.csv " FILL "--write json --device opencl -o device.json --stats - "
    "| grep -o '\"device_runs\": 1' && cmp host.json device.json && cat device.json",
    "\"device_runs\": 1\n[1.5,\"x\",0.376" },
};

static char *
run (const char *locale, const char *script)
{
  g_autofree char *whole = g_strconcat ("cli () { \"$0\" \"$@\"; }; ", script, NULL);
  const char *argv[] = { "/bin/sh", "-c", whole, CLI_PATH, NULL };
  g_auto (GStrv) environment = g_environ_setenv (g_get_environ (), "LC_ALL", locale, TRUE);
  char *out;
  int status;

  g_assert_true (g_spawn_sync (test_folder (), (char **) argv, environment,
                               G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &out, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
  return out;
}

static void
test_call (gconstpointer data)
{
  const Call *call = data;
  g_autoptr (GString) sheet = g_string_new (NULL);
  g_autofree char *german = NULL;
  g_autofree char *plain = NULL;

  for (int row = 1; row <= ROWS; row++)
    g_string_append_printf (sheet, "%d.5,x\n", row);
  write_file ("long.csv", sheet->str);

  german = run ("de_DE.UTF-8", call->script);
  plain = run ("C", call->script);
  assert_contains (german, call->part);
  g_assert_cmpstr (german, ==, plain);
}

static void
assert_told (const char *script, const char *part)
{
  g_autofree char *out = run ("de_DE.UTF-8", script);

  assert_contains (out, part);
}

static void
test_messages (void)
{
  assert_told ("cli --help", "Die Funktionen auflisten");
  assert_told ("cli devices --help", "Die OpenCL-Geräte auflisten");
  assert_told ("! cli calc missing.csv 2>&1", "missing.csv« kann nicht");
  assert_told ("echo 1 | cli explain - --device host 2>&1", "Die Tabelle enthält keine Formeln.");
}

static void
test_moved_installation (void)
{
  assert_told ("mkdir -p p/bin p/share/locale && cp \"$0\" p/bin && "
               "cp -r \"$G_TEST_BUILDDIR/../po/de\" p/share/locale && p/bin/warpsheet-cli --help",
               "Die Funktionen auflisten");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_assert_cmpstr (setlocale (LC_NUMERIC, ""), ==, "de_DE.UTF-8");
  g_assert_cmpstr (localeconv ()->decimal_point, ==, ",");
  setlocale (LC_NUMERIC, "C");

  for (gsize i = 0; i < G_N_ELEMENTS (calls); i++) {
    g_autofree char *path = g_strconcat ("/german/same/", calls[i].name, NULL);

    g_test_add_data_func (path, &calls[i], test_call);
  }
  g_test_add_func ("/german/messages", test_messages);
  g_test_add_func ("/german/moved-installation", test_moved_installation);
  return g_test_run ();
}
