/* The memory of a listing, which is not changed once made. */

#pragma once

#include "plan/report.h"

WsListing *ws_listing_new (const char *source, const char *log);
WsListing *ws_listing_ref (WsListing *listing);
void ws_listing_unref (WsListing *listing);
