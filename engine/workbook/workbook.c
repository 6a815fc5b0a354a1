/* A workbook is a short list of references, so each edit copies it whole. */

#include "workbook/workbook-private.h"

#include "workbook/format-spans.h"
#include "workbook/sheet-column.h"

typedef struct {
  WsSheetId id;
  WsSheet *sheet;
  WsSheetView view;
} Entry;

struct WsWorkbook {
  guint n_sheets;
  Entry entries[];
};

WsWorkbook *
ws_workbook_new (WsSheet *sheet)
{
  WsWorkbook *self = g_atomic_rc_box_alloc (sizeof *self + sizeof (Entry));

  self->n_sheets = 1;
  self->entries[0] = (Entry){ WS_MAIN_SHEET, ws_sheet_ref (sheet), ws_sheet_view_new () };
  return self;
}

WsWorkbook *
ws_workbook_replace (const WsWorkbook *self, WsSheetId id, WsSheet *sheet, const WsSheetView *view)
{
  WsWorkbook *copy = g_atomic_rc_box_alloc (sizeof *self + self->n_sheets * sizeof (Entry));

  copy->n_sheets = self->n_sheets;
  for (guint i = 0; i < self->n_sheets; i++) {
    const Entry *old = &self->entries[i];

    copy->entries[i] = (Entry){ old->id, ws_sheet_ref (old->id == id ? sheet : old->sheet),
                                ws_sheet_view_copy (old->id == id ? view : &old->view) };
  }
  return copy;
}

WsWorkbook *
ws_workbook_ref (WsWorkbook *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
workbook_clear (gpointer data)
{
  WsWorkbook *self = data;

  for (guint i = 0; i < self->n_sheets; i++) {
    ws_sheet_unref (self->entries[i].sheet);
    ws_sheet_view_clear (&self->entries[i].view);
  }
}

void
ws_workbook_unref (WsWorkbook *self)
{
  g_atomic_rc_box_release_full (self, workbook_clear);
}

WsStrings *
ws_workbook_get_strings (const WsWorkbook *self)
{
  return ws_sheet_get_strings (ws_workbook_get_sheet (self, WS_MAIN_SHEET));
}

static const Entry *
find_entry (const WsWorkbook *self, WsSheetId id)
{
  for (guint i = 0; i < self->n_sheets; i++) {
    if (self->entries[i].id == id)
      return &self->entries[i];
  }
  g_return_val_if_reached (NULL);
}

WsSheet *
ws_workbook_get_sheet (const WsWorkbook *self, WsSheetId id)
{
  return find_entry (self, id)->sheet;
}

const WsSheetView *
ws_workbook_get_view (const WsWorkbook *self, WsSheetId id)
{
  return &find_entry (self, id)->view;
}

static gboolean
sheets_match (const WsWorkbook *a, const WsWorkbook *b, GEqualFunc equal)
{
  gboolean same = b != NULL && a->n_sheets == b->n_sheets;

  for (guint i = 0; same && i < a->n_sheets; i++)
    same = equal (a->entries[i].sheet, b->entries[i].sheet);
  return same;
}

gboolean
ws_workbook_has_same_sheets (const WsWorkbook *a, const WsWorkbook *b)
{
  return sheets_match (a, b, g_direct_equal);
}

static gboolean
contents_equal (gconstpointer a, gconstpointer b)
{
  int n_columns = MAX (ws_sheet_count_formatted_columns (a), ws_sheet_count_formatted_columns (b));

  for (int column = 0; column < n_columns; column++) {
    if (ws_sheet_get_format_spans (a, column) != ws_sheet_get_format_spans (b, column))
      return FALSE;
  }
  return ws_sheet_has_same_cells (a, b);
}

gboolean
ws_workbook_has_same_contents (const WsWorkbook *a, const WsWorkbook *b)
{
  return sheets_match (a, b, contents_equal);
}
