/* warpsheet-cli: sets the process up, runs a command, and turns its error into an exit status. */

#include "config.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <unistd.h>

#include "app/messages.h"
#include "cli.h"

static gboolean
print_help (char **arguments, GError **error)
{
  return cli_print (
      _ ("Usage:\n"
         "  warpsheet-cli calc FILE [OPTION...]     Calculate, and write the sheet\n"
         "  warpsheet-cli explain FILE [OPTION...]  List each run, where it runs and why\n"
         "  warpsheet-cli devices [OPTION...]       List the OpenCL devices\n"
         "  warpsheet-cli functions                 List the functions\n"
         "  warpsheet-cli --version                 Print the version\n"
         "\n"
         "FILE is a CSV file, or - for standard input.\n"
         "For the options of a command: warpsheet-cli COMMAND --help\n"
         "\n"
         "Example:\n"
         "  warpsheet-cli calc orders.csv --set C1=total --set 'C2:C==A2*B2'\n"),
      error);
}

static gboolean
print_version (char **arguments, GError **error)
{
  return cli_print ("warpsheet-cli " VERSION "\n", error);
}

static const struct {
  const char *name;
  gboolean (*run) (char **arguments, GError **error);
} commands[] = {
  { "calc", cli_calc },           { "explain", cli_explain }, { "devices", cli_devices },
  { "functions", cli_functions }, { "--help", print_help },   { "-h", print_help },
  { "--version", print_version },
};

static gboolean
run (char **arguments, GError **error)
{
  g_autofree char *name = g_strconcat ("warpsheet-cli ", arguments[0], NULL);

  /* A command's --help starts with it. */
  g_set_prgname (name);
  if (arguments[0] == NULL)
    return cli_refuse (error, _ ("A command is needed: calc, explain, devices or functions"));
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++) {
    if (g_str_equal (arguments[0], commands[i].name))
      return commands[i].run (arguments, error);
  }
  return cli_refuse (error, _ ("There is no command “%s”"), arguments[0]);
}

/* Else the output file could get the number of a closed standard error, and the notices with it. */
static void
reserve_standard_descriptors (void)
{
  for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
    if (fcntl (fd, F_GETFD) < 0)
      open ("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

static int
run_and_tell (char **arguments)
{
  g_autoptr (GError) error = NULL;

  if (run (arguments, &error))
    return CLI_SUCCESS;
  cli_tell ("%s", error->message);
  if (error->domain != G_OPTION_ERROR)
    return CLI_FAILURE;
  cli_tell (_ ("For help, run “warpsheet-cli --help”."));
  return CLI_WRONG_CALL;
}

int
main (int argc, char **argv)
{
  ws_probe_serve (argc, argv);
  reserve_standard_descriptors ();
  ws_messages_translate ();

  /* Arguments are local paths, so GVfs need not be started. */
  g_setenv ("GIO_USE_VFS", "local", TRUE);

  /* A closed pipe and a file past its size limit are then errors, which can be handled. */
  signal (SIGPIPE, SIG_IGN);
  signal (SIGXFSZ, SIG_IGN);

  ws_crash_guard_start ();
  ws_crash_guard_exit (run_and_tell (argv + MIN (argc, 1)));
}
