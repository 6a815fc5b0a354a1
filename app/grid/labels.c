#include "app/grid/labels.h"

/* More than the widest column shows. A field may have megabytes. */
#define MAX_CHARACTERS 400
#define N_ASCII 128

struct WsLabels {
  GtkWidget *widget;
  GHashTable *drawn, *drawing;
  int advances[2][N_ASCII]; /* plain and bold, in Pango units; 0 until measured */
  int line_height, baseline;
};

static void
label_free (gpointer data)
{
  WsLabel *label = data;

  g_free (label->text);
  g_object_unref (label->layout);
  g_free (label);
}

static PangoLayout *
create_layout (WsLabels *labels, const char *text, WsLabelFlags flags)
{
  PangoLayout *layout = gtk_widget_create_pango_layout (labels->widget, text);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  if (flags & WS_LABEL_NUMBER)
    pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
  if (flags & WS_LABEL_BOLD)
    pango_attr_list_insert (attributes, pango_attr_weight_new (PANGO_WEIGHT_BOLD));
  if (flags & WS_LABEL_STALE)
    pango_attr_list_insert (attributes, pango_attr_style_new (PANGO_STYLE_ITALIC));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_auto_dir (layout, FALSE);
  return layout;
}

static int
measure (PangoLayout *layout)
{
  int width;

  pango_layout_get_pixel_size (layout, &width, NULL);
  return width;
}

WsLabels *
ws_labels_new (GtkWidget *widget)
{
  WsLabels *labels = g_new0 (WsLabels, 1);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, "0");

  labels->widget = widget;
  labels->drawn = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, label_free);
  labels->drawing = g_hash_table_new_similar (labels->drawn);
  labels->baseline = PANGO_PIXELS (pango_layout_get_baseline (layout));
  pango_layout_get_pixel_size (layout, NULL, &labels->line_height);
  return labels;
}

void
ws_labels_free (WsLabels *labels)
{
  g_hash_table_unref (labels->drawn);
  g_hash_table_unref (labels->drawing);
  g_free (labels);
}

/* Where the digits that may be left out start and end: those after a lone decimal mark, where
 * nothing but an exponent follows. Three of them could be thousands, so they are kept. */
static gboolean
find_decimals (const char *text, gsize *first, gsize *end)
{
  gsize mark = strspn (text, "+-0123456789");

  if (text[mark] != '.' && text[mark] != ',')
    return FALSE;
  *first = mark + 1;
  *end = *first + strspn (text + *first, "0123456789");
  return *end - *first > 3 && (text[*end] == '\0' || g_ascii_toupper (text[*end]) == 'E');
}

/* A number may lose decimals, behind an ellipsis. If it would lose its magnitude, none shows. */
static void
shorten_number (PangoLayout *layout, const char *text, int room, WsLabelFlags flags)
{
  gsize first;
  gsize end;

  if (find_decimals (text, &first, &end)) {
    for (gsize kept = MIN (end, first + DBL_DECIMAL_DIG) - 1; kept > first; kept--) {
      g_autofree char *shorter = g_strdup_printf ("%.*s…%s", (int) kept, text, text + end);

      pango_layout_set_text (layout, shorter, -1);
      if (measure (layout) <= room)
        return;
    }
  }
  if (flags & WS_LABEL_AT_EDGE) {
    pango_layout_set_text (layout, "…", -1);
    return;
  }
  for (int n_hashes = 3; n_hashes > 0; n_hashes--) {
    pango_layout_set_text (layout, "###", n_hashes);
    if (measure (layout) <= room)
      return;
  }
}

char *
ws_text_abridge (const char *text, int max_characters)
{
  const char *end = text;

  for (int i = 0; i < max_characters && *end != '\0'; i++)
    end = g_utf8_next_char (end);
  return *end == '\0' ? g_strdup (text) : g_strdup_printf ("%.*s…", (int) (end - text), text);
}

static WsLabel *
label_new (WsLabels *labels, const char *text, int room, WsLabelFlags flags)
{
  WsLabel *label = g_new0 (WsLabel, 1);

  label->text = g_strdup (text);
  label->room = room;
  label->flags = flags;
  label->layout = create_layout (labels, text, flags);
  label->is_cut = measure (label->layout) > room;

  if (label->is_cut && (flags & WS_LABEL_NUMBER)) {
    shorten_number (label->layout, text, room, flags);
  } else if (label->is_cut) {
    pango_layout_set_width (label->layout, MAX (room, 0) * PANGO_SCALE);
    pango_layout_set_ellipsize (label->layout, PANGO_ELLIPSIZE_END);
  }
  label->width = measure (label->layout);
  label->baseline = PANGO_PIXELS (pango_layout_get_baseline (label->layout));
  return label;
}

static gint64
make_key (WsPlace place)
{
  return ((gint64) place.row + 1) * (WS_MAX_COLUMNS + 1) + place.column + 1;
}

const WsLabel *
ws_labels_fit (WsLabels *labels, WsPlace place, const char *text, int room, WsLabelFlags flags)
{
  g_autofree char *start = ws_text_abridge (text, MAX_CHARACTERS);
  gint64 key = make_key (place);
  WsLabel *label = g_hash_table_lookup (labels->drawn, &key);

  if (label != NULL && label->room == room && label->flags == flags &&
      g_str_equal (label->text, start))
    g_hash_table_steal (labels->drawn, &key);
  else
    label = label_new (labels, start, room, flags);

  label->key = key;
  g_hash_table_replace (labels->drawing, &label->key, label);
  return label;
}

void
ws_labels_end_frame (WsLabels *labels)
{
  GHashTable *unused = labels->drawn;

  g_hash_table_remove_all (unused);
  labels->drawn = labels->drawing;
  labels->drawing = unused;
}

const WsLabel *
ws_labels_find (WsLabels *labels, WsPlace place)
{
  gint64 key = make_key (place);

  return g_hash_table_lookup (labels->drawn, &key);
}

static int
get_advance (WsLabels *labels, char character, gboolean bold)
{
  int *advance = &labels->advances[bold][(guchar) character];

  if (*advance == 0) {
    char text[] = { character, '\0' };
    g_autoptr (PangoLayout) layout =
        create_layout (labels, text, bold ? WS_LABEL_NUMBER | WS_LABEL_BOLD : WS_LABEL_NUMBER);

    pango_layout_get_size (layout, advance, NULL);
  }
  return *advance;
}

int
ws_labels_estimate_width (WsLabels *labels, const char *text, WsLabelFlags flags)
{
  gboolean bold = (flags & WS_LABEL_BOLD) != 0;
  int width = 0;

  for (int i = 0; i < MAX_CHARACTERS && *text != '\0'; i++, text = g_utf8_next_char (text)) {
    if (g_ascii_isprint (*text))
      width += get_advance (labels, *text, bold);
    else
      width += get_advance (labels, g_unichar_iswide (g_utf8_get_char (text)) ? 'W' : 'N', bold);
  }
  return PANGO_PIXELS_CEIL (width);
}

int
ws_labels_get_line_height (WsLabels *labels)
{
  return labels->line_height;
}

int
ws_labels_get_baseline (WsLabels *labels)
{
  return labels->baseline;
}
