/* Follows the text and the caret of the entry with the focus, and takes the keys that are for
 * its list. */

#include "config.h"

#include "app/edit/assistant.h"

#include <glib/gi18n.h>

#include "app/edit/keys.h"
#include "app/edit/reference-colors.h"
#include "app/edit/text-range.h"

struct _WsAssistant {
  GtkBox parent_instance;

  GtkEditable *entry; /* weak */
  GPtrArray *offered; /* of WsFunctionInfo, a row of the list each */
  char *prefix;       /* that they all have; NULL if no name is being typed */
  WsTextRange name;
  gboolean dismissed; /* until the text changes */
  gboolean composing; /* the keys are the input method's */

  GtkScrolledWindow *scroller;
  GtkListBox *list;
  GtkLabel *signature;
};

G_DEFINE_FINAL_TYPE (WsAssistant, ws_assistant, GTK_TYPE_BOX)

/* The focus stays in the entry, so that is where a screen reader looks. */
static void
describe (WsAssistant *self, const char *description)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  description, -1);
}

static GtkWidget *
create_row (const WsFunctionInfo *function)
{
  g_autofree char *markup =
      g_markup_printf_escaped ("<b>%s</b>  <span size='small' alpha='70%%'>%s</span>",
                               function->name, gettext (function->summary));

  return g_object_new (GTK_TYPE_LABEL, "label", markup, "use-markup", TRUE, "xalign", 0.0,
                       "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 60, NULL);
}

static void
select_row (WsAssistant *self, int index)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->list, index);
  GtkAdjustment *adjustment = gtk_scrolled_window_get_vadjustment (self->scroller);
  double height = gtk_adjustment_get_upper (adjustment) / self->offered->len;

  gtk_list_box_select_row (self->list, row);
  gtk_adjustment_clamp_page (adjustment, index * height, (index + 1) * height);
  describe (self, gtk_label_get_text (GTK_LABEL (gtk_list_box_row_get_child (row))));
}

static void
offer_functions (WsAssistant *self, const char *prefix)
{
  const WsFunctionInfo *function;
  GtkListBoxRow *row;

  if (g_strcmp0 (prefix, self->prefix) == 0)
    return;
  g_free (self->prefix);
  self->prefix = g_strdup (prefix);
  g_ptr_array_set_size (self->offered, 0);
  while ((row = gtk_list_box_get_row_at_index (self->list, 0)) != NULL)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));

  for (guint i = 0; prefix != NULL && (function = ws_catalog_get (i)) != NULL; i++) {
    if (g_str_has_prefix (function->name, prefix)) {
      g_ptr_array_add (self->offered, (gpointer) function);
      gtk_list_box_append (self->list, create_row (function));
    }
  }
  if (self->offered->len > 0)
    select_row (self, 0);
}

/* An ellipsis stands for all the arguments from its place on. */
static char *
mark_up_signature (const WsFunctionInfo *function, guint argument)
{
  g_autofree char *escaped = g_markup_escape_text (function->arguments, -1);
  g_auto (GStrv) names = g_strsplit (escaped, ", ", -1);
  GString *markup = g_string_new (NULL);

  g_string_append_printf (markup, "%s(", function->name);
  for (guint i = 0; names[i] != NULL; i++) {
    if (g_str_equal (names[i], "…"))
      argument = MIN (argument, i);
    g_string_append_printf (markup, i == argument ? "%s<b>%s</b>" : "%s%s", i > 0 ? ", " : "",
                            names[i]);
  }
  return g_string_free (g_string_append_c (markup, ')'), FALSE);
}

static gboolean
show_signature (WsAssistant *self, const char *text, gsize caret)
{
  guint argument;
  g_autofree char *name = ws_typing_find_call (text, caret, &argument);
  const WsFunctionInfo *function = name != NULL ? ws_catalog_find (name) : NULL;
  g_autofree char *markup = function != NULL ? mark_up_signature (function, argument) : NULL;

  gtk_label_set_markup (self->signature, markup != NULL ? markup : "");
  describe (self, gtk_label_get_text (self->signature));
  return function != NULL;
}

static gboolean
is_wanted (WsAssistant *self)
{
  return !self->dismissed && gtk_widget_has_focus (GTK_WIDGET (self->entry));
}

static void
update (WsAssistant *self)
{
  const char *text = is_wanted (self) ? gtk_editable_get_text (self->entry) : "";
  WsTextRange selection = ws_editable_get_range (self->entry);
  g_autofree char *prefix = NULL;
  gboolean completes, explains;

  self->name.end = selection.end;
  if (selection.start == selection.end &&
      ws_typing_find_name (text, selection.end, &self->name.start))
    prefix = g_ascii_strup (text + self->name.start, (gssize) (self->name.end - self->name.start));
  offer_functions (self, prefix);
  completes = self->offered->len > 0;
  explains = !completes && show_signature (self, text, selection.end);

  gtk_widget_set_visible (GTK_WIDGET (self->scroller), completes);
  gtk_widget_set_visible (GTK_WIDGET (self->signature), explains);
  gtk_widget_set_visible (GTK_WIDGET (self), completes || explains);
  gtk_widget_set_can_target (GTK_WIDGET (self), completes);
}

