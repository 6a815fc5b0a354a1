/* Converts between an entry's character positions and ranges of bytes. */

#include "app/edit/text-range.h"

WsTextRange
ws_editable_get_range (GtkEditable *editable)
{
  const char *text = gtk_editable_get_text (editable);
  int length = (int) g_utf8_strlen (text, -1);
  int start, end;

  /* While the text changes, the caret may be past its end. */
  gtk_editable_get_selection_bounds (editable, &start, &end);
  return (WsTextRange){ g_utf8_offset_to_pointer (text, MIN (start, length)) - text,
                        g_utf8_offset_to_pointer (text, MIN (end, length)) - text };
}

void
ws_editable_replace_range (GtkEditable *editable, WsTextRange range, const char *text)
{
  const char *old = gtk_editable_get_text (editable);
  int position = (int) g_utf8_strlen (old, (gssize) range.start);
  int end = (int) g_utf8_strlen (old, (gssize) range.end);

  g_object_freeze_notify (G_OBJECT (editable));
  gtk_editable_delete_text (editable, position, end);
  gtk_editable_insert_text (editable, text, -1, &position);
  gtk_editable_set_position (editable, position);
  g_object_thaw_notify (G_OBJECT (editable));
}
