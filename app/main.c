/* Starts the window's program. */

#include "config.h"

#include <glib/gi18n.h>

#include "app/application.h"
#include "app/messages.h"

int
main (int argc, char **argv)
{
  WsApplication *application;
  int status;

  /* Else PoCL steps over every integer division by zero in the program, not only its kernels'. */
  g_setenv ("POCL_SIGFPE_HANDLER", "0", FALSE);
  ws_probe_serve (argc, argv);

  ws_messages_translate ();
  g_set_application_name (_ ("Warpsheet"));

  application = ws_application_new ();
  ws_crash_guard_start ();
  status = g_application_run (G_APPLICATION (application), argc, argv);
  g_object_unref (application);
  ws_crash_guard_exit (status);
}
