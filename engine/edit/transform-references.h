/* Where a transform takes the references of formulas. One that is lost is put off the sheet, and so
 * becomes #REF!. */

#pragma once

#include "edit/transform.h"
#include "formula/runs.h"

/* The cell that has a reference, and how it uses that. */
typedef struct {
  WsPlace from, to;
  gboolean is_range;      /* else the reference follows its one cell, whatever ranges do */
  gboolean keeps_offsets; /* of its relative rows, and the row where a growing range starts */
} WsReferrer;

void ws_transform_reference (const WsTransform *self, const WsReferrer *referrer,
                             WsReference *reference);

/* Fills `references` with those of a cell of `run`, which is `alone` if no other cell of the column
 * has its formula. */
void ws_transform_references (const WsTransform *self, const WsRun *run, gboolean alone,
                              WsPlace from, WsPlace to, WsReference *references);

/* Ends `rows` of a formula where one of its references starts to be treated in another way. */
void ws_transform_cut_run (const WsTransform *self, const WsFormula *formula, WsRows *rows);
