/* Prints a step's code as OpenCL C. The text holds only its shape: every number, offset and column
 * travels as a parameter or an argument, and nothing that a user wrote is ever in it.
 *
 * A step is several kernels, named NAME_invariants, NAME_rows, and NAME_rangeN_leaves and _raise.
 * All take the parameters, the text tables, the supplies, the trees, the columns, and two
 * integers. */

#pragma once

#include "plan/offload.h"

/* A processor vectorises only where each work-item loops; a GPU wants one row an item. */
#define WS_CPU_ROWS_PER_ITEM 1024

typedef struct {
  int column;
  guint length_parameter;
} WsKernelColumn;

typedef struct {
  int kind;
  WsOperand source;
  guint rows_parameter; /* the tree's first row, and its last in the next one */
  int supply;           /* or the index whose groups the tree is of; else -1 */
} WsKernelTree;

typedef struct {
  WsSupply supply;
  guint parameter; /* of a value; other supplies are buffers */
} WsKernelSupply;

typedef struct {
  WsCode *code;
  char *name; /* from the hash of its source */
  char *source;
  WsPrecision precision;
  gboolean for_cpu, has_invariants;
  GArray *parameters;
  GArray *tables; /* int: a coercion */
  GArray *supplies, *trees, *columns;
  int needs_host_parameter; /* which a row sets that the kernel cannot answer; or -1 */
} WsKernel;

/* The code must have roles; see ws_code_assign_roles(). */
WsKernel *ws_kernel_new (WsCode *code, const WsCells *cells, gboolean for_cpu,
                         WsPrecision precision);
void ws_kernel_free (WsKernel *kernel);

/* One program for an array of WsKernel of one precision, with each distinct source once. */
char *ws_kernels_join (const GPtrArray *kernels);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WsKernel, ws_kernel_free)
