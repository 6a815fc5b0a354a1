/* How code divides between a device and the host. What only the host can compute, but is the same
 * for all rows, the host supplies before the kernel starts. */

#pragma once

#include "plan/lookup.h"
#include "plan/tables.h"

typedef enum {
  WS_ROLE_UNUSED,
  WS_ROLE_DEVICE,
  WS_ROLE_SUPPLIED,
  WS_ROLE_TABLED, /* the host supplies it for each value of a column */
} WsRole;

/* A WsRole for each instruction; NULL if some row needs the host. An element's code has no place
 * for what does not vary, so all of that is supplied. */
guint8 *ws_code_assign_roles (const WsCode *code, gboolean is_element, WsTexts *texts);

/* As ws_code_find_tables(), for what a kernel can get in no other way. */
WsValueTable *ws_code_find_supplied_tables (const WsCode *code, WsTexts *texts);

/* Whether a table's value is the same for all the times of a day. */
gboolean ws_code_reads_only_day (const WsCode *code, guint value, guint key, WsTexts *texts);

/* How many values each row of a kernel goes through for the call: those of a list kernel or a
 * selection, if they are few and their number never changes. Else 0. */
guint ws_call_count_listed (const WsCode *code, const WsInstruction *call);

typedef enum {
  WS_SUPPLY_VALUE,     /* one word */
  WS_SUPPLY_CRITERION, /* the test, the operand, and by text index whether that text meets it */
  WS_SUPPLY_INDEX,     /* for a lookup, laid out as kernels/index.cl says */
  WS_SUPPLY_TABLE,     /* see WS_TABLE_HEADER */
  WS_SUPPLY_GROUPS,    /* for WS_CODE_GROUPED: an index that only the device can build */
} WsSupplyKind;

typedef struct {
  WsSupplyKind kind;
  WsCode *code;
  guint value;
  guint notation; /* of a criterion */
  guint key;      /* of a table */
  gboolean by_day;
} WsSupply;

/* What a criterion or a table needs entries for: arrays of WsValue, in order. */
typedef struct {
  GArray *texts;
  GArray *numbers; /* whole ones, which only a table has */
} WsSupplyKeys;

/* Marks `value` and all that it is computed from. */
void ws_code_mark_needs (const WsCode *code, guint value, gboolean *needed);

/* Appends each WsRange that the host reads for the supply, and perhaps some more. */
void ws_supply_list_reads (const WsSupply *supply, WsTexts *texts, GArray *ranges);
