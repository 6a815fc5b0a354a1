/* Guesses the separator from samples of the column, and previews the parts. */

#include "config.h"

#include "app/tools/split-dialog.h"

#include <glib/gi18n.h>

#define PREVIEW_ROWS 4
#define PREVIEW_COLUMNS 12
#define PREVIEW_CHARACTERS 16
#define PREVIEW_BYTES 200

/* As the template lists them; then comes "Other". */
static const char *const named_separators[] = { ",", ";", " ", "\t" };

struct _WsSplitDialog {
  AdwMessageDialog parent_instance;

  GStrv samples;

  AdwComboRow *choice;
  GtkEditable *other;
  GtkSwitch *once;
  GtkScrolledWindow *preview;
};

G_DEFINE_FINAL_TYPE (WsSplitDialog, ws_split_dialog, ADW_TYPE_MESSAGE_DIALOG)

static gboolean
has_other_separator (WsSplitDialog *self)
{
  return adw_combo_row_get_selected (self->choice) >= G_N_ELEMENTS (named_separators);
}

WsSplit
ws_split_dialog_get_split (WsSplitDialog *self)
{
  return (WsSplit){ has_other_separator (self)
                        ? gtk_editable_get_text (self->other)
                        : named_separators[adw_combo_row_get_selected (self->choice)],
                    gtk_switch_get_active (self->once) ? 2 : WS_MAX_SPLIT_PARTS };
}

static void
add_part (GtkGrid *grid, int column, int row, WsText part)
{
  g_autofree char *text = g_utf8_make_valid (part.bytes, (gssize) MIN (part.length, PREVIEW_BYTES));
  int n_characters = (int) MIN (g_utf8_strlen (text, -1), PREVIEW_CHARACTERS);

  gtk_grid_attach (grid,
                   g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", TRUE,
                                 "single-line-mode", TRUE, "ellipsize", PANGO_ELLIPSIZE_END,
                                 "width-chars", n_characters, "max-width-chars", PREVIEW_CHARACTERS,
                                 NULL),
                   column, row, 1, 1);
}

static GtkWidget *
create_preview (WsSplitDialog *self, const WsSplit *split)
{
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (WsText));
  GtkGrid *grid = GTK_GRID (gtk_grid_new ());
  int n_rows = 0;
  guint n_columns = 0;

  for (; n_rows < PREVIEW_ROWS && self->samples[n_rows] != NULL; n_rows++) {
    WsText text = { self->samples[n_rows], strlen (self->samples[n_rows]) };

    if (split->separator[0] != '\0')
      ws_split_apply (split, text, parts);
    else
      g_array_append_vals (g_array_set_size (parts, 0), &text, 1);
    for (guint i = 0; i < MIN (parts->len, PREVIEW_COLUMNS); i++)
      add_part (grid, 2 * (int) i, n_rows, g_array_index (parts, WsText, i));
    n_columns = CLAMP (parts->len, n_columns, PREVIEW_COLUMNS);
  }
  for (guint i = 1; i < n_columns; i++)
    gtk_grid_attach (grid, gtk_separator_new (GTK_ORIENTATION_VERTICAL), 2 * (int) i - 1, 0, 1,
                     n_rows);
  return GTK_WIDGET (grid);
}

static void
update (WsSplitDialog *self)
{
  WsSplit split;

  if (self->samples == NULL)
    return;
  split = ws_split_dialog_get_split (self);
  gtk_widget_set_visible (GTK_WIDGET (self->other), has_other_separator (self));
  gtk_widget_set_visible (GTK_WIDGET (self->preview), self->samples[0] != NULL);
  gtk_scrolled_window_set_child (self->preview, create_preview (self, &split));
  adw_message_dialog_set_response_enabled (ADW_MESSAGE_DIALOG (self), "apply",
                                           split.separator[0] != '\0');
}

static void
ws_split_dialog_dispose (GObject *object)
{
  g_clear_pointer (&WS_SPLIT_DIALOG (object)->samples, g_strfreev);
  G_OBJECT_CLASS (ws_split_dialog_parent_class)->dispose (object);
}

static void
ws_split_dialog_class_init (WsSplitDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ws_split_dialog_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, APP_PATH "/tools/split-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, WsSplitDialog, choice);
  gtk_widget_class_bind_template_child (widget_class, WsSplitDialog, other);
  gtk_widget_class_bind_template_child (widget_class, WsSplitDialog, once);
  gtk_widget_class_bind_template_child (widget_class, WsSplitDialog, preview);
  gtk_widget_class_bind_template_callback (widget_class, update);
}

static void
ws_split_dialog_init (WsSplitDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

AdwMessageDialog *
ws_split_dialog_new (const char *column_name, GStrv samples)
{
  /* Translators: %s is a column's name. */
  g_autofree char *heading = g_strdup_printf (_ ("Split “%s”"), column_name);
  WsSplitDialog *self = g_object_new (WS_TYPE_SPLIT_DIALOG, "heading", heading, NULL);
  const char *guess = ws_split_guess_separator ((const char *const *) samples);
  guint choice = 0;

  while (choice < G_N_ELEMENTS (named_separators) && !g_str_equal (named_separators[choice], guess))
    choice++;
  adw_combo_row_set_selected (self->choice, choice);
  if (has_other_separator (self))
    gtk_editable_set_text (self->other, guess);
  self->samples = samples;
  update (self);
  return ADW_MESSAGE_DIALOG (self);
}
