/* The offer of edits that an earlier run left unsaved. Unanswered, it comes again next time. */

#include "config.h"

#include <glib/gi18n.h>

#include "app/application.h"
#include "app/files/files-private.h"

static WsRecovery *
get_offered (WsFiles *self)
{
  return self->recoveries != NULL && self->recoveries->len > 0
             ? g_ptr_array_index (self->recoveries, 0)
             : NULL;
}

static void
show_offer (WsFiles *self)
{
  WsRecovery *recovery = get_offered (self);
  g_autoptr (GDateTime) local_time = NULL;
  g_autofree char *name = NULL;
  g_autofree char *time = NULL;
  g_autofree char *message = NULL;

  if (recovery == NULL) {
    ws_banner_set_message (self->recovery_banner, NULL);
    return;
  }

  name = ws_file_get_display_name (ws_recovery_get_file (recovery));
  local_time = g_date_time_to_local (ws_recovery_get_time (recovery));
  time = g_date_time_format (local_time, "%x %X");
  message =
      /* Translators: a file's name, and a date with a time. */
      g_strdup_printf (_ ("“%s” has edits that were never saved, the last from %s."), name, time);
  ws_banner_set_message (self->recovery_banner, message);
  ws_banner_add_button (self->recovery_banner, _ ("Discard"), "win.discard-recovery");
  ws_banner_add_button (self->recovery_banner, _ ("Restore"), "win.restore-recovery");
}

void
ws_files_offer_recoveries (WsFiles *self, GPtrArray *recoveries)
{
  self->recoveries = g_ptr_array_ref (recoveries);
  show_offer (self);
}

static WsRecovery *
take_offered (WsFiles *self)
{
  WsRecovery *recovery = g_ptr_array_steal_index (self->recoveries, 0);

  show_offer (self);
  return recovery;
}

/* The edits may take the place of the same file without them. */
static gboolean
can_restore_here (WsFiles *self, GFile *file)
{
  return ws_files_is_vacant (self) ||
         (file != NULL && self->state == WS_FILES_IDLE && ws_files_has_file (self, file) &&
          !ws_document_get_modified (self->shell->document) &&
          !ws_editor_is_editing (self->shell->editor));
}

void
ws_files_restore_offered (WsFiles *self)
{
  g_autoptr (WsRecovery) recovery = get_offered (self) != NULL ? take_offered (self) : NULL;

  if (recovery == NULL)
    return;
  if (!can_restore_here (self, ws_recovery_get_file (recovery)))
    self = ws_window_get_files (
        ws_application_add_window (WS_APPLICATION (ws_shell_get_application (self->shell))));
  ws_files_restore (self, recovery);
}

static void
discard_in_thread (GTask *task, gpointer application, gpointer recovery, GCancellable *cancellable)
{
  ws_recovery_discard (recovery);
  g_task_return_boolean (task, TRUE);
}

static void
on_discarded (GObject *application, GAsyncResult *result, gpointer user_data)
{
  g_application_release (G_APPLICATION (application));
}

void
ws_files_discard_offered (WsFiles *self)
{
  GtkApplication *application = ws_shell_get_application (self->shell);
  g_autoptr (GTask) task = NULL;

  if (get_offered (self) == NULL)
    return;

  g_application_hold (G_APPLICATION (application));
  task = g_task_new (application, NULL, on_discarded, NULL);
  g_task_set_task_data (task, take_offered (self), (GDestroyNotify) ws_recovery_unref);
  g_task_run_in_thread (task, discard_in_thread);
}
