/* The options that calc and explain share, and the loading of the sheet that they name. */

#include "config.h"

#include <gio/gunixinputstream.h>
#include <glib/gi18n.h>
#include <string.h>
#include <unistd.h>

#include "cli.h"

void
cli_input_clear (CliInput *input)
{
  g_free (input->file);
  g_free (input->delimiter);
  g_free (input->quote);
  g_free (input->escape);
  g_free (input->comment);
  g_free (input->decimal);
  g_free (input->dates);
  g_free (input->encoding);
  g_free (input->formulas_from);
  g_strfreev (input->sets);
  g_free (input->device);
  g_free (input->precision);
  g_free (input->seed);
  g_clear_pointer (&input->request.device, ws_device_unref);
}

static gboolean
is_encoding (const char *name)
{
  g_autofree char *converted = g_convert ("", 0, "UTF-8", name, NULL, NULL, NULL);

  /* A suffix such as //IGNORE would lose characters without a word. */
  return converted != NULL && name[0] != '\0' && strchr (name, '/') == NULL;
}

static gboolean
check_character (const char *option, const char *text, char *character, GError **error)
{
  return text == NULL || ws_syntax_character_parse (text, character) ||
         cli_refuse (error, _ ("%s takes one punctuation character or “none”, not “%s”"), option,
                     text);
}

static gboolean
check_read_options (CliInput *input, GError **error)
{
  WsReadOptions *options = &input->options;
  const char *delimiter = input->delimiter;

  if (g_strcmp0 (delimiter, "tab") == 0 || g_strcmp0 (delimiter, "\\t") == 0)
    delimiter = "\t";
  if (delimiter != NULL && !ws_delimiter_parse (delimiter, &options->delimiter))
    return cli_refuse (
        error, _ ("--delimiter takes one separating character, “tab” or “spaces”, not “%s”"),
        delimiter);
  if (!check_character ("--quote", input->quote, &options->syntax.quote, error) ||
      !check_character ("--escape", input->escape, &options->syntax.escape, error) ||
      !check_character ("--comment", input->comment, &options->syntax.comment, error))
    return FALSE;
  if (input->decimal != NULL && !ws_is_decimal_mark (input->decimal))
    return cli_refuse (error, _ ("--decimal takes a point or a comma, not “%s”"), input->decimal);
  if (input->dates != NULL && !ws_date_order_parse (input->dates, &options->date_order))
    return cli_refuse (error, _ ("--dates takes dmy, mdy or ymd, not “%s”"), input->dates);
  if (input->encoding != NULL && !is_encoding (input->encoding))
    return cli_refuse (error, _ ("There is no encoding “%s”; “iconv --list” names them all"),
                       input->encoding);

  options->decimal = input->decimal != NULL ? input->decimal[0] : '\0';
  options->has_date_order = input->dates != NULL;
  options->encoding = input->encoding;
  options->no_formulas = input->no_formulas;
  return TRUE;
}

static gboolean
check_request (CliInput *input, GError **error)
{
  WsRequest *request = &input->request;
  guint64 number = 0;

  if (input->device == NULL || g_str_equal (input->device, "auto"))
    request->find_device = TRUE;
  else if (g_str_equal (input->device, "host"))
    request->mode = WS_MODE_HOST;
  else if (g_str_equal (input->device, "opencl") ||
           g_ascii_string_to_unsigned (input->device, 10, 1, G_MAXUINT, &number, NULL))
    request->mode = WS_MODE_DEVICE;
  else
    return cli_refuse (error, _ ("--device takes auto, host, opencl or a number from 1, not “%s”"),
                       input->device);
  input->device_number = number;
  request->fetch_follows = TRUE;

  if (g_strcmp0 (input->precision, "single") == 0)
    request->precision = WS_PRECISION_SINGLE;
  else if (input->precision != NULL && !g_str_equal (input->precision, "double"))
    return cli_refuse (error, _ ("--precision takes double or single, not “%s”"), input->precision);

  request->seed = (guint64) g_random_int () << 32 | g_random_int ();
  return cli_parse_number ("--seed", input->seed, G_MAXUINT64, &request->seed, error);
}