static void
on_entry_changed (WsAssistant *self, GParamSpec *pspec, GtkEditable *entry)
{
  if (gtk_widget_has_focus (GTK_WIDGET (entry)))
    g_set_weak_pointer (&self->entry, entry);
  if (entry != self->entry)
    return;
  if (g_str_equal (pspec->name, "text"))
    self->dismissed = FALSE;
  update (self);
}

static void
complete (WsAssistant *self, GtkListBoxRow *row)
{
  const WsFunctionInfo *function = self->offered->pdata[gtk_list_box_row_get_index (row)];
  g_autofree char *call =
      g_strconcat (function->name, function->max_arguments > 0 ? "(" : "()", NULL);

  ws_editable_replace_range (self->entry, self->name, call);
}

static gboolean
press_key_in_list (WsAssistant *self, guint keyval)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);
  WsDirection arrow = ws_key_get_arrow (keyval);
  int n_rows = (int) self->offered->len;

  if (arrow == WS_UP || arrow == WS_DOWN) {
    select_row (self,
                (gtk_list_box_row_get_index (row) + n_rows + (arrow == WS_UP ? -1 : 1)) % n_rows);
  } else if (ws_key_get_advance (keyval, 0) != WS_STAY) {
    complete (self, row);
  } else if (keyval == GDK_KEY_Escape) {
    self->dismissed = TRUE;
    update (self);
  } else {
    return FALSE;
  }
  return TRUE;
}

static void
cycle_anchors (GtkEditable *entry)
{
  WsTextRange selection = ws_editable_get_range (entry), range = selection;
  g_autofree char *cycled = ws_typing_cycle_anchors (gtk_editable_get_text (entry), &range);
  int end;

  if (cycled == NULL)
    return;
  ws_editable_replace_range (entry, range, cycled);
  end = gtk_editable_get_position (entry);
  if (selection.start < selection.end)
    gtk_editable_select_region (entry, end - (int) g_utf8_strlen (cycled, -1), end);
}

static gboolean
on_key_pressed (WsAssistant *self, guint keyval, guint keycode, GdkModifierType state)
{
  if (self->entry == NULL || self->composing ||
      (state & gtk_accelerator_get_default_mod_mask ()) != 0)
    return FALSE;
  if (keyval != GDK_KEY_F4)
    return self->offered->len > 0 && press_key_in_list (self, keyval);
  cycle_anchors (self->entry);
  return TRUE;
}

static void
on_preedit_changed (WsAssistant *self, const char *preedit)
{
  self->composing = preedit[0] != '\0';
}

static void
ws_assistant_finalize (GObject *object)
{
  WsAssistant *self = WS_ASSISTANT (object);

  g_clear_weak_pointer (&self->entry);
  g_ptr_array_unref (self->offered);
  g_free (self->prefix);
  G_OBJECT_CLASS (ws_assistant_parent_class)->finalize (object);
}

static void
ws_assistant_class_init (WsAssistantClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ws_assistant_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, APP_PATH "/edit/assistant.ui");
  gtk_widget_class_bind_template_child (widget_class, WsAssistant, scroller);
  gtk_widget_class_bind_template_child (widget_class, WsAssistant, list);
  gtk_widget_class_bind_template_child (widget_class, WsAssistant, signature);
  gtk_widget_class_bind_template_callback (widget_class, complete);
}

static void
ws_assistant_init (WsAssistant *self)
{
  self->offered = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
follow (WsAssistant *self, gpointer source, const char *signal, GCallback handler)
{
  g_signal_connect_object (source, signal, handler, self, G_CONNECT_SWAPPED);
}

void
ws_assistant_attach (WsAssistant *self, GtkText *entry)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  ws_entry_color_references (entry);
  follow (self, entry, "notify::text", G_CALLBACK (on_entry_changed));
  follow (self, entry, "notify::cursor-position", G_CALLBACK (on_entry_changed));
  follow (self, entry, "notify::has-focus", G_CALLBACK (on_entry_changed));
  follow (self, entry, "preedit-changed", G_CALLBACK (on_preedit_changed));
  follow (self, keys, "key-pressed", G_CALLBACK (on_key_pressed));
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (entry), keys);
}

GtkEditable *
ws_assistant_get_entry (WsAssistant *self)
{
  return self->entry;
}

gboolean
ws_assistant_is_completing (WsAssistant *self)
{
  return self->offered->len > 0;
}

gboolean
ws_assistant_is_composing (WsAssistant *self)
{
  return self->composing;
}
