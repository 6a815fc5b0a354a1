#include "host/caller.h"

#include "functions/kernels.h"
#include "host/evaluator.h"
#include "host/probes.h"

struct WsCaller {
  WsCall *call;
};

WsCall *
ws_host_make_call (const WsHost *host, guint n_arguments)
{
  WsCall *call = g_new0 (WsCall, 1);

  call->cells = host->cells;
  call->indexes = host->indexes;
  call->cache = host->cache;
  call->scratch = g_string_new (NULL);
  call->n_arguments = n_arguments;
  call->arguments = g_new0 (WsArgument, n_arguments);
  return call;
}

static WsCall *
call_new (const WsFrame *frame, const WsInstruction *instruction)
{
  const WsOperand *operands = ws_code_operands (frame->code, instruction);
  WsCall *call = ws_host_make_call (frame->host, instruction->n_operands);

  call->n_rows = instruction->varies ? ws_rows_count (frame->rows) : 1;
  for (guint i = 0; i < instruction->n_operands; i++) {
    const WsRange *range = &operands[i].range;

    if (ws_operand_is_value (&operands[i]))
      call->arguments[i] = (WsArgument){
        .omitted = operands[i].kind == WS_OPERAND_OMITTED,
        .varies = ws_code_at (frame->code, operands[i].value)->varies,
      };
    else
      call->arguments[i] = (WsArgument){
        .is_range = TRUE,
        .varies = !ws_range_is_fixed (range),
        .area = { .first_column = range->first_column, .end_column = range->end_column },
        .extent = ws_host_find_extent (frame->host, range, frame->rows),
      };
  }
  return call;
}

void
ws_frame_call (WsFrame *frame, guint index, WsRows rows, WsValue *out)
{
  const WsInstruction *instruction = ws_code_at (frame->code, index);
  const WsOperand *operands = ws_code_operands (frame->code, instruction);
  WsCall *call;
  gboolean is_probed;

  if (frame->calls == NULL)
    frame->calls = g_new0 (WsCaller *, frame->code->instructions->len);
  if (frame->calls[index] == NULL) {
    frame->calls[index] = g_new0 (WsCaller, 1);
    frame->calls[index]->call = call_new (frame, instruction);
  }
  call = frame->calls[index]->call;
  if (instruction->node != NULL) {
    ws_frame_evaluate (frame, instruction, call, rows, out);
    return;
  }

  is_probed = ws_frame_probe (frame, index, rows, out);
  for (WsRow row = rows.first; row < rows.end; row++) {
    if (is_probed && out[row - rows.first] != WS_NEEDS_HOST)
      continue;
    for (guint i = 0; i < instruction->n_operands; i++) {
      if (call->arguments[i].is_range)
        call->arguments[i].area.rows =
            ws_range_reach (&operands[i].range, (WsRows){ row, row + 1 });
      else
        call->arguments[i].value = frame->values[operands[i].value][row - rows.first];
    }
    /* A single row may search millions of cells. */
    out[row - rows.first] = g_cancellable_is_cancelled (frame->host->cancellable)
                                ? WS_ERROR_CALC
                                : ws_function_call (instruction->function, call);
  }
}

void
ws_caller_free (WsCaller *caller)
{
  ws_call_free (caller->call);
  g_free (caller);
}
