#pragma once

#include "functions/function.h"

/* GROUPBY, whose third argument is the name of a function as text. */
WsValue ws_group_by (WsCall *call);
