/* Has a page of values to tick and a page of tests, and turns the one that shows into a
 * condition. */

#include "config.h"

#include "app/arrange/filter-popover.h"

#include <glib/gi18n.h>

#include "app/arrange/value-list.h"
#include "app/widgets/helpers.h"

/* So many rows tell whether a column is one of numbers. */
#define SAMPLE_ROWS 100

static const char *const test_names[] = {
  [WS_CONDITION_EQUAL] = N_ ("Equals"),           [WS_CONDITION_NOT_EQUAL] = N_ ("Does not equal"),
  [WS_CONDITION_GREATER] = N_ ("Greater than"),   [WS_CONDITION_AT_LEAST] = N_ ("At least"),
  [WS_CONDITION_LESS] = N_ ("Less than"),         [WS_CONDITION_AT_MOST] = N_ ("At most"),
  [WS_CONDITION_BETWEEN] = N_ ("Between"),        [WS_CONDITION_CONTAINS] = N_ ("Contains"),
  [WS_CONDITION_LACKS] = N_ ("Does not contain"), [WS_CONDITION_BEGINS] = N_ ("Begins with"),
  [WS_CONDITION_ENDS] = N_ ("Ends with"),         [WS_CONDITION_BLANK] = N_ ("Blank"),
  [WS_CONDITION_NOT_BLANK] = N_ ("Not blank"),    [WS_CONDITION_ERROR] = N_ ("Error"),
  [WS_CONDITION_NOT_ERROR] = N_ ("Not an error"),
};

struct _WsFilterPopover {
  GtkPopover parent_instance;

  int column;
  WsColumnFormat format;
  gboolean has_numbers;

  GtkLabel *heading, *problem;
  GtkStack *pages;
  WsValueList *values;
  GtkGrid *tests;
  GtkCheckButton *test_buttons[G_N_ELEMENTS (test_names)];
  GtkEditable *first_input, *second_input;
  GtkWidget *clear_button, *apply_button;
};

G_DEFINE_FINAL_TYPE (WsFilterPopover, ws_filter_popover, GTK_TYPE_POPOVER)

static gboolean
shows_values (WsFilterPopover *self)
{
  return gtk_stack_get_visible_child (self->pages) == GTK_WIDGET (self->values);
}

static WsConditionTest
get_test (WsFilterPopover *self)
{
  WsConditionTest test = G_N_ELEMENTS (test_names) - 1;

  while (test > 0 && !gtk_check_button_get_active (self->test_buttons[test]))
    test--;
  return test;
}

static GtkEditable *
get_input (WsFilterPopover *self, guint index)
{
  return index == 0 ? self->first_input : self->second_input;
}

static void
update (WsFilterPopover *self)
{
  guint n_inputs = ws_condition_count_inputs (get_test (self));

  for (guint i = 0; i < 2; i++) {
    gtk_widget_set_visible (GTK_WIDGET (get_input (self, i)), i < n_inputs);
    gtk_widget_remove_css_class (GTK_WIDGET (get_input (self, i)), "error");
  }
  gtk_widget_set_visible (GTK_WIDGET (self->problem), FALSE);
  gtk_widget_set_sensitive (self->apply_button,
                            !shows_values (self) || ws_value_list_keeps_any (self->values));
}

static void
show_problem (WsFilterPopover *self, GtkEditable *input, const GError *error)
{
  ws_label_show (self->problem, error->message);
  gtk_widget_add_css_class (GTK_WIDGET (input), "error");
  gtk_widget_grab_focus (GTK_WIDGET (input));
}

/* Floating; or NULL, with the problem shown. */
static GVariant *
read_condition (WsFilterPopover *self)
{
  WsConditionTest test = get_test (self);
  g_autoptr (GPtrArray) operands =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_variant_unref);

  for (guint i = 0; i < ws_condition_count_inputs (test); i++) {
    g_autoptr (GError) error = NULL;
    GVariant *operand = ws_condition_read_input (test, gtk_editable_get_text (get_input (self, i)),
                                                 &self->format, self->has_numbers, &error);

    if (operand == NULL) {
      show_problem (self, get_input (self, i), error);
      return NULL;
    }
    g_ptr_array_add (operands, g_variant_ref_sink (operand));
  }
  return ws_condition_new (test, operands, NULL);
}

static void
choose (WsFilterPopover *self, GVariant *condition)
{
  g_autoptr (GVariant) held = condition != NULL ? g_variant_ref_sink (condition) : NULL;

  gtk_popover_popdown (GTK_POPOVER (self));
  g_signal_emit_by_name (self, "chosen", self->column, held);
}

static void
apply (WsFilterPopover *self)
{
  GVariant *condition;

  if (!gtk_widget_get_sensitive (self->apply_button))
    return;
  condition =
      shows_values (self) ? ws_value_list_get_condition (self->values) : read_condition (self);
  if (condition != NULL || shows_values (self))
    choose (self, condition);
}

static void
clear (WsFilterPopover *self)
{
  choose (self, NULL);
}

static void
focus_page (WsFilterPopover *self)
{
  if (shows_values (self))
    gtk_widget_grab_focus (GTK_WIDGET (self->values));
  else if (gtk_widget_get_visible (GTK_WIDGET (self->first_input)))
    gtk_widget_grab_focus (GTK_WIDGET (self->first_input));
  else
    gtk_widget_grab_focus (GTK_WIDGET (self->test_buttons[get_test (self)]));
}

