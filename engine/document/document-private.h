#pragma once

#include "document/document.h"
#include "document/journal.h"
#include "tools/speller.h"

struct _WsDocument {
  GObject parent_instance;

  WsSource *source;
  WsSpeller speller;
  WsModel *model;
  WsDraft draft;
  WsJournal *journal; /* NULL once discarded */

  /* For each sheet that the model has had, by its address, how many commands led to it. An address
   * that is used again is entered again, so the entry of a living sheet is right. */
  GHashTable *n_commands;
  gboolean is_amending;
  WsSheet *saved_sheet; /* the one that the file holds; or NULL */

  WsSidecar *pending;
  char *sidecar_message;
  GHashTable *widths;
  GListStore *sliders;

  GQueue saves; /* of GTask; the first is running */
};

/* `sheet` is the loaded one after the draft's edits. Its journal is for the caller to add. */
WsDocument *ws_document_new_from (WsLoaded *loaded, const WsDraft *draft, WsSheet *sheet);

/* Takes `journal`. */
void ws_document_take_journal (WsDocument *self, WsJournal *journal);

/* The file holds `sheet` now. */
void ws_document_mark_saved (WsDocument *self, WsSheet *sheet, GFile *file, const char *stamp,
                             gboolean formulas_in_fields);

/* document-sliders.c. The first follows each change of the draft's applied commands. */
void ws_document_move_sliders (WsDocument *self, guint step_before, gboolean is_new);
void ws_document_copy_sliders (WsDocument *self, WsDocument *from);

/* Gives it the example's sliders and widths. */
void ws_document_arrange_example (WsDocument *self, const WsExample *example);
