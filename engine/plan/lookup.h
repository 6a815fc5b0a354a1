/* Lookups and conditional totals in the form that a kernel can do: each row probes an index of the
 * keys. */

#pragma once

#include "functions/index.h"
#include "plan/code.h"

#define WS_MAX_PROBE_TERMS 8
#define WS_NO_VALUE G_MAXUINT

typedef enum {
  WS_PROBE_CELL, /* INDEX, which needs no index */
  WS_PROBE_EQUAL,
  WS_PROBE_SORTED,
  WS_PROBE_NEAREST,
  WS_PROBE_GROUP,
} WsProbeKind;

typedef struct {
  WsTermKind kind;
  WsRange range;
  guint value; /* the row's key, the bound of an ordering, or a filter's criterion */
} WsProbeTerm;

typedef struct {
  WsProbeKind kind;
  WsProbeTerm terms[WS_MAX_PROBE_TERMS];
  guint n_terms;
  int direction;
  gboolean wildcards, from_end, finds_blank, or_equal;

  /* Where a lookup takes its result, or a group its values. With no columns, the result is a
   * position, or a count. */
  WsRange results;
  gboolean across;
  guint row, column; /* values that choose among `results`, counting from 1 */
  guint if_missing;
  const WsFunction *aggregate;
} WsProbe;

/* Fails if the call has no such form. */
gboolean ws_probe_describe (const WsCode *code, const WsInstruction *instruction, WsTexts *texts,
                            WsProbe *probe);

/* The terms that are not filters. */
guint ws_probe_count_keys (const WsProbe *probe);

/* Whether its index needs no order. */
gboolean ws_probe_is_by_equality (const WsProbe *probe);

/* Whether two probes of one code can share an index, but for its totals. */
gboolean ws_probes_share_index (const WsProbe *a, const WsProbe *b);