static void
on_page_changed (WsFilterPopover *self)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  update (self);
  focus_page (self);
}

static gboolean
leave_parent (gpointer self)
{
  gtk_widget_unparent (self);
  return G_SOURCE_REMOVE;
}

/* Later, as the button that closed it may still have an action to find. */
static void
ws_filter_popover_closed (GtkPopover *self)
{
  g_idle_add_full (G_PRIORITY_DEFAULT_IDLE, leave_parent, g_object_ref (self), g_object_unref);
}

static void
ws_filter_popover_show (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (ws_filter_popover_parent_class)->show (widget);
  focus_page (WS_FILTER_POPOVER (widget));
}

static void
ws_filter_popover_class_init (WsFilterPopoverClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->show = ws_filter_popover_show;
  GTK_POPOVER_CLASS (klass)->closed = ws_filter_popover_closed;
  g_signal_new ("chosen", WS_TYPE_FILTER_POPOVER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 2, G_TYPE_INT, G_TYPE_VARIANT);

  g_type_ensure (WS_TYPE_VALUE_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, APP_PATH "/arrange/filter-popover.ui");
  gtk_widget_class_bind_template_child (widget_class, WsFilterPopover, heading);
  gtk_widget_class_bind_template_child (widget_class, WsFilterPopover, problem);
  gtk_widget_class_bind_template_child (widget_class, WsFilterPopover, pages);
  gtk_widget_class_bind_template_child (widget_class, WsFilterPopover, values);
  gtk_widget_class_bind_template_child (widget_class, WsFilterPopover, tests);
  gtk_widget_class_bind_template_child (widget_class, WsFilterPopover, first_input);
  gtk_widget_class_bind_template_child (widget_class, WsFilterPopover, second_input);
  gtk_widget_class_bind_template_child (widget_class, WsFilterPopover, clear_button);
  gtk_widget_class_bind_template_child (widget_class, WsFilterPopover, apply_button);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, apply);
  gtk_widget_class_bind_template_callback (widget_class, clear);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
}

/* They are no drop-down, as a popover loses its hold on the pointer to another inside it. */
static void
add_test_buttons (WsFilterPopover *self)
{
  for (int test = 0; test < (int) G_N_ELEMENTS (test_names); test++) {
    GtkWidget *button = gtk_check_button_new_with_label (_ (test_names[test]));
    int column = test >= WS_CONDITION_CONTAINS;

    self->test_buttons[test] = GTK_CHECK_BUTTON (button);
    if (test > 0)
      gtk_check_button_set_group (self->test_buttons[test], self->test_buttons[test - 1]);
    g_signal_connect_swapped (button, "toggled", G_CALLBACK (update), self);
    gtk_grid_attach (self->tests, button, column, test - column * WS_CONDITION_CONTAINS, 1, 1);
  }
}

static void
ws_filter_popover_init (WsFilterPopover *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  add_test_buttons (self);
  g_signal_connect_object (self->pages, "notify::visible-child", G_CALLBACK (on_page_changed), self,
                           G_CONNECT_SWAPPED);
  update (self);
}

static gboolean
starts_with_numbers (WsModel *model, int column, WsRow first)
{
  int lead = 0;

  for (WsRow row = first; row < first + SAMPLE_ROWS; row++) {
    WsValue value = ws_model_get_cell (model, column, row).value;

    lead += ws_is_number (value) - ws_is_text (value);
  }
  return lead > 0;
}

static void
show_condition (WsFilterPopover *self, GVariant *condition)
{
  g_autoptr (GPtrArray) operands = NULL;
  g_autoptr (GPtrArray) excepted = NULL;
  WsConditionTest test;

  if (!ws_condition_unpack (condition, &test, &operands, &excepted, NULL) ||
      ws_value_list_set_condition (self->values, test, operands, excepted))
    return;
  gtk_check_button_set_active (self->test_buttons[test], TRUE);
  for (guint i = 0; i < operands->len; i++) {
    g_autofree char *input = ws_condition_write_input (test, operands->pdata[i], &self->format);

    gtk_editable_set_text (get_input (self, i), input);
  }
  gtk_stack_set_visible_child_name (self->pages, "condition");
}

GtkPopover *
ws_filter_popover_new (GtkWidget *parent, WsDocument *document, int column)
{
  WsFilterPopover *self = g_object_new (WS_TYPE_FILTER_POPOVER, NULL);
  WsModel *model = ws_document_get_model (document);
  const WsFilter *filter = ws_sheet_find_filter (ws_model_get_sheet (model), column);
  WsRow first = ws_sheet_get_header_row (ws_model_get_sheet (model)) + 1;
  g_autofree char *name = ws_sheet_name_column (ws_model_get_sheet (model), column);

  self->column = column;
  self->format = ws_model_get_format (model, column, first);
  self->has_numbers = starts_with_numbers (model, column, first);
  gtk_label_set_text (self->heading, name);
  gtk_widget_set_sensitive (self->clear_button, filter != NULL);
  gtk_check_button_set_active (
      self->test_buttons[self->has_numbers ? WS_CONDITION_GREATER : WS_CONDITION_CONTAINS], TRUE);
  ws_value_list_set_column (self->values, document, column);
  if (filter != NULL)
    show_condition (self, filter->condition);
  gtk_widget_set_parent (GTK_WIDGET (self), parent);
  g_signal_connect_object (parent, "destroy", G_CALLBACK (gtk_widget_unparent), self,
                           G_CONNECT_SWAPPED);
  return GTK_POPOVER (self);
}
