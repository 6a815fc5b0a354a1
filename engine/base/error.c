/* The error domain's quark. */

#include "base/error.h"

G_DEFINE_QUARK (WsError, ws_error)
