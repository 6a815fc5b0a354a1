/* Builds the runs and the edited rows of a column whose cells, or the cells that they refer to,
 * have moved. Private to edit/. */

#pragma once

#include "workbook/sheet-private.h"

typedef struct {
  int old_column, column;
  GArray *runs;
  WsRowSet edited;
  GArray *references;
  GHashTable *latest; /* what each formula last became, for the parts of a broken run to share */
} WsRewriter;

void ws_rewriter_init (WsRewriter *rewriter, int old_column, int column);
void ws_rewriter_clear (WsRewriter *rewriter);

/* A copy of the formula's references, to change before ws_rewriter_add(). One that is put off the
 * sheet becomes #REF!. */
WsReference *ws_rewriter_begin (WsRewriter *rewriter, const WsFormula *formula,
                                guint *n_references);

/* Gives `rows`, below all earlier ones, the formula with those references. The first came from
 * `old_row`; they are edited if it now reads differently. */
gboolean ws_rewriter_add (WsRewriter *rewriter, WsFormula *formula, WsRow old_row, WsRows rows,
                          GError **error);

/* Replaces the column's runs. `edited` has its other edited rows, and may be the column's own. */
void ws_rewriter_finish (WsRewriter *rewriter, WsSheetColumn *target, const WsRowSet *edited);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WsRewriter, ws_rewriter_clear)
