/* An export of orders, such as people open: numbers, times, and texts with few and many values. */

#pragma once

#include <glib.h>

enum {
  EXPORT_ORDER,
  EXPORT_TIME,     /* rising */
  EXPORT_CUSTOMER, /* one for every ten rows, with a name, an address and a city */
  EXPORT_NAME,
  EXPORT_EMAIL,
  EXPORT_CITY,    /* one of 300 */
  EXPORT_PRODUCT, /* one of 5,000 */
  EXPORT_QUANTITY,
  EXPORT_PRICE,
  EXPORT_DISCOUNT,
  EXPORT_STATUS,
  EXPORT_NOTE, /* in three rows of ten, and nearly all different */
  EXPORT_N_COLUMNS
};

/* A header and `n_rows` records, as CSV. The same size gives the same text. */
GString *bench_export_new (int n_rows);
