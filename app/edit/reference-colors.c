/* Picks the colours, and gives them to an entry's text as Pango attributes. */

#include "app/edit/reference-colors.h"

#include <adwaita.h>

#include "warpsheet.h"

/* For a light and for a dark background. Blue comes last, as it is the selection's too. */
static const char *const palette[][2] = {
  { "#b84100", "#ffa348" }, { "#15774a", "#57e389" }, { "#813d9c", "#dc8add" },
  { "#c01c28", "#ff7b6e" }, { "#865e3c", "#f9f06b" }, { "#1a5fb4", "#99c1f1" },
};

GdkRGBA
ws_reference_get_color (guint number)
{
  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  GdkRGBA color;

  gdk_rgba_parse (&color, palette[number % G_N_ELEMENTS (palette)][dark]);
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
    GdkRGBA color = ws_reference_get_color (reference->number);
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
