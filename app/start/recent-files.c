/* Reads the desktop's list, and checks in a worker which of the files still exist. */

#include "config.h"

#include "app/start/recent-files.h"

#include <glib/gi18n.h>

#define MAX_FILES 5

/* How the desktop's list knows this program, in any language. */
#define LISTED_AS "Warpsheet"

static gboolean
keeps_history (void)
{
  gboolean enabled;

  g_object_get (gtk_settings_get_default (), "gtk-recent-files-enabled", &enabled, NULL);
  return enabled;
}

void
ws_recent_files_add (GFile *file)
{
  GtkRecentData data = { .mime_type = "text/csv",
                         .app_name = LISTED_AS,
                         .app_exec = "warpsheet %u" };
  g_autofree char *uri = file != NULL ? g_file_get_uri (file) : NULL;

  if (uri != NULL && keeps_history ())
    gtk_recent_manager_add_full (gtk_recent_manager_get_default (), uri, &data);
}

static int
compare_latest_first (gconstpointer a, gconstpointer b)
{
  return g_date_time_compare (gtk_recent_info_get_modified ((GtkRecentInfo *) b),
                              gtk_recent_info_get_modified ((GtkRecentInfo *) a));
}

static GPtrArray *
list_files (void)
{
  GPtrArray *files = g_ptr_array_new_with_free_func (g_object_unref);
  g_autolist (GtkRecentInfo) items =
      keeps_history () ? gtk_recent_manager_get_items (gtk_recent_manager_get_default ()) : NULL;

  items = g_list_sort (items, compare_latest_first);
  for (GList *link = items; link != NULL; link = link->next)
    if (gtk_recent_info_has_application (link->data, LISTED_AS))
      g_ptr_array_add (files, g_file_new_for_uri (gtk_recent_info_get_uri (link->data)));
  return files;
}

/* A disk may be slow to answer. A server is not asked before the user chooses its file. */
static void
check_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  GPtrArray *files = data;

  for (guint i = 0; i < MIN (files->len, MAX_FILES);) {
    if (!g_file_is_native (files->pdata[i]) || g_file_query_exists (files->pdata[i], cancellable))
      i++;
    else
      g_ptr_array_remove_index (files, i);
  }
  g_task_return_boolean (task, TRUE);
}

static gboolean
has_files (GListModel *store, GPtrArray *files, guint n_files)
{
  for (guint i = 0; i < n_files; i++) {
    g_autoptr (GFile) listed = g_list_model_get_item (store, i);

    if (listed == NULL || !g_file_equal (listed, files->pdata[i]))
      return FALSE;
  }
  return g_list_model_get_n_items (store) == n_files;
}

/* Other programs change the desktop's list too, and new rows would lose the focus. */
static void
on_checked (GObject *store, GAsyncResult *result, gpointer user_data)
{
  GPtrArray *files = g_task_get_task_data (G_TASK (result));
  guint n_files = MIN (files->len, MAX_FILES);

  if (g_task_propagate_boolean (G_TASK (result), NULL) &&
      !has_files (G_LIST_MODEL (store), files, n_files))
    g_list_store_splice (G_LIST_STORE (store), 0, g_list_model_get_n_items (G_LIST_MODEL (store)),
                         files->pdata, n_files);
}

void
ws_recent_files_refresh (GListStore *store)
{
  GCancellable *checking = g_cancellable_new ();
  g_autoptr (GTask) task = g_task_new (store, checking, on_checked, NULL);

  g_cancellable_cancel (g_object_get_data (G_OBJECT (store), "checking"));
  g_object_set_data_full (G_OBJECT (store), "checking", checking, g_object_unref);
  g_task_set_task_data (task, list_files (), (GDestroyNotify) g_ptr_array_unref);
  g_task_run_in_thread (task, check_in_thread);
}

static void
forget_file (GFile *file)
{
  g_autofree char *uri = g_file_get_uri (file);

  gtk_recent_manager_remove_item (gtk_recent_manager_get_default (), uri, NULL);
}

static GtkWidget *
create_row (gpointer file, gpointer user_data)
{
  const char *forget_label = _ ("Remove from Recent Files");
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autofree char *basename = g_file_get_basename (file);
  g_autofree char *name = g_filename_display_name (basename != NULL ? basename : "");
  g_autofree char *place = g_file_get_parse_name (folder != NULL ? folder : file);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE,
                                 "title-lines", 1, "subtitle-lines", 1, NULL);
  GtkWidget *forget =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", "window-close-symbolic", "has-frame", FALSE,
                    "valign", GTK_ALIGN_CENTER, "tooltip-text", forget_label, NULL);

  /* Only now that they will not be taken for markup. */
  g_object_set (row, "title", name, "subtitle", place, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (forget), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  forget_label, -1);
  g_signal_connect_object (forget, "clicked", G_CALLBACK (forget_file), file, G_CONNECT_SWAPPED);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), forget);
  return row;
}

GListStore *
ws_recent_files_show (GtkListBox *list)
{
  GListStore *store = g_list_store_new (G_TYPE_FILE);

  gtk_list_box_bind_model (list, G_LIST_MODEL (store), create_row, store, g_object_unref);
  g_signal_connect_object (gtk_recent_manager_get_default (), "changed",
                           G_CALLBACK (ws_recent_files_refresh), store, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_settings_get_default (), "notify::gtk-recent-files-enabled",
                           G_CALLBACK (ws_recent_files_refresh), store, G_CONNECT_SWAPPED);
  ws_recent_files_refresh (store);
  return store;
}
