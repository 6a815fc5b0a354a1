#include "host/aggregate.h"

#include "functions/kernels.h"
#include "host/tree.h"

WS_FN void
empty_summaries (int kind, WsValue *words, int n_rows)
{
  for (int i = 0; i < n_rows; i++)
    ws_summary_store (kind, ws_summary_empty (kind), words + i, WS_BLOCK_ROWS);
}

WS_FN void
merge_values (int kind, WsValue *restrict words, const WsValue *x, const WsValue *y, int n_rows)
{
  for (int i = 0; i < n_rows; i++)
    ws_summary_store (kind,
                      ws_summary_merge (kind, ws_summary_load (kind, words + i, WS_BLOCK_ROWS),
                                        ws_summary_of (kind, x[i], y[i])),
                      words + i, WS_BLOCK_ROWS);
}

WS_VECTORISED static void
aggregate (WsFrame *frame, guint index, WsRows rows, WsValue *out)
{
  const WsInstruction *instruction = ws_code_at (frame->code, index);
  const WsOperand *operands = ws_code_operands (frame->code, instruction);
  int n_rows = ws_rows_count (rows), kind = instruction->function->summary;
  WsValue words[WS_MAX_SUMMARY_WORDS * WS_BLOCK_ROWS];

  WS_WITH_CONSTANT_KIND (empty_summaries, kind, words, n_rows);
  for (guint i = 0; i < instruction->n_operands; i++) {
    const WsValue *x;

    if (operands[i].kind == WS_OPERAND_SOURCE) {
      ws_tree_merge_ranges (frame->trees[instruction->first_operand + i], frame->worker,
                            &operands[i].range, rows, words);
      continue;
    }
    x = frame->values[operands[i].value];
    i += kind == WS_SUMMARY_PAIRS;
    WS_WITH_CONSTANT_KIND (merge_values, kind, words, x, frame->values[operands[i].value], n_rows);
  }
  instruction->function->finish (out, words, WS_BLOCK_ROWS, n_rows);
}

void
ws_frame_aggregate (WsFrame *frame, guint index, WsRows rows, WsValue *out)
{
  aggregate (frame, index, rows, out);
}
