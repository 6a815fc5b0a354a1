/* Criteria, as COUNTIF and its family read them. The host parses them, and answers for text. */

#ifndef WS_CRITERIA_CL
#define WS_CRITERIA_CL

/* The first seven are the orders that meet the test, as bits: below, equal, above. */
#define WS_TEST_NEVER 0
#define WS_TEST_LESS 1
#define WS_TEST_EQUAL 2
#define WS_TEST_LESS_EQUAL 3
#define WS_TEST_GREATER 4
#define WS_TEST_NOT_EQUAL 5
#define WS_TEST_GREATER_EQUAL 6
#define WS_TEST_LIKE 8
#define WS_TEST_UNLIKE 16

/* The same for all numbers, for all text, and so on. */
WS_FN ws_value
ws_type_key (ws_value value)
{
  return ws_select (ws_is_number (value), 0, value & WS_TAG_MASK);
}

/* Numbers that are the same to 15 digits have the same key. */
WS_FN ws_value
ws_number_key (ws_value value)
{
  return ws_is_number (value) ? WS_BITS_OF (ws_round_to_15 (ws_real_of (value))) : value;
}

WS_FN bool
ws_order_meets (int test, ws_int order)
{
  return (test >> (int) (order + 1)) & 1;
}

/* For a cell that is not text. Empty text as the operand is passed as a blank. */
WS_FN bool
ws_cell_meets (int test, ws_value operand, ws_value cell)
{
  if (ws_type_key (cell) != ws_type_key (operand))
    return (test == WS_TEST_NOT_EQUAL) | (test == WS_TEST_UNLIKE);
  return ws_order_meets (test, ws_order (cell, operand));
}

/* Of a group's keys, one by one from 0. The upper half is the hash. */
WS_FN ws_uint
ws_hash_key (ws_uint hash, ws_value key)
{
  hash ^= (ws_uint) key;
  return (hash ^ (hash >> 32)) * 0x9E3779B97F4A7C15UL;
}

/* What a kernel gives for a row that only the host can answer. The step is then done again there.
 */
#define WS_NEEDS_HOST (WS_ERROR_TAG + 255)

/* What text is as a key. Each has a table by id, as a coercion does. */
#define WS_KEY_EXACT WS_TO_FOLDED
#define WS_KEY_SOUGHT WS_N_COERCIONS /* the same, but a pattern needs the host */

/* In a range that criteria test; and as a criterion, if that only asks for equal cells. Both depend
 * on how the range spells numbers, so the host numbers its notations. */
#define WS_KEY_GROUPED(notation) (WS_N_COERCIONS + 1 + 2 * (int) (notation))
#define WS_KEY_ASKED(notation) (WS_KEY_GROUPED (notation) + 1)

/* The first words of a table that the host supplies for the values of a column. The entries for
 * its texts follow; see ws_entry(). */
#define WS_TABLE_OF_BLANK 0
#define WS_TABLE_LEAST 1   /* the whole number that has index 0 */
#define WS_TABLE_NUMBERS 2 /* where their entries start, or 0 */
#define WS_TABLE_HEADER 3

/* The whole number whose entry serves this one; or WS_NEEDS_HOST. A time is shown to the nearest
 * second, so the end of a day is the next. */
WS_FN ws_value
ws_table_key (ws_value number, bool by_day)
{
  ws_real whole = floor (ws_real_of (number));
  ws_real lateness = (ws_real_of (number) - whole) * WS_R (86400.0) - WS_R (86399.5);
  bool fits = by_day ? number >= 0 && fabs (lateness) > WS_R (0.001) : whole == ws_real_of (number);

  return ws_is_number (number) && fits && fabs (whole) < WS_R (1e15)
             ? ws_number (whole + (ws_real) (lateness > WS_R (0.0)))
             : WS_NEEDS_HOST;
}

/* The first words of an index on a device. */
#define WS_INDEX_SIZE 0
#define WS_INDEX_MASK 1
#define WS_INDEX_N_GROUPS 2
#define WS_INDEX_N_MEMBERS 3
#define WS_INDEX_FIRST_ROW 4
#define WS_INDEX_WIDTH 5

/* These tell where an array starts. */
#define WS_INDEX_SLOTS 6
#define WS_INDEX_KEYS 7
#define WS_INDEX_STARTS 8
#define WS_INDEX_POSITIONS 9
#define WS_INDEX_VALUES 10

/* Only an index that the device builds has the rest. Those that it does not need are 0. */
#define WS_INDEX_SORTING 11
#define WS_INDEX_COUNTS 12
#define WS_INDEX_SUMS 13
#define WS_INDEX_CELLS 14      /* by position */
#define WS_INDEX_OWN_GROUPS 15 /* likewise */
#define WS_INDEX_DIRECTION 16  /* 1 or -1, if the cells order each group */
#define WS_INDEX_TAIL 17       /* the position that stands for all below the sheet, or -1 */
#define WS_INDEX_HEADER 18

/* The launches that build it, in order; see grouping.cl. COUNT to MOVE repeat for each digit. */
#define WS_PHASE_CLEAR 0
#define WS_PHASE_SAMPLE 1
#define WS_PHASE_FOLLOW 2
#define WS_PHASE_INSERT 3
#define WS_PHASE_NUMBER 4
#define WS_PHASE_NEXT_WORD 5
#define WS_PHASE_COUNT 6
#define WS_PHASE_SUM_STRETCHES 7
#define WS_PHASE_SUM_BANDS 8
#define WS_PHASE_MOVE 9
#define WS_PHASE_FINISH 10
#define WS_N_PHASES 11

/* The sort takes 32 bits at a time: two words of the cells, if they order, and then the groups. */
#define WS_WORD_PASSES 6
#define WS_ORDER_PASSES (2 * WS_WORD_PASSES)

/* The most members between two bounds that a row totals on a device. */
#define WS_MAX_BOUNDED 1024

#define WS_SAMPLE_STEP 64
#define WS_SLOTS_PER_ITEM 8
#define WS_DIGIT_BITS 6
#define WS_N_DIGITS 64  /* as many as a work-group has items */
#define WS_STRETCH 2048 /* the members that one work-group counts and moves */
#define WS_BAND 128     /* the stretches whose counts one work-item adds up */

#endif
