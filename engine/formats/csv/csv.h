/* CSV as a format of files. Its source keeps the whole text and where each record starts, so that
 * a field can be shown and saved as it was written. A record is a row of the source. */

#pragma once

#include "formats/csv/dialect.h"
#include "formats/csv/record-index.h"
#include "formats/file-format.h"
#include "formats/typing.h"

typedef struct {
  WsSource source;
  GBytes *decoded; /* the source's bytes themselves, unless it has another encoding */
  WsCsvText text;
  WsRecordIndex index;
  WsQuotingHabit quotes;

  /* How it was read, from which a save tells how it will be. */
  gboolean was_told_delimiter;
  char chosen_decimal; /* or 0 */
  WsRow first_data_row;
  int usual_width; /* of the records from that row on that are neither ragged nor blank */
  GArray *typings; /* a WsColumnTyping for each column */
} WsCsvSource;

extern const WsFileFormat ws_csv_format;

gboolean ws_csv_write (const WsWriteRequest *request, const WsOutput *output, GError **error);
void ws_csv_review (const WsWriteRequest *request, gboolean gets_help, WsReview *review,
                    WsProgress *progress, GCancellable *cancellable);

static inline const WsCsvSource *
ws_csv_source (const WsSource *source)
{
  return (const WsCsvSource *) source;
}

/* What precedes record 0 is a BOM or a sep= line; the record after the last starts at the end of
 * the text. */
static inline gsize
ws_csv_get_start (const WsCsvSource *csv, WsRow record)
{
  return ws_record_index_get_start (&csv->index, CLAMP (record, 0, csv->index.n_records));
}

/* As ws_csv_split_record(). */
static inline WsSpan
ws_csv_get_fields (const WsCsvSource *csv, WsRow record, GArray *fields)
{
  return ws_csv_split_record (&csv->text, ws_csv_get_start (csv, record), fields);
}
