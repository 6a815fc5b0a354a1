/* TEXTSPLIT, for the table of functions that make arrays. */

#pragma once

#include "functions/call.h"

/* TEXTSPLIT. */
WsValue ws_split_text (WsCall *call);
