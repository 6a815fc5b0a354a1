#include "base/error.h"

G_DEFINE_QUARK (WsError, ws_error)
