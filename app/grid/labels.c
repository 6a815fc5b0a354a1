/* Lays out, shortens and measures text with Pango, and caches the layouts. */

#include "app/grid/labels.h"

/* More than the widest column shows. A field may have megabytes. */
#define MAX_CHARACTERS 400
#define N_ASCII 128
#define N_STYLES ((WS_LABEL_NUMBER | WS_LABEL_BOLD | WS_LABEL_STALE) + 1)

/* It stands for all wide characters, which are thousands. */
#define IDEOGRAPH 0x4E00

struct WsLabels {
  PangoContext *contexts[2]; /* left to right, and right to left */
  PangoAttrList *attributes[N_STYLES];
  GHashTable *drawn, *drawing;
  int advances[2][N_ASCII];   /* plain and bold, in Pango units; 0 until measured */
  GHashTable *other_advances; /* by character, negative for bold */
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

static PangoContext *
create_context (GtkWidget *widget, double zoom, PangoDirection direction)
{
  PangoContext *context = gtk_widget_create_pango_context (widget);
  g_autoptr (PangoFontDescription) font =
      pango_font_description_copy (pango_context_get_font_description (context));
  double size = pango_font_description_get_size (font) * zoom;

  if (pango_font_description_get_size_is_absolute (font))
    pango_font_description_set_absolute_size (font, size);
  else
    pango_font_description_set_size (font, (int) size);
  pango_context_set_font_description (context, font);
  pango_context_set_base_dir (context, direction);
  return context;
}

static PangoAttrList *
create_attributes (WsLabelFlags flags)
{
  PangoAttrList *attributes = pango_attr_list_new ();

  if (flags & WS_LABEL_NUMBER)
    pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
  if (flags & WS_LABEL_BOLD)
    pango_attr_list_insert (attributes, pango_attr_weight_new (PANGO_WEIGHT_BOLD));
  if (flags & WS_LABEL_STALE)
    pango_attr_list_insert (attributes, pango_attr_style_new (PANGO_STYLE_ITALIC));
  return attributes;
}

/* Each line break becomes one sign that every font has. */
static char *
join_lines (const char *text)
{
  GString *line = g_string_new (text);

  g_string_replace (line, "\r\n", "\n", 0);
  g_strdelimit (line->str, "\r", '\n');
  g_string_replace (line, "\n", " ¶ ", 0);
  g_strdelimit (line->str, "\t", ' ');
  return g_string_free (line, FALSE);
}

static PangoLayout *
create_layout (WsLabels *labels, const char *text, WsLabelFlags flags)
{
  PangoLayout *layout = pango_layout_new (labels->contexts[(flags & WS_LABEL_RIGHT_TO_LEFT) != 0]);
  g_autofree char *line = join_lines (text);

  pango_layout_set_text (layout, line, -1);
  pango_layout_set_attributes (layout, labels->attributes[flags % N_STYLES]);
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
ws_labels_new (GtkWidget *widget, double zoom)
{
  WsLabels *labels = g_new0 (WsLabels, 1);
  g_autoptr (PangoLayout) layout = NULL;

  labels->contexts[0] = create_context (widget, zoom, PANGO_DIRECTION_LTR);
  labels->contexts[1] = create_context (widget, zoom, PANGO_DIRECTION_RTL);
  for (int style = 0; style < N_STYLES; style++)
    labels->attributes[style] = create_attributes (style);
  layout = create_layout (labels, "0", WS_LABEL_PLAIN);
  labels->other_advances = g_hash_table_new (NULL, NULL);
  labels->drawn = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, label_free);
  labels->drawing = g_hash_table_new_similar (labels->drawn);
  labels->baseline = PANGO_PIXELS (pango_layout_get_baseline (layout));
  pango_layout_get_pixel_size (layout, NULL, &labels->line_height);
  return labels;
}

void
ws_labels_free (WsLabels *labels)
{
  g_object_unref (labels->contexts[0]);
  g_object_unref (labels->contexts[1]);
  for (int style = 0; style < N_STYLES; style++)
    pango_attr_list_unref (labels->attributes[style]);
  g_hash_table_unref (labels->other_advances);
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
    if (measure (layout) > room)
      pango_layout_set_text (layout, "", -1);
    return;
  }
  for (int n_hashes = 3; n_hashes > 0; n_hashes--) {
    pango_layout_set_text (layout, "###", n_hashes);
    if (measure (layout) <= room)
      return;
  }
}

char *
ws_text_abridge (const char *text, int max_characters, int max_lines)
{
  const char *end = text;

  for (int i = 0; i < max_characters && *end != '\0'; i++) {
    if (*end == '\n' && --max_lines == 0)
      break;
    end = g_utf8_next_char (end);
  }
  return *end == '\0' ? g_strdup (text) : g_strdup_printf ("%.*s…", (int) (end - text), text);
}

gboolean
ws_text_is_right_to_left (const char *text)
{
  for (int i = 0; i < MAX_CHARACTERS && *text != '\0'; i++, text = g_utf8_next_char (text)) {
    gunichar character = g_utf8_get_char (text);

    if (g_unichar_isalpha (character))
      return hb_script_get_horizontal_direction (g_unicode_script_to_iso15924 (
                 g_unichar_get_script (character))) == HB_DIRECTION_RTL;
  }
  return FALSE;
}

PangoLayout *
ws_labels_wrap (WsLabels *labels, const char *text, int width, int height)
{
  PangoLayout *layout = pango_layout_new (labels->contexts[0]);

  pango_layout_set_text (layout, text, -1);
  pango_layout_set_width (layout, width * PANGO_SCALE);
  pango_layout_set_height (layout, height * PANGO_SCALE);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  return layout;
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
  g_autofree char *start = ws_text_abridge (text, MAX_CHARACTERS, G_MAXINT);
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
measure_character (WsLabels *labels, gunichar character, gboolean bold)
{
  char text[8] = { 0 };
  g_autoptr (PangoLayout) layout = NULL;
  int advance;

  g_unichar_to_utf8 (character, text);
  layout = create_layout (labels, text, bold ? WS_LABEL_NUMBER | WS_LABEL_BOLD : WS_LABEL_NUMBER);
  pango_layout_get_size (layout, &advance, NULL);
  return advance;
}

static int
get_advance (WsLabels *labels, gunichar character, gboolean bold)
{
  gpointer key, advance;

  if (character < N_ASCII) {
    if (labels->advances[bold][character] == 0)
      labels->advances[bold][character] = measure_character (labels, character, bold);
    return labels->advances[bold][character];
  }
  if (g_unichar_iszerowidth (character))
    return 0;
  character = g_unichar_iswide (character) ? IDEOGRAPH : character;
  key = GINT_TO_POINTER (bold ? -(int) character : (int) character);
  if (!g_hash_table_lookup_extended (labels->other_advances, key, NULL, &advance)) {
    advance = GINT_TO_POINTER (measure_character (labels, character, bold));
    g_hash_table_insert (labels->other_advances, key, advance);
  }
  return GPOINTER_TO_INT (advance);
}

int
ws_labels_estimate_width (WsLabels *labels, const char *text, WsLabelFlags flags)
{
  gboolean bold = (flags & WS_LABEL_BOLD) != 0;
  int width = 0;

  for (int i = 0; i < MAX_CHARACTERS && *text != '\0'; i++, text = g_utf8_next_char (text))
    width += get_advance (labels, g_utf8_get_char (text), bold);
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
