/* GROUPBY, whose third argument is the name of a function as text. */

#pragma once

#include "functions/function.h"

WsValue ws_group_by (WsCall *call);
const WsFunction *ws_group_by_find_function (WsTexts *texts, WsValue name);
