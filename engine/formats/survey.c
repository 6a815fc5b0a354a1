/* A field is surveyed by adding a survey of it alone, so that the two ways cannot differ. */

#include "formats/survey.h"

#define LONGEST_NEAR_MISS 32

/* Not every date shows these: Jan is read as English, and mai has no point. */
static inline void
add_name_spelling (WsDateSpelling *spelling, const WsDateSpelling *other)
{
  spelling->months = MAX (spelling->months, other->months);
  spelling->month_case = MAX (spelling->month_case, other->month_case);
  spelling->point_before_month |= other->point_before_month;
  spelling->point_after_month |= other->point_after_month;
  spelling->de_around_month |= other->de_around_month;
}

/* The first date gives the shape, but it may not show padding or a month's long name. */
static inline void
add_dates (WsDateSurvey *dates, const WsDateSurvey *other)
{
  dates->n_shaped += other->n_shaped;
  if (other->n_valid == 0)
    return;
  dates->is_mixed |= other->is_mixed || (dates->n_valid > 0 &&
                                         (dates->order != other->order ||
                                          dates->spelling.separator != other->spelling.separator ||
                                          dates->spelling.form != other->spelling.form));
  if (dates->n_valid == 0 || other->first_row < dates->first_row) {
    WsDateSpelling later = dates->spelling;

    dates->first_row = other->first_row;
    dates->order = other->order;
    dates->spelling = other->spelling;
    dates->spelling.unpadded_date |= later.unpadded_date;
    add_name_spelling (&dates->spelling, &later);
  }
  dates->spelling.unpadded_date |= other->spelling.unpadded_date;
  if (other->spelling.months != WS_MONTHS_NUMBER)
    add_name_spelling (&dates->spelling, &other->spelling);
  dates->n_valid += other->n_valid;
  dates->order_matters |= other->order_matters;
  for (int order = 0; order < WS_N_DATE_ORDERS; order++)
    dates->n_fitting[order] += other->n_fitting[order];
}

static inline void
add_clocks (WsSurvey *survey, WsRow n_clocks, WsRow first_row, const WsDateSpelling *other)
{
  WsDateSpelling *clock = &survey->clock;

  if (n_clocks == 0)
    return;
  clock->no_seconds = other->no_seconds && (survey->n_clocks == 0 || clock->no_seconds);
  clock->unpadded_hour |= other->unpadded_hour;
  clock->second_decimals = MAX (clock->second_decimals, other->second_decimals);
  if (survey->n_clocks == 0 || first_row < survey->first_clock_row) {
    survey->first_clock_row = first_row;
    clock->t_before_time = other->t_before_time;
    clock->twelve_hours = other->twelve_hours;
    clock->z_after_time = other->z_after_time;
  }
  survey->n_clocks += n_clocks;
}

static inline void
add_zones (WsZoneSurvey *zones, const WsZoneSurvey *other)
{
  if (other->n_times == 0)
    return;
  zones->is_mixed |=
      other->is_mixed || (zones->n_times > 0 && zones->first_offset != other->first_offset);
  if (zones->n_times == 0 || other->first_row < zones->first_row) {
    zones->first_row = other->first_row;
    zones->first_offset = other->first_offset;
  }
  zones->vague_zone = MAX (zones->vague_zone, other->vague_zone);
  zones->n_times += other->n_times;
}

void
ws_zone_survey_add (WsZoneSurvey *zones, const WsZoneSurvey *other)
{
  add_zones (zones, other);
}

/* `sign` is -1 to subtract them. */
static void
add_names (WsNameSurvey *names, const WsNameSurvey *other, int sign)
{
  names->n_names += sign * other->n_names;
  names->n_ambiguous += sign * other->n_ambiguous;
  names->n_capitals += sign * other->n_capitals;
  names->capital_months |= other->capital_months;
  for (int i = 0; i < WS_N_LANGUAGES; i++) {
    names->n_fitting[i] += sign * other->n_fitting[i];
    names->n_likely[i] += sign * other->n_likely[i];
  }
}

static void
add_name (WsNameSurvey *names, const WsDateText *date)
{
  WsLanguages likely = ws_month_name_get_likely (date->name, &date->spelling);

  names->n_names++;
  names->n_ambiguous += date->name->is_ambiguous;
  for (WsLanguages rest = date->name->languages; rest != 0; rest &= rest - 1) {
    int language = __builtin_ctz (rest);

    names->n_fitting[language]++;
    names->n_likely[language] += (WsRow) (likely >> language & 1);
  }
  if (date->like_a_code && date->spelling.month_case == WS_CASE_UPPER) {
    names->n_capitals++;
    names->capital_months |= 1 << date->name->month;
  }
}

