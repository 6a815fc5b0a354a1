#include "app/edit/reference-colors.h"

#include <adwaita.h>

#include "warpsheet.h"

/* Of GNOME's palette, on a light and on a dark background. Blue is the selection's. */
static const char *const palette[][2] = {
  { "orange_5", "orange_2" }, { "green_5", "green_2" },  { "purple_3", "purple_1" },
  { "red_4", "red_1" },       { "brown_3", "yellow_1" }, { "blue_5", "blue_1" },
};

GdkRGBA
ws_reference_get_color (GtkWidget *widget, guint number)
{
  GtkStyleContext *style = gtk_widget_get_style_context (widget);
  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  GdkRGBA color;

  if (!gtk_style_context_lookup_color (style, palette[number % G_N_ELEMENTS (palette)][dark],
                                       &color))
    gtk_style_context_get_color (style, &color);
  return color;
}

static void
color_references (GtkText *entry)
{
  g_autoptr (GArray) references =
      ws_typing_list_references (gtk_editable_get_text (GTK_EDITABLE (entry)));
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  for (guint i = 0; i < references->len; i++) {
    const WsTypedReference *reference = &g_array_index (references, WsTypedReference, i);
    GdkRGBA color = ws_reference_get_color (GTK_WIDGET (entry), reference->number);
    PangoAttribute *attribute = pango_attr_foreground_new ((guint16) (color.red * G_MAXUINT16),
                                                           (guint16) (color.green * G_MAXUINT16),
                                                           (guint16) (color.blue * G_MAXUINT16));

    attribute->start_index = reference->text.start;
    attribute->end_index = reference->text.end;
    pango_attr_list_insert (attributes, attribute);
  }
  gtk_text_set_attributes (entry, attributes);
}

void
ws_entry_color_references (GtkText *entry)
{
  g_signal_connect (entry, "notify::text", G_CALLBACK (color_references), NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (color_references), entry, G_CONNECT_SWAPPED);
}