/* Gives the input. An open end of the range is that of `sheet`, which is NULL for a mere check. */
static char *
parse_set (const char *set, const WsSheet *sheet, WsArea *area, GError **error)
{
  int n_columns = sheet != NULL ? ws_sheet_get_n_columns (sheet) : WS_MAX_COLUMNS;
  WsRow n_rows = sheet != NULL ? ws_sheet_get_used_rows (sheet) : WS_MAX_ROWS;
  const char *equals = strchr (set, '=');
  g_autofree char *range = equals != NULL ? g_strndup (set, equals - set) : NULL;
  g_autoptr (GError) cause = NULL;
  guint offset = 0;

  if (!g_utf8_validate (set, -1, NULL))
    cli_refuse (error, _ ("--set takes UTF-8 text"));
  else if (equals == NULL)
    cli_refuse (error, _ ("--set takes RANGE=INPUT, as in B2=5, not “%s”"), set);
  else if (!ws_area_parse (range, n_columns, n_rows, area, &cause))
    cli_refuse (error, "--set %s: %s", range, cause->message);
  else if (!ws_input_check (equals + 1, &offset, &cause))
    cli_refuse (error, _ ("--set %s: at character %u of the formula: %s"), range, offset + 1,
                cause->message);
  else if (sheet != NULL)
    return ws_input_for_cell (sheet, (WsPlace){ area->first_column, area->rows.first }, equals + 1,
                              TRUE);
  else
    return g_strdup (equals + 1);
  return NULL;
}