void
ws_survey_add_near_misses (WsSurvey *survey, WsRow n_near_misses, WsRow first_row)
{
  if (n_near_misses > 0 && (survey->n_near_misses == 0 || first_row < survey->first_near_miss))
    survey->first_near_miss = first_row;
  survey->n_near_misses += n_near_misses;
}

/* Errors and what is marked as text are no mistakes, and nor is a paragraph of notes. */
static gboolean
is_near_miss (WsText field)
{
  if (field.length == 0 || field.length > LONGEST_NEAR_MISS || field.bytes[0] == '\'' ||
      field.bytes[0] == '#' || field.bytes[0] == '=')
    return FALSE;
  for (gsize i = 0; i < field.length; i++) {
    if (ws_is_digit (field.bytes[i]))
      return TRUE;
  }
  return FALSE;
}

static WsDateKind
get_kind (const WsDateText *date)
{
  if (date->has_order)
    return date->like_a_code ? WS_DATES_LIKE_CODES : WS_DATES_SETTLED;
  return date->spelling.short_year ? WS_DATES_SHORT_YEAR : WS_DATES_LONG_YEAR;
}

static void
add_date (WsSurvey *survey, WsRow row, const WsDateText *date)
{
  guint orders = ws_date_text_find_orders (date);
  WsDateSurvey one = {
    .n_shaped = 1,
    .n_valid = orders != 0,
    .n_fitting = { orders & 1, orders >> 1 & 1, orders >> 2 & 1 },
    .order_matters = !date->has_order && date->numbers[0] != date->numbers[1],
    .first_row = row,
    .order = date->order,
    .spelling = date->spelling,
  };

  add_dates (&survey->dates[get_kind (date)], &one);
  ws_survey_add_near_misses (survey, !one.n_valid, row);
  if (one.n_valid && ws_month_name_is_foreign (date->name))
    add_name (&survey->names, date);
  if (one.n_valid && get_kind (date) == WS_DATES_SHORT_YEAR) {
    survey->first_numbers |= 1U << MIN (date->numbers[0], 31);
    survey->last_numbers |= 1U << MIN (date->numbers[2], 31);
  }
  if (one.n_valid && date->has_zone)
    add_zones (&survey->zones, &(WsZoneSurvey){ 1, row, date->offset, false, date->vague_zone });
}

void
ws_survey_add_field (WsSurvey *survey, WsRow row, WsText field, const WsFieldScan *scan)
{
  if (scan->shape == WS_SHAPE_OTHER)
    ws_survey_add_near_misses (survey, is_near_miss (field), row);
  if (scan->shape == WS_SHAPE_NUMERAL)
    ws_survey_add_numeral (survey, &scan->numeral, scan->decimal_comma);
  if (scan->shape != WS_SHAPE_DATE)
    return;
  if (scan->date.style == WS_STYLE_TIME)
    survey->n_times++;
  else
    add_date (survey, row, &scan->date);
  add_clocks (survey, scan->date.style != WS_STYLE_DATE, row, &scan->date.spelling);
  survey->has_nuances |= ws_date_text_has_nuance (&scan->date);
}

/* If it has an order of its own, it only adds to the counts. */
void
ws_survey_add_like_date (WsSurvey *survey, WsRow row, const WsDateText *date)
{
  WsDateSurvey *dates = &survey->dates[WS_DATES_SETTLED];

  survey->n_clocks += date->style != WS_STYLE_DATE;
  if (date->style == WS_STYLE_TIME) {
    survey->n_times++;
  } else if (date->has_order) {
    dates->n_shaped++;
    dates->n_valid++;
    dates->n_fitting[date->order]++;
    survey->zones.n_times += date->has_zone;
  } else {
    add_date (survey, row, date);
  }
}

void
ws_survey_add_survey (WsSurvey *survey, const WsSurvey *other)
{
  survey->n_numerals += other->n_numerals;
  survey->n_digits_only += other->n_digits_only;
  for (int mark = 0; mark < 2; mark++) {
    survey->n_proofs[mark] += other->n_proofs[mark];
    survey->n_unsure[mark] += other->n_unsure[mark];
  }
  survey->has_marks |= other->has_marks;
  survey->has_nuances |= other->has_nuances;
  survey->mixes_currencies |=
      ws_currency_merge (&survey->currency, other->currency) || other->mixes_currencies;
  survey->n_codes += other->n_codes;
  survey->n_long_integers += other->n_long_integers;
  for (int kind = 0; kind < WS_N_DATE_KINDS; kind++)
    add_dates (&survey->dates[kind], &other->dates[kind]);
  survey->n_times += other->n_times;
  add_clocks (survey, other->n_clocks, other->first_clock_row, &other->clock);
  survey->first_numbers |= other->first_numbers;
  survey->last_numbers |= other->last_numbers;
  add_zones (&survey->zones, &other->zones);
  add_names (&survey->names, &other->names, 1);
  ws_survey_add_near_misses (survey, other->n_near_misses, other->first_near_miss);
}

