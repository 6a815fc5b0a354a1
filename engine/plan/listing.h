/* Generated source, and what the compiler said of it. It is not changed once made. */

#pragma once

#include <glib.h>

typedef struct {
  char *source, *log;
} WsListing;

WsListing *ws_listing_new (const char *source, const char *log);
WsListing *ws_listing_ref (WsListing *listing);
void ws_listing_unref (WsListing *listing);
