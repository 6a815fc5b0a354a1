/* A range is a head, a middle of whole leaves, and a tail. The rows of one strip have their ends at
 * the same spot of consecutive leaves, so heads and tails grow by one loop a strip. A middle
 * changes only when an end enters another leaf. */

#include "host/slide.h"

#include "functions/running.h"

#define LAST_SPOT (WS_FAN - 1)

typedef struct {
  gboolean moves;
  int spot;                    /* in its leaf, for the first row */
  WsRow first_leaf, last_leaf; /* for the first and the last row */
  const WsBand *band;
  ws_summary fixed; /* the head or tail, if it does not move */
} End;

typedef struct {
  WsTree *tree;
  guint worker;
  int kind, n_places;
  int width; /* G_MAXINT unless both ends move */
  End top, bottom;

  /* By place: for its first row, and for when only one of two moving ends has changed leaves. */
  WsSummaries middles, staggered_middles;

  /* By the bands' places: the leaves from there to the end of their twig, and from its start. */
  WsSummaries to_end, from_start;
} Slide;

WsRow
ws_slide_find_end (const WsRange *range, WsRows rows)
{
  int moving = range->rows[0].absolute;
  WsRow fixed_leaf_start, distance;

  if (range->rows[0].absolute == range->rows[1].absolute)
    return rows.end;
  fixed_leaf_start = range->rows[!moving].index & ~LAST_SPOT;
  distance = fixed_leaf_start - ws_coordinate_at (range->rows[moving], rows.first);
  return distance <= -WS_FAN ? rows.end : MIN (rows.end, rows.first + MAX (distance, 1));
}

static End
describe_end (WsRow for_first_row, WsRow for_last_row)
{
  return (End){ .moves = for_first_row != for_last_row,
                .spot = for_first_row % WS_FAN,
                .first_leaf = for_first_row / WS_FAN,
                .last_leaf = for_last_row / WS_FAN };
}

/* Each end needs its own leaves, and the rest of the twigs in which its middles end. */
static void
read_bands (Slide *slide, WsRows reach, WsBand bands[2])
{
  WsRows top = { reach.first, (((slide->top.last_leaf + 1) | LAST_SPOT) + 1) * WS_FAN };
  WsRows bottom = { ((slide->bottom.first_leaf - 1) & ~LAST_SPOT) * WS_FAN, reach.end };
  gboolean fits_one = slide->bottom.last_leaf - slide->top.first_leaf < WS_STRIP_LEAVES;

  slide->top.band = &bands[0];
  slide->bottom.band = &bands[fits_one ? 0 : 1];
  ws_tree_read_band (slide->tree, slide->worker, fits_one ? reach : top, &bands[0]);
  if (!fits_one)
    ws_tree_read_band (slide->tree, slide->worker, bottom, &bands[1]);
}

/* The elements at `spot` of the end's leaves. */
static WsElements
elements_at (const End *end, int spot)
{
  int place = end->first_leaf - end->band->first_leaf;

  return (WsElements){ end->band->x->at[spot] + place, end->band->y->at[spot] + place };
}

WS_FN ws_summary
first_element_at (int kind, const End *end, int spot)
{
  WsElements elements = elements_at (end, spot);

  return ws_summary_of (kind, *elements.x, *elements.y);
}

WS_FN void
fold_fixed_ends (int kind, End *top, End *bottom)
{
  ws_summary head = ws_summary_empty (kind), tail = head;

  for (int spot = LAST_SPOT; !top->moves && spot >= top->spot; spot--)
    head = ws_summary_merge (kind, first_element_at (kind, top, spot), head);
  for (int spot = 0; !bottom->moves && spot <= bottom->spot; spot++)
    tail = ws_summary_merge (kind, tail, first_element_at (kind, bottom, spot));
  top->fixed = head;
  bottom->fixed = tail;
}

