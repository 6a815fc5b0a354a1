#pragma once

#include "app/application.h"
#include "app/bars/banner.h"
#include "app/bars/format-bar.h"
#include "app/bars/formula-bar.h"
#include "app/bars/job-bar.h"
#include "app/bars/precision-banner.h"
#include "app/bars/status-bar.h"
#include "app/chart/chart-pane.h"
#include "app/grid/grid.h"
#include "app/panel/panel.h"
#include "app/sliders/slider-bar.h"
#include "app/start/start-page.h"
#include "app/tools/find-bar.h"
#include "app/window/window-actions.h"

typedef enum {
  WS_JOB_NONE,
  WS_JOB_READING, /* it ends in another document, so this one is not to be edited */
  WS_JOB_SAVING,
} WsJobKind;

/* A window does one thing to a file at a time. */
typedef struct {
  WsJobKind kind;
  GCancellable *cancellable;
  WsProgress *progress;
} WsJob;

struct _WsWindow {
  AdwApplicationWindow parent_instance;

  WsDocument *document; /* NULL on the start page */
  WsEditor *editor;
  GSettings *settings;
  GSimpleActionGroup *format_actions;
  GtkFileChooserNative *chooser;
  GPtrArray *recoveries;
  guint notice; /* the one in the banner */

  GCancellable *edits; /* of all that are queued */
  const char *edit_title;

  WsJob job;
  GFile *target; /* of the latest attempt to open or save */
  WsSaveFlags save_flags;
  gboolean previewing;
  gboolean close_after_job;
  gboolean asking_to_close;

  AdwWindowTitle *title;
  AdwToastOverlay *toasts;
  GtkStack *pages;
  AdwFlap *flap;
  GtkWidget *panel_button, *menu_button, *toolbar;
  WsBanner *crash_banner;
  WsBanner *recovery_banner, *sidecar_banner, *notice_banner, *calculation_banner;
  WsPrecisionBanner *precision_banner;
  WsJobBar *calculation_bar, *edit_bar, *file_bar;
  WsFindBar *find_bar;
  WsFormulaBar *formula_bar;
  WsGrid *grid;
  WsChartPane *chart_pane;
  WsStatusBar *status_bar;
  WsFormatBar *format_bar;
  WsPanel *panel;
  WsSliderBar *slider_bar;
  WsStartPage *start_page;
};

static inline WsModel *
ws_window_get_model (WsWindow *self)
{
  return ws_document_get_model (self->document);
}

static inline WsSheet *
ws_window_get_sheet (WsWindow *self)
{
  return ws_model_get_sheet (ws_window_get_model (self));
}

static inline WsSelection *
ws_window_get_selection (WsWindow *self)
{
  return ws_editor_get_selection (self->editor);
}

static inline WsPlace
ws_window_get_cursor (WsWindow *self)
{
  return ws_selection_get_cursor (ws_window_get_selection (self));
}

static inline WsApplication *
ws_window_get_application (WsWindow *self)
{
  return WS_APPLICATION (gtk_window_get_application (GTK_WINDOW (self)));
}

/* window.c */
void ws_window_set_document (WsWindow *self, WsDocument *document);
void ws_window_focus_grid (WsWindow *self);
void ws_window_begin_job (WsWindow *self, WsJobKind kind, const char *title);
void ws_window_end_job (WsWindow *self);

/* window-actions.c */
void ws_window_install_actions (GtkWidgetClass *widget_class);
void ws_window_update_actions (WsWindow *self);

/* window-edit.c. These edit in a worker, show progress with Cancel if that takes long, and tell the
 * user of a failure. The first consumes a floating command. `title` is static, as "Sorting…".
 * `on_done`, which may be NULL, gets the edit's data after a success, if the window still shows
 * that document. */
typedef void (*WsEditDoneFunc) (WsWindow *self, gpointer data);
void ws_window_apply (WsWindow *self, GVariant *command);
void ws_window_edit (WsWindow *self, const char *title, const WsEdit *edit, WsEditDoneFunc on_done);
void ws_window_watch_edits (WsWindow *self);
void ws_window_cancel_edits (WsWindow *self);

/* Tells what an edit did, with a button to undo it. The toast goes at the next edit. */
void ws_window_show_undo_toast (WsWindow *self, const char *text);

/* window-dialogs.c. A NULL file is "Untitled". No text is markup. A cancellation is not shown. */
char *ws_file_get_display_name (GFile *file);
void ws_window_show_toast (WsWindow *self, const char *text);
void ws_window_show_error (WsWindow *self, const char *heading, const GError *error);

/* A dialog with Cancel, whose response is "close". The caller adds the others and presents it. */
typedef void (*WsResponseFunc) (WsWindow *self, const char *response, AdwMessageDialog *dialog);
AdwMessageDialog *ws_window_ask (WsWindow *self, const char *heading, const char *body,
                                 WsResponseFunc on_response);

/* The window's one file chooser, for the caller to show. The callback takes it from the window. */
typedef void (*WsChosenFunc) (WsWindow *self, int response);
GtkFileChooser *ws_window_create_chooser (WsWindow *self, const char *title,
                                          GtkFileChooserAction action, WsChosenFunc on_chosen);

/* The same without the filters for CSV files. */
GtkFileChooser *ws_window_create_bare_chooser (WsWindow *self, const char *title,
                                               GtkFileChooserAction action, WsChosenFunc on_chosen);

/* window-open.c */
void ws_window_new_sheet (WsWindow *self);
void ws_window_choose_files (WsWindow *self);
void ws_window_accept_drops (WsWindow *self);
void ws_window_open_recent (WsWindow *self, GFile *file);
void ws_window_show_examples (WsWindow *self);

/* In a vacant window, and on the best device. */
void ws_window_open_example (WsWindow *self, WsExampleKind kind, WsRow n_rows);

/* Begins a job that reads the document again; its call takes the callback below, with a reference
 * to the window. FALSE if now is not the time. */
gboolean ws_window_begin_rereading (WsWindow *self);
void ws_window_finish_rereading (GObject *source, GAsyncResult *result, gpointer user_data);

/* window-preview.c. For the job that opens `file`. */
void ws_window_begin_preview (WsWindow *self, GFile *file, const WsReadOptions *options);
void ws_window_end_preview (WsWindow *self);

/* window-save.c */
void ws_window_save (WsWindow *self);
void ws_window_save_as (WsWindow *self);
gboolean ws_window_close_request (GtkWindow *window);

/* window-find.c */
void ws_window_connect_find_bar (WsWindow *self);

/* window-export.c */
void ws_window_export_visible (WsWindow *self);

/* window-format.c */
void ws_window_add_format_actions (WsWindow *self);
void ws_window_update_format (WsWindow *self);

/* window-notices.c */
void ws_window_show_notices (WsWindow *self);
void ws_window_show_next_notice (WsWindow *self);
void ws_window_go_to_ragged_row (WsWindow *self);
void ws_window_apply_sidecar (WsWindow *self);
void ws_window_drop_sidecar (WsWindow *self);

/* window-sliders.c */
void ws_window_show_slider_error (WsWindow *self, const GError *error);

/* window-recovery.c */
void ws_window_restore_recovery (WsWindow *self);
void ws_window_discard_recovery (WsWindow *self);
