/* The one hash of a tuple of keys: a table that one file fills is searched by another. */

#pragma once

#include "store/value.h"
#include "text/digits.h"

#include "kernels/operators.cl"
#include "kernels/criteria.cl"

WS_FN guint32
ws_hash_tuple (guint n_keys, const WsValue *tuple)
{
  guint64 hash = 0;

  for (guint key = 0; key < n_keys; key++)
    hash = ws_hash_key (hash, tuple[key]);
  return hash >> 32;
}