WS_FN void
scan_twigs (int kind, Slide *slide)
{
  const WsBand *top = slide->top.band, *bottom = slide->bottom.band;
  ws_summary summary = ws_summary_empty (kind);

  for (WsRow leaf = (top->end_leaf & ~LAST_SPOT) - 1; leaf > top->first_leaf; leaf--) {
    int place = leaf - top->first_leaf;

    if (leaf % WS_FAN == LAST_SPOT)
      summary = ws_summary_empty (kind);
    summary = ws_summary_merge (kind, ws_summaries_get (kind, &top->leaves, place), summary);
    ws_summaries_set (kind, &slide->to_end, place, summary);
  }
  for (WsRow leaf = (bottom->first_leaf + LAST_SPOT) & ~LAST_SPOT; leaf < bottom->end_leaf;
       leaf++) {
    int place = leaf - bottom->first_leaf;

    if (leaf % WS_FAN == 0)
      summary = ws_summary_empty (kind);
    summary = ws_summary_merge (kind, summary, ws_summaries_get (kind, &bottom->leaves, place));
    ws_summaries_set (kind, &slide->from_start, place, summary);
  }
}

/* Once the ends have gone that many leaves further, as far as they ever do. */
WS_FN ws_summary
middle_after (int kind, const Slide *slide, int top_leaves, int bottom_leaves)
{
  const End *top = &slide->top, *bottom = &slide->bottom;
  WsRow first = MIN (top->first_leaf + top_leaves, top->last_leaf) + 1;
  WsRow last = MIN (bottom->first_leaf + bottom_leaves, bottom->last_leaf) - 1;
  WsRow first_twig = first >> WS_FAN_BITS, last_twig = last >> WS_FAN_BITS;
  ws_summary summary;

  if (first_twig >= last_twig)
    return ws_summaries_total (kind, &top->band->leaves, first - top->band->first_leaf,
                               last - top->band->first_leaf);
  summary = ws_summaries_get (kind, &slide->to_end, first - top->band->first_leaf);
  if (last_twig > first_twig + 1)
    summary = ws_summary_merge (kind, summary,
                                *ws_tree_summarise_between (slide->tree, slide->worker,
                                                            WS_TWIG_LEVEL, first_twig, last_twig));
  return ws_summary_merge (
      kind, summary, ws_summaries_get (kind, &slide->from_start, last - bottom->band->first_leaf));
}

static gboolean
is_staggered (const Slide *slide)
{
  return slide->top.moves && slide->bottom.moves && slide->top.spot != slide->bottom.spot;
}

WS_FN void
find_middles (int kind, Slide *slide)
{
  gboolean top_leads = slide->top.spot > slide->bottom.spot;
  int step = is_staggered (slide) ? 1 : 2;

  fold_fixed_ends (kind, &slide->top, &slide->bottom);
  scan_twigs (kind, slide);

  /* The two sorts take turns, so that the tree is asked about each pair of twigs only once. */
  for (int turn = 0; turn <= 2 * slide->n_places; turn += step)
    ws_summaries_set (kind, turn % 2 == 0 ? &slide->middles : &slide->staggered_middles, turn / 2,
                      middle_after (kind, slide, (turn + top_leads) / 2, (turn + !top_leads) / 2));
}

/* 1 if, in the rows of `strip`, the end is a leaf further than in the first rows of their places.
 */
static int
carry (const End *end, int strip)
{
  return end->moves && end->spot + strip >= WS_FAN;
}

static const WsValue *
middles_of (const Slide *slide, int strip)
{
  int top = carry (&slide->top, strip), bottom = carry (&slide->bottom, strip);

  if (top != bottom && is_staggered (slide))
    return slide->staggered_middles.words;
  return slide->middles.words + (top | bottom);
}

static int
count_leaves (const End *end)
{
  return end->last_leaf - end->first_leaf + 1;
}

/* Each strip gets its heads and middles, unless its ranges lie within one leaf. */
static void
start_with_heads (Slide *slide, WsSummaries *strips)
{
  const End *top = &slide->top;
  int kind = slide->kind, n_places = slide->n_places;
  WsSummaries heads;

  ws_summaries_clear (kind, heads.words, n_places + WS_STRIP_VECTOR);
  for (int spot = LAST_SPOT; spot >= 0 && WS_FAN - spot < slide->width; spot--) {
    WsElements elements = elements_at (top, spot);
    int strip = (spot - top->spot) & LAST_SPOT;

    ws_summaries_prepend (kind, heads.words, elements.x, elements.y, count_leaves (top));
    ws_summaries_merge (kind, strips[strip].words, heads.words + carry (top, strip),
                        middles_of (slide, strip), n_places);
  }
}

