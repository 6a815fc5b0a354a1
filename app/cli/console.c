/* Arguments, messages and standard output. Text goes out as UTF-8 in every locale, as files do. */

#include "config.h"

#include <gio/gunixoutputstream.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <unistd.h>

#include "cli.h"

gboolean
cli_refuse (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error,
                     g_error_new_valist (G_OPTION_ERROR, G_OPTION_ERROR_FAILED, format, arguments));
  va_end (arguments);
  return FALSE;
}

GOptionContext *
cli_context_new (const char *usage, const char *summary, const GOptionEntry *entries)
{
  GOptionContext *context = g_option_context_new (usage);

  g_option_context_set_summary (context, summary);
  if (entries != NULL)
    g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  return context;
}

gboolean
cli_parse (GOptionContext *context, char **arguments, char **file, GError **error)
{
  g_auto (GStrv) unparsed = g_strdupv (arguments);
  g_auto (GStrv) files = NULL;
  const GOptionEntry entries[] = {
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &files, NULL, NULL },
    G_OPTION_ENTRY_NULL,
  };
  guint n_wanted = file != NULL ? 1 : 0, n_files;

  g_option_context_add_main_entries (context, entries, NULL);
  if (!g_option_context_parse_strv (context, &unparsed, error))
    return FALSE;
  n_files = files != NULL ? g_strv_length (files) : 0;
  if (n_files > n_wanted)
    return cli_refuse (error, _ ("Unexpected argument “%s”"), files[n_wanted]);
  if (file == NULL)
    return TRUE;
  if (files == NULL || files[0][0] == '\0')
    return cli_refuse (error, _ ("A file is needed, or - for standard input"));
  *file = g_strdup (files[0]);
  return TRUE;
}

gboolean
cli_parse_number (const char *option, const char *text, guint64 most, guint64 *number,
                  GError **error)
{
  g_autoptr (GError) cause = NULL;

  return text == NULL || g_ascii_string_to_unsigned (text, 10, 0, most, number, &cause) ||
         cli_refuse (error, "%s: %s", option, cause->message);
}

void
cli_tell (const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  fprintf (stderr, "warpsheet-cli: %s\n", message);
}

gboolean
cli_check_output (GFile *file, GError *cause, GError **error)
{
  if (cause == NULL || g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE)) {
    g_clear_error (&cause);
    return TRUE;
  }
  if (file != NULL)
    ws_prefix_file_error (&cause, _ ("Cannot write “%s”: "), file);
  else
    g_prefix_error (&cause, _ ("Cannot write to standard output: "));
  g_propagate_error (error, cause);
  return FALSE;
}

gboolean
cli_print (const char *text, GError **error)
{
  g_autoptr (GOutputStream) stream = g_unix_output_stream_new (STDOUT_FILENO, FALSE);
  GError *cause = NULL;

  g_output_stream_write_all (stream, text, strlen (text), NULL, NULL, &cause);
  return cli_check_output (NULL, cause, error);
}

void
cli_append_field (GString *out, const char *text, char after)
{
  gsize start = out->len;

  g_string_append (out, text);
  g_strdelimit (out->str + start, "\t\r\n", ' ');
  g_string_append_c (out, after);
}
