/* The names of the error values. */

#include "store/value.h"

#include <string.h>

static const struct {
  WsValue error;
  const char *name;
} error_names[] = {
  { WS_ERROR_NULL, "#NULL!" },   { WS_ERROR_DIV0, "#DIV/0!" },  { WS_ERROR_VALUE, "#VALUE!" },
  { WS_ERROR_REF, "#REF!" },     { WS_ERROR_NAME, "#NAME?" },   { WS_ERROR_NUM, "#NUM!" },
  { WS_ERROR_NA, "#N/A" },       { WS_ERROR_SPILL, "#SPILL!" }, { WS_ERROR_CALC, "#CALC!" },
  { WS_ERROR_CYCLE, "#CYCLE!" },
};

const char *
ws_error_name (WsValue error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (error_names); i++) {
    if (error_names[i].error == error)
      return error_names[i].name;
  }
  g_return_val_if_reached ("#VALUE!");
}

gsize
ws_error_scan (const char *text, gsize length, WsValue *error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (error_names); i++) {
    gsize name_length = strlen (error_names[i].name);

    if (name_length <= length &&
        g_ascii_strncasecmp (text, error_names[i].name, name_length) == 0) {
      *error = error_names[i].error;
      return name_length;
    }
  }
  return 0;
}
