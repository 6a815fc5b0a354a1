/* A listing's memory, which reports and kernels share. */

#include "plan/listing.h"

WsListing *
ws_listing_new (const char *source, const char *log)
{
  WsListing *listing = g_atomic_rc_box_new (WsListing);

  *listing = (WsListing){ g_strdup (source), g_strdup (log) };
  return listing;
}

WsListing *
ws_listing_ref (WsListing *listing)
{
  return g_atomic_rc_box_acquire (listing);
}

static void
listing_clear (gpointer data)
{
  WsListing *listing = data;

  g_free (listing->source);
  g_free (listing->log);
}

void
ws_listing_unref (WsListing *listing)
{
  g_atomic_rc_box_release_full (listing, listing_clear);
}
