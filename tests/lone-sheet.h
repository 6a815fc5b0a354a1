/* For tests that care only about cells: a sheet stands for the workbook that has just that one. */

#pragma once

#include "model/model.h"
#include "workbook/workbook-private.h"

static inline WsSheet *
apply_to_sheet (WsSheet *sheet, GVariant *command, GError **error)
{
  g_autoptr (WsWorkbook) before = ws_workbook_new (sheet);
  g_autoptr (WsWorkbook) after = ws_workbook_apply (before, command, error);

  return after != NULL ? ws_sheet_ref (ws_workbook_get_sheet (after, WS_MAIN_SHEET)) : NULL;
}

static inline WsResults *
run_on_sheet (WsCalculator *calculator, WsSheet *sheet, const WsRequest *request,
              GCancellable *cancellable, GError **error)
{
  g_autoptr (WsWorkbook) workbook = ws_workbook_new (sheet);

  return ws_calculator_run (calculator, workbook, request, cancellable, error);
}

static inline WsReport *
explain_sheet (WsSheet *sheet, const WsRequest *request, char **source)
{
  g_autoptr (WsWorkbook) workbook = ws_workbook_new (sheet);

  return ws_calculator_explain (workbook, request, source);
}

static inline WsModel *
model_of_sheet (WsSheet *sheet)
{
  g_autoptr (WsWorkbook) workbook = ws_workbook_new (sheet);

  return ws_model_new (workbook);
}
