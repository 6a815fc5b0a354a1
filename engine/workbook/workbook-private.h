/* How the engine makes and compares workbooks and their views. */

#pragma once

#include "store/strings.h"
#include "workbook/workbook.h"

/* With `sheet` as its main one, whose string pool becomes the workbook's. */
WsWorkbook *ws_workbook_new (WsSheet *sheet);

/* A workbook that differs only in that sheet and its view. */
WsWorkbook *ws_workbook_replace (const WsWorkbook *self, WsSheetId id, WsSheet *sheet,
                                 const WsSheetView *view);

WsStrings *ws_workbook_get_strings (const WsWorkbook *self);

/* Whether they differ at most in their views, so that the results of one hold for the other.
 * `b` may be NULL. */
gboolean ws_workbook_has_same_sheets (const WsWorkbook *a, const WsWorkbook *b);

/* Whether they differ at most in what nobody is asked to save: filters, widths, charts and
 * sliders. `b` may be NULL. */
gboolean ws_workbook_has_same_contents (const WsWorkbook *a, const WsWorkbook *b);

WsSheetView ws_sheet_view_new (void);
WsSheetView ws_sheet_view_copy (const WsSheetView *self);
void ws_sheet_view_clear (WsSheetView *self);

/* For the code that edits, on a copy. A NULL chart or slider removes the one that is there. */
void ws_sheet_view_set_widths (WsSheetView *self, int first_column, const int *widths,
                               int n_widths);
void ws_sheet_view_set_chart (WsSheetView *self, guint32 id, const WsChartSpec *chart);
void ws_sheet_view_set_slider (WsSheetView *self, WsPlace cell, const WsSlider *slider);

/* The slider with its range grown, if a number beyond that has since been put into the cell. */
WsSlider ws_slider_take_in_value (const WsSlider *self, const WsSheet *sheet);

/* What to type for the step nearest to `value`. NULL if the cell has that already, or no number. */
char *ws_slider_make_input (const WsSlider *self, const WsSheet *sheet, double value);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WsSheetView, ws_sheet_view_clear)
