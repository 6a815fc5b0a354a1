#include "base/error.h"

GQuark
ws_error_quark (void)
{
  return g_quark_from_static_string ("ws-error-quark");
}