/* One head serves all the strips, so it goes into the middles. */
static void
start_with_fixed_head (Slide *slide)
{
  WsSummaries heads;

  ws_summaries_fill (slide->kind, heads.words, &slide->top.fixed, slide->n_places + 1);
  ws_summaries_merge (slide->kind, slide->middles.words, heads.words, slide->middles.words,
                      slide->n_places + 1);
}

static void
end_with_tails (const Slide *slide, WsSummaries *strips)
{
  const End *bottom = &slide->bottom;
  int kind = slide->kind, n_places = slide->n_places;
  WsSummaries tails;

  if (bottom->moves)
    ws_summaries_clear (kind, tails.words, n_places + WS_STRIP_VECTOR);
  else
    ws_summaries_fill (kind, tails.words, &bottom->fixed, n_places);
  for (int spot = 0; spot < WS_FAN && spot + 1 < slide->width; spot++) {
    WsElements elements = elements_at (bottom, spot);
    int strip = (spot - bottom->spot) & LAST_SPOT;

    if (bottom->moves)
      ws_summaries_append (kind, tails.words, elements.x, elements.y, count_leaves (bottom));
    ws_summaries_merge (kind, strips[strip].words,
                        slide->top.moves ? strips[strip].words : middles_of (slide, strip),
                        tails.words + carry (bottom, strip), n_places);
  }
}

/* The strips that the others leave out, as their windows lie within one leaf. */
static void
fold_narrow_windows (const Slide *slide, WsSummaries *strips)
{
  for (int first = 0; first <= WS_FAN - slide->width; first++) {
    int strip = (first - slide->top.spot) & LAST_SPOT, place = carry (&slide->top, strip);

    ws_summaries_clear (slide->kind, strips[strip].words, slide->n_places);
    for (int spot = first; spot < first + slide->width; spot++) {
      WsElements elements = elements_at (&slide->top, spot);

      ws_summaries_append (slide->kind, strips[strip].words, elements.x + place, elements.y + place,
                           slide->n_places);
    }
  }
}

static void
slide_init (Slide *slide, int kind, WsTree *tree, guint worker, const WsRange *range, WsRows rows)
{
  WsRows first = ws_range_reach (range, (WsRows){ rows.first, rows.first + 1 });
  WsRows last = ws_range_reach (range, (WsRows){ rows.end - 1, rows.end });

  slide->tree = tree;
  slide->worker = worker;
  slide->kind = kind;
  slide->n_places = ws_strips_count_places (ws_rows_count (rows));
  slide->top = describe_end (first.first, last.first);
  slide->bottom = describe_end (first.end - 1, last.end - 1);
  slide->width = slide->top.moves && slide->bottom.moves ? ws_rows_count (first) : G_MAXINT;

  /* So they stay past the last place, and for windows that hold no whole leaf between their ends.
   */
  ws_summaries_clear (slide->kind, slide->middles.words, slide->n_places + WS_STRIP_VECTOR);
  ws_summaries_clear (slide->kind, slide->staggered_middles.words, slide->n_places);
}

void
ws_slide_summarise (int kind, WsTree *tree, guint worker, const WsRange *range, WsRows rows,
                    WsSummaries strips[WS_FAN])
{
  WsBand bands[2];
  Slide slide;

  slide_init (&slide, kind, tree, worker, range, rows);
  if (ws_range_is_fixed (range)) {
    ws_summary summary = ws_tree_summarise (tree, worker, ws_range_reach (range, rows));

    for (int strip = 0; strip < WS_FAN; strip++)
      ws_summaries_fill (kind, strips[strip].words, &summary, slide.n_places);
    return;
  }
  read_bands (&slide, ws_range_reach (range, rows), bands);
  if (slide.width > WS_FAN + 1)
    WS_WITH_CONSTANT_KIND (find_middles, kind, &slide);
  if (slide.top.moves)
    start_with_heads (&slide, strips);
  else
    start_with_fixed_head (&slide);
  end_with_tails (&slide, strips);
  fold_narrow_windows (&slide, strips);
}
