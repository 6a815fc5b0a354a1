/* One document's folder under the user's state folder. Whoever holds its lock owns it, and the
 * system lets go of that when a program dies. */

#pragma once

#include "document/draft.h"
#include "document/recovery.h"

struct WsRecovery {
  GFile *folder;
  GFile *source;  /* a copy of the bytes that were opened */
  GFile *journal; /* it is written second */
  int lock;

  /* Only in those from a listing. The draft lacks its bytes. */
  WsDraft draft;
  GDateTime *time;
};

/* A new, empty folder. */
WsRecovery *ws_recovery_new (GError **error);
