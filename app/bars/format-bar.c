#include "config.h"

#include "app/bars/format-bar.h"

#include <glib/gi18n.h>

#include "app/encodings.h"

struct _WsFormatBar {
  GtkBox parent_instance;

  GtkMenuButton *column_button;
  GtkMenuButton *delimiter_button;
  GtkMenuButton *decimal_button;
  GtkMenuButton *dates_button;
  GtkMenuButton *encoding_button;
  GtkMenuButton *folded_button;
  GMenu *encoding_menu;
};

G_DEFINE_FINAL_TYPE (WsFormatBar, ws_format_bar, GTK_TYPE_BOX)

static void
ws_format_bar_class_init (WsFormatBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, APP_PATH "/bars/format-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, WsFormatBar, folded_button);
  gtk_widget_class_bind_template_child (widget_class, WsFormatBar, column_button);
  gtk_widget_class_bind_template_child (widget_class, WsFormatBar, delimiter_button);
  gtk_widget_class_bind_template_child (widget_class, WsFormatBar, decimal_button);
  gtk_widget_class_bind_template_child (widget_class, WsFormatBar, dates_button);
  gtk_widget_class_bind_template_child (widget_class, WsFormatBar, encoding_button);
  gtk_widget_class_bind_template_child (widget_class, WsFormatBar, encoding_menu);
}

/* Where there is no room for the buttons, one holds all their menus. */
static void
fill_folded_menu (WsFormatBar *self)
{
  GtkMenuButton *buttons[] = { self->column_button, self->delimiter_button, self->decimal_button,
                               self->dates_button, self->encoding_button };
  g_autoptr (GMenu) menu = g_menu_new ();

  for (guint i = 0; i < G_N_ELEMENTS (buttons); i++)
    g_menu_append_submenu (menu, gtk_widget_get_tooltip_text (GTK_WIDGET (buttons[i])),
                           gtk_menu_button_get_menu_model (buttons[i]));
  gtk_menu_button_set_menu_model (self->folded_button, G_MENU_MODEL (menu));
}

static void
ws_format_bar_init (WsFormatBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  for (guint i = 0; i < ws_encodings_get_count (); i++) {
    g_autofree char *label = ws_encodings_describe (i);
    g_autofree char *action = g_strconcat ("format.encoding::", ws_encodings_get_name (i), NULL);

    g_menu_append (self->encoding_menu, label, action);
  }
  fill_folded_menu (self);
}

static const char *
describe_delimiter (char delimiter)
{
  switch (delimiter) {
  case ',':
    return _ ("Commas");
  case ';':
    return _ ("Semicolons");
  case '\t':
    return _ ("Tabs");
  case '|':
    /* Translators: the character |, as a delimiter. */
    return _ ("Bars");
  default:
    return _ ("Other Delimiter");
  }
}

static const char *
describe_date_order (WsDateOrder order)
{
  if (order == WS_DATES_YMD)
    return _ ("Year First");
  return order == WS_DATES_DMY ? _ ("Day First") : _ ("Month First");
}

static const char *
describe_type (const WsColumnFormat *format)
{
  if (format->type == WS_COLUMN_TEXT)
    return _ ("Text");
  if (format->style == WS_STYLE_GENERAL)
    /* Translators: the number format without a fixed look. */
    return _ ("General");
  /* Translators: times of day, as the type of a column. */
  return format->style == WS_STYLE_TIME ? _ ("Times") : _ ("Dates");
}

static void
show_column (WsFormatBar *self, WsSheet *sheet, int column)
{
  const WsSheetColumn *data = ws_sheet_get_column (sheet, column);
  g_autofree char *name = ws_column_name (column);
  g_autofree char *label =
      /* Translators: a column's letter, and its type. */
      g_strdup_printf (_ ("Column %s: %s"), name, describe_type (&data->format));

  gtk_menu_button_set_label (self->column_button, label);
}

void
ws_format_bar_show (WsFormatBar *self, WsDocument *document, int column)
{
  WsSheet *sheet = ws_model_get_sheet (ws_document_get_model (document));
  WsSource *source = ws_document_get_source (document);
  const WsReadOptions *dialect = source != NULL ? ws_source_get_options (source) : NULL;
  const char *encoding = dialect != NULL ? dialect->encoding : NULL;
  /* Columns that have no numbers or dates of their own follow the file. */
  const WsColumnFormat *format = &ws_sheet_get_column (sheet, column)->format;

  show_column (self, sheet, column);
  gtk_menu_button_set_label (self->delimiter_button,
                             describe_delimiter (dialect != NULL ? dialect->delimiter : ','));
  gtk_menu_button_set_label (self->decimal_button,
                             format->decimal_comma ? _ ("Decimal Comma") : _ ("Decimal Point"));
  gtk_menu_button_set_label (self->dates_button, describe_date_order (format->date_order));
  gtk_menu_button_set_label (self->encoding_button,
                             encoding != NULL ? encoding : ws_encodings_get_name (0));
}

GMenuModel *
ws_format_bar_get_decimal_menu (WsFormatBar *self)
{
  return gtk_menu_button_get_menu_model (self->decimal_button);
}

GMenuModel *
ws_format_bar_get_dates_menu (WsFormatBar *self)
{
  return gtk_menu_button_get_menu_model (self->dates_button);
}