WsVariety
ws_survey_get_variety (const WsSurvey *survey)
{
  WsRow n_dates = 0;

  for (int kind = 0; kind < WS_N_DATE_KINDS; kind++)
    n_dates += survey->dates[kind].n_valid;
  return (survey->n_numerals > 0 ? WS_VARIETY_NUMBERS : 0) | (n_dates > 0 ? WS_VARIETY_DATES : 0) |
         (survey->n_times > 0 ? WS_VARIETY_TIMES : 0) |
         (survey->has_nuances ? WS_VARIETY_NUANCES : 0);
}

void
ws_survey_subtract (WsSurvey *survey, const WsSurvey *part)
{
  survey->n_numerals -= part->n_numerals;
  survey->n_digits_only -= part->n_digits_only;
  for (int mark = 0; mark < 2; mark++) {
    survey->n_proofs[mark] -= part->n_proofs[mark];
    survey->n_unsure[mark] -= part->n_unsure[mark];
  }
  survey->n_codes -= part->n_codes;
  survey->n_long_integers -= part->n_long_integers;
  for (int kind = 0; kind < WS_N_DATE_KINDS; kind++) {
    WsDateSurvey *dates = &survey->dates[kind];

    dates->n_shaped -= part->dates[kind].n_shaped;
    dates->n_valid -= part->dates[kind].n_valid;
    for (int order = 0; order < WS_N_DATE_ORDERS; order++)
      dates->n_fitting[order] -= part->dates[kind].n_fitting[order];
    if (dates->n_valid == 0)
      *dates = (WsDateSurvey){ .n_shaped = dates->n_shaped };
  }
  survey->n_times -= part->n_times;
  survey->n_clocks -= part->n_clocks;
  survey->zones.n_times -= part->zones.n_times;
  if (survey->zones.n_times == 0)
    survey->zones = (WsZoneSurvey){ 0 };
  add_names (&survey->names, &part->names, -1);
  survey->n_near_misses -= part->n_near_misses;
}

gboolean
ws_survey_depends_on_order (const WsSurvey *survey)
{
  for (int kind = 0; kind < WS_N_DATE_KINDS; kind++) {
    if (survey->dates[kind].is_mixed)
      return TRUE;
  }
  return survey->zones.is_mixed || survey->names.n_capitals > 0;
}

static gboolean
tells_zones_apart (const WsZoneSurvey *zones, const WsDateSpelling *a, const WsDateSpelling *b)
{
  if (zones->is_mixed)
    return !ws_date_spellings_count_alike (a, b);
  return zones->n_times > 0 && ws_date_spelling_get_shift (a, zones->first_offset) !=
                                   ws_date_spelling_get_shift (b, zones->first_offset);
}

static gboolean
tells_names_apart (const WsSurvey *survey, const WsColumnFormat *a, const WsColumnFormat *b)
{
  gboolean same_language = a->dates.language == b->dates.language;

  return (survey->names.n_ambiguous > 0 && !same_language) ||
         (survey->dates[WS_DATES_LIKE_CODES].n_valid > 0 &&
          (!same_language || a->dates.form != b->dates.form || a->style != b->style));
}

gboolean
ws_survey_tells_apart (const WsSurvey *survey, const WsColumnFormat *a, const WsColumnFormat *b)
{
  gboolean same_order = a->date_order == b->date_order;

  if (tells_zones_apart (&survey->zones, &a->dates, &b->dates) ||
      tells_names_apart (survey, a, b) ||
      (survey->n_unsure[!a->decimal_comma] > 0 && a->mixes_marks != b->mixes_marks))
    return TRUE;
  return a->type != b->type || (survey->has_marks && a->decimal_comma != b->decimal_comma) ||
         (survey->n_long_integers > 0 && a->rounds_long_integers != b->rounds_long_integers) ||
         (survey->dates[WS_DATES_LONG_YEAR].n_valid > 0 && !same_order) ||
         (survey->dates[WS_DATES_SHORT_YEAR].n_valid > 0 &&
          (!same_order || a->dates.short_year != b->dates.short_year || a->style != b->style));
}