gboolean
cli_input_parse (CliInput *input, GOptionContext *context, char **arguments, GError **error)
{
  /* As file names, arguments keep their bytes also in the C locale. */
  const GOptionArg bytes = G_OPTION_ARG_FILENAME;
  const GOptionEntry entries[] = {
    { "set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &input->sets,
      N_ ("Type INPUT in the first cell of RANGE, and fill the rest"), N_ ("RANGE=INPUT") },
    { "device", 0, 0, bytes, &input->device, N_ ("Where to calculate"), "auto|host|opencl|N" },
    { "precision", 0, 0, bytes, &input->precision, N_ ("The arithmetic of the device"),
      "double|single" },
    { "seed", 0, 0, bytes, &input->seed, N_ ("The seed of random numbers"), "N" },
    { "delimiter", 0, 0, bytes, &input->delimiter,
      N_ ("The character between fields, tab or spaces"), "C" },
    { "quote", 0, 0, bytes, &input->quote, N_ ("The character around fields"), "C|none" },
    { "escape", 0, 0, bytes, &input->escape, N_ ("The character before a quote in a field"),
      "C|none" },
    { "comment", 0, 0, bytes, &input->comment, N_ ("The character that starts a comment line"),
      "C|none" },
    { "decimal", 0, 0, bytes, &input->decimal, N_ ("The decimal mark"), "C" },
    { "dates", 0, 0, bytes, &input->dates, N_ ("The order of day, month and year"), "dmy|mdy|ymd" },
    { "encoding", 0, 0, bytes, &input->encoding, N_ ("The encoding, if not UTF-8"), N_ ("NAME") },
    { "no-formulas", 0, 0, G_OPTION_ARG_NONE, &input->no_formulas,
      N_ ("Read fields that start with = as text"), NULL },
    { "formulas-from", 0, 0, bytes, &input->formulas_from,
      N_ ("Apply the formulas of a .warpsheet file"), N_ ("FILE") },
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  if (!cli_parse (context, arguments, &input->file, error) || !check_read_options (input, error) ||
      !check_request (input, error))
    return FALSE;

  /* A slip shows before a large file is read. */
  for (guint i = 0; input->sets != NULL && input->sets[i] != NULL; i++) {
    g_autofree char *typed = parse_set (input->sets[i], NULL, &(WsArea){ 0 }, error);

    if (typed == NULL)
      return FALSE;
  }
  return TRUE;
}

static WsLoaded *
load (const CliInput *input, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (input->file);
  g_autoptr (GInputStream) stream = g_unix_input_stream_new (STDIN_FILENO, FALSE);
  g_autoptr (GFile) formulas =
      input->formulas_from != NULL ? g_file_new_for_path (input->formulas_from) : NULL;

  if (g_str_equal (input->file, "-"))
    return ws_load_standard_input (stream, &input->options, formulas, error);
  return ws_load_file (file, &input->options, formulas, NULL, NULL, error);
}

static const char *
advise (WsNoticeKind kind)
{
  switch (kind) {
  case WS_NOTICE_DECIMAL_GUESS:
    return _ ("To choose, use --decimal . or --decimal ,");
  case WS_NOTICE_DATE_GUESS:
    return _ ("To choose, use --dates dmy, mdy or ymd.");
  case WS_NOTICE_SYNTAX:
    return _ ("To choose, use --delimiter, --quote, --escape or --comment.");
  case WS_NOTICE_CODES:
    return _ ("To read them as numbers, set the column’s type in Warpsheet’s window and save.");
  default:
    return NULL;
  }
}

static void
tell_with_advice (const char *message, const char *advice)
{
  if (advice == NULL)
    cli_tell ("%s", message);
  else
    cli_tell ("%s%s %s", message, g_str_has_suffix (message, ".") ? "" : ".", advice);
}

static void
tell_notices (const WsLoaded *loaded)
{
  guint n_notices;
  const WsNotice *notices = ws_source_get_notices (loaded->source, &n_notices);

  if (loaded->problem != NULL)
    tell_with_advice (loaded->problem, loaded->pending != NULL
                                           ? _ ("To apply it, name it after --formulas-from.")
                                           : _ ("The CSV is read without it."));
  for (guint i = 0; i < n_notices; i++)
    tell_with_advice (notices[i].message, advise (notices[i].kind));
  for (guint i = 0; loaded->notes != NULL && loaded->notes[i] != NULL; i++)
    cli_tell ("%s", loaded->notes[i]);
}

static gboolean
apply_sets (WsWorkbook **workbook, char *const *sets, GError **error)
{
  g_autoptr (WsWorkbook) first = g_steal_pointer (workbook);
  g_autoptr (WsWorkbook) latest = ws_workbook_ref (first);

  for (; sets != NULL && *sets != NULL; sets++) {
    WsArea area = { 0 };
    g_autofree char *typed =
        parse_set (*sets, ws_workbook_get_sheet (latest, WS_MAIN_SHEET), &area, error);

    if (typed == NULL)
      return FALSE;
    if (!ws_workbook_type_next (&latest, first, area, typed, error)) {
      g_prefix_error (error, "--set %.*s: ", (int) strcspn (*sets, "="), *sets);
      return FALSE;
    }
  }
  *workbook = g_steal_pointer (&latest);
  return TRUE;
}

WsLoaded *
cli_input_load (const CliInput *input, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (WsLoaded) loaded = load (input, &cause);

  if (loaded == NULL) {
    g_set_error (error, cause->domain, cause->code,
                 g_error_matches (cause, WS_ERROR, WS_FAILED_ENCODING)
                     ? _ ("%s\nName the file’s encoding, as in --encoding windows-1252, or "
                          "--encoding UTF-16 "
                          "for a file saved as “Unicode text”.")
                     : "%s",
                 cause->message);
    return NULL;
  }
  tell_notices (loaded);
  return apply_sets (&loaded->workbook, input->sets, error) ? g_steal_pointer (&loaded) : NULL;
}
