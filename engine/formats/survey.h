/* What the fields of one column say about its format. Surveys of different rows add up to the same
 * whole in any order, and whatever format the rows were read with. */

#pragma once

#include "text/spelling.h"

#define WS_N_DATE_ORDERS 3

typedef enum {
  WS_DATES_SETTLED,    /* 2024-01-31, 31 Jan 2024 */
  WS_DATES_LONG_YEAR,  /* 03/04/2024 */
  WS_DATES_SHORT_YEAR, /* 03/04/24 */
  WS_DATES_LIKE_CODES, /* 12-SET-24, 10MAR15 */
  WS_N_DATE_KINDS,
} WsDateKind;

typedef struct {
  WsRow n_shaped, n_valid; /* valid in some order */
  WsRow n_fitting[WS_N_DATE_ORDERS];
  gboolean order_matters; /* some date differs by day first and month first */
  WsRow first_row;        /* of a valid one, which sets the order and spelling */
  gboolean is_mixed;      /* another has a different order or separator */
  WsDateOrder order;
  WsDateSpelling spelling;
} WsDateSurvey;

/* Of the months' names that are not English. */
typedef struct {
  WsRow n_names, n_ambiguous;
  WsRow n_fitting[WS_N_LANGUAGES], n_likely[WS_N_LANGUAGES];
  WsRow n_capitals;       /* in dates like codes */
  guint16 capital_months; /* one bit for each month among those */
} WsNameSurvey;

/* Of the times that have a zone. */
typedef struct {
  WsRow n_times, first_row;
  gint16 first_offset;
  bool is_mixed;
  guint8 vague_zone; /* any one, as WsDateText has it */
} WsZoneSurvey;

/* Zeroed, it has seen nothing. Pairs are for a point and for a comma. */
typedef struct {
  WsRow n_numerals, n_digits_only;
  WsRow n_proofs[2]; /* numerals that have to be read with that decimal mark */
  WsRow n_unsure[2]; /* like 1.234, and like 1,234 */
  WsRow n_codes, n_long_integers;
  gboolean has_marks, has_nuances;
  WsCurrency currency;
  bool mixes_currencies;

  WsDateSurvey dates[WS_N_DATE_KINDS];
  WsRow n_times;                   /* without a date */
  WsRow n_clocks, first_clock_row; /* times with a date or without */
  WsDateSpelling clock;
  guint32 first_numbers, last_numbers; /* of dates like 03/04/24: a bit for each, up to 31 */
  WsZoneSurvey zones;
  WsNameSurvey names;

  WsRow n_near_misses, first_near_miss; /* text with digits in it: about 12, 31/02/2024 */
} WsSurvey;

void ws_survey_add_field (WsSurvey *survey, WsRow row, WsText field, const WsFieldScan *scan);
void ws_survey_add_survey (WsSurvey *survey, const WsSurvey *other);
void ws_zone_survey_add (WsZoneSurvey *zones, const WsZoneSurvey *other);

/* ws_survey_add_field(), for fields that are known to be near misses; and for a valid date that has
 * the pattern of one which it has seen in an earlier row. */
void ws_survey_add_near_misses (WsSurvey *survey, WsRow n_near_misses, WsRow first_row);
void ws_survey_add_like_date (WsSurvey *survey, WsRow row, const WsDateText *date);

WsVariety ws_survey_get_variety (const WsSurvey *survey);

/* Takes out some of the fields that it has seen. What it then says of values is exact, unless that
 * depends on the order of the rows; what it says of spellings and doubts is not. */
void ws_survey_subtract (WsSurvey *survey, const WsSurvey *part);
gboolean ws_survey_depends_on_order (const WsSurvey *survey);

/* Whether some field that was surveyed may have another value in one format than in the other. */
gboolean ws_survey_tells_apart (const WsSurvey *survey, const WsColumnFormat *a,
                                const WsColumnFormat *b);

/* ws_survey_add_field(), for so many fields that ws_numeral_scan_count() has taken. */
static inline void
ws_survey_add_counts (WsSurvey *survey, WsRow n_counts)
{
  survey->n_numerals += n_counts;
  survey->n_digits_only += n_counts;
}

/* ws_survey_add_field(), for a numeral that was read with that decimal mark. */
static inline void
ws_survey_add_numeral (WsSurvey *survey, const WsNumeral *numeral, gboolean decimal_comma)
{
  survey->n_numerals++;
  survey->n_digits_only += numeral->digits_only;
  survey->n_codes += numeral->padded_or_long;
  survey->n_long_integers += numeral->loses_digits;
  survey->has_nuances |= ws_numeral_has_nuance (numeral);
  if (numeral->has_currency)
    survey->mixes_currencies |= ws_currency_merge (&survey->currency, numeral->currency);
  survey->has_marks |= numeral->marks != WS_MARKS_NONE;
  survey->n_proofs[decimal_comma] += numeral->marks == WS_MARKS_PROOF;
  survey->n_unsure[decimal_comma] += numeral->marks == WS_MARKS_MAYBE_DECIMAL;
  survey->n_unsure[!decimal_comma] += numeral->marks == WS_MARKS_MAYBE_GROUPING;
}
