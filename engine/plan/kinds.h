/* Whether a bound expression gives plain numbers, dates or times. Each function's row has its rule.
 *
 * Asked about a whole run, the answer is all that its cells may be. Asked about one cell, with the
 * values that decide, it is what that cell is. */

#pragma once

#include "plan/expr.h"

typedef enum {
  /* Numbers: a bit for each WsNumberStyle. */
  WS_KIND_NUMBER = 1 << WS_STYLE_GENERAL,
  WS_KIND_DATE = 1 << WS_STYLE_DATE,
  WS_KIND_TIME = 1 << WS_STYLE_TIME,
  WS_KIND_DATE_TIME = 1 << WS_STYLE_DATE_TIME,
  WS_KIND_DAY_NUMBER = 1 << 4, /* shown plain, but a date less this is no date */
  WS_KIND_ZERO = 1 << 5,       /* a written 0, which stands as well among dates or times */

  /* What only arithmetic makes a number of. Errors, and other text, have no kind. */
  WS_KIND_DATE_TEXT = 1 << 6,
  WS_KIND_OTHER = 1 << 7,

  WS_ANY_KIND = (1 << 8) - 1,
} WsKinds;

/* Some of a result, counted from its first corner; or some cells. */
typedef struct {
  WsArea area;
  gboolean skips_blanks;
  const WsValue *number; /* if not NULL, only the values that equal it */
} WsPart;

typedef struct WsKindQuery WsKindQuery;

struct WsKindQuery {
  const WsCells *cells;
  WsRows rows; /* of the formula */
  WsKinds (*of_cells) (WsKindQuery *query, WsPart cells);

  /* For one row; else NULL. The result is borrowed. */
  WsArgument (*evaluate) (WsKindQuery *query, const WsExpr *expr);

  guint n_names; /* visited so far */
};

WsKinds ws_expr_find_kinds (WsKindQuery *query, const WsExpr *expr, WsArea part);

/* Of a value that is no number. */
WsKinds ws_value_find_kinds (WsTexts *texts, WsValue value);

/* Whether cells of those kinds are all alike, also to formulas that read them. */
static inline gboolean
ws_kinds_are_alike (WsKinds kinds)
{
  return (kinds & (kinds - 1)) == 0 ||
         (kinds & ~(WS_KIND_NUMBER | WS_KIND_ZERO | WS_KIND_OTHER)) == 0;
}

/* How their numbers are shown. Fails, and gives the general style, if not in one way. */
gboolean ws_kinds_get_style (WsKinds kinds, WsNumberStyle *style);
