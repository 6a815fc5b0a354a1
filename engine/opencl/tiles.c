/* A step whose columns do not fit the device, or are more than a kernel's arguments. Each tile gets
 * a copy of the rows that it reads, and its results go straight to the host. */

#include "opencl/launching.h"
#include "opencl/tile-map.h"

/* In rows, and powers of two. Larger tiles would save next to nothing. */
#define MIN_SPAN 64
#define MAX_SPAN (1 << 20)
#define MAX_TILE_CELLS (1 << 26)

/* Resident inputs are not worth smaller tiles than this. */
#define MIN_SPAN_BESIDE_INPUTS 4096

typedef struct {
  WsLaunching *launch;
  WsRows rows;
  WsRow span;
  guint first_tree_need;
  WsTileMap *staged; /* what the buffers hold */
} Tiling;

/* Is given each pass in turn, with the launch's trees laid out for it. One with no rows fills the
 * upper levels of `tree`. */
typedef gboolean (*PassFunc) (Tiling *tiling, WsRows tile, guint tree, GError **error);

static WsRows
get_tile (const Tiling *tiling, WsRow first)
{
  return (WsRows){ first, MIN ((first | (tiling->span - 1)) + 1, tiling->rows.end) };
}

static void
lay_out_trees (Tiling *tiling, WsRows tile)
{
  WsLaunching *launch = tiling->launch;

  for (guint i = 0; i < launch->kernel->trees->len; i++) {
    if (ws_launching_get_tree (launch, i)->supply < 0)
      launch->trees[i] =
          ws_tree_layout_for_tile (&ws_launching_get_tree (launch, i)->source, tiling->rows,
                                   launch->launcher->cells->n_rows, tiling->span, tile);
  }
}

static gboolean
stream_tree (Tiling *tiling, guint tree, PassFunc func, GError **error)
{
  WsTreeLayout *trees = tiling->launch->trees;

  for (guint i = 0; i < tiling->launch->kernel->trees->len; i++)
    trees[i].parts[WS_HEAD] = trees[i].parts[WS_TAIL] = (WsRows){ 0, 0 };
  for (WsRow row = trees[tree].rows.first; row < trees[tree].rows.end;
       row = trees[tree].parts[WS_HEAD].end) {
    trees[tree] = ws_tree_layout_for_stream (&trees[tree], tiling->span, row);
    if (!func (tiling, (WsRows){ 0, 0 }, tree, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
visit_passes (Tiling *tiling, PassFunc func, GError **error)
{
  WsRows tile = get_tile (tiling, tiling->rows.first);

  lay_out_trees (tiling, tile);
  for (guint i = 0; i < tiling->launch->kernel->trees->len; i++) {
    if (tiling->launch->trees[i].is_streamed && !stream_tree (tiling, i, func, error))
      return FALSE;
  }
  for (; tile.first < tile.end; tile = get_tile (tiling, tile.end)) {
    lay_out_trees (tiling, tile);
    if (!func (tiling, tile, 0, error))
      return FALSE;
  }
  return TRUE;
}

static WsTileMap *
map_tile (const Tiling *tiling, WsRows tile)
{
  WsLaunching *launch = tiling->launch;

  return ws_tile_map_new (launch->kernel, launch->launcher->cells, launch->trees, tiling->rows,
                          tile, launch->parameters);
}

/* The trees' needs, then the stages'. */
static WsNeed *
get_scratch_needs (const Tiling *tiling)
{
  return &g_array_index (tiling->launch->needs, WsNeed, tiling->first_tree_need);
}

/* Raises the needs to those of this pass, and fails as soon as they cannot fit. */
static gboolean
measure_pass (Tiling *tiling, WsRows tile, guint tree, GError **error)
{
  WsLaunching *launch = tiling->launch;
  g_autoptr (WsTileMap) map = map_tile (tiling, tile);
  WsNeed *need = get_scratch_needs (tiling);

  for (guint i = 0; i < launch->kernel->trees->len; i++, need++) {
    gsize size = ws_launching_describe_tree (launch, i);

    need->size = MAX (need->size, size);
  }
  for (guint i = 0; i < ws_kernel_count_column_arguments (launch->kernel); i++, need++)
    need->size = MAX (need->size, map->lengths[i] * sizeof (WsValue));
  return ws_launching_can_fit (launch);
}

/* Finds the largest tiles that fit, if need be beside all the columns, and lists their needs. */
static gboolean
choose_span (Tiling *tiling, WsRow least, gboolean beside_columns)
{
  WsLaunching *launch = tiling->launch;
  const WsKernel *kernel = launch->kernel;
  WsLauncher *launcher = launch->launcher;

  for (tiling->span = MAX_SPAN; tiling->span >= least; tiling->span /= 2) {
    if ((gint64) tiling->span * kernel->columns->len > MAX_TILE_CELLS)
      continue;
    g_array_set_size (launch->needs, tiling->first_tree_need);
    for (guint i = 0; i < kernel->trees->len; i++)
      ws_launching_add_need (launch, launcher->trees, i, 0);
    for (guint i = 0; i < ws_kernel_count_column_arguments (kernel); i++)
      ws_launching_add_need (launch, launcher->stages, i, 0);
    for (guint i = 0; beside_columns && i < kernel->columns->len; i++)
      ws_mirror_add_need (launcher->mirror, g_array_index (kernel->columns, int, i), launch->needs);
    if (visit_passes (tiling, measure_pass, NULL))
      return TRUE;
  }
  return FALSE;
}

/* A kernel makes no text of its own. */
static gboolean
may_meet_text (const WsLaunching *launch)
{
  const WsKernel *kernel = launch->kernel;
  const WsLauncher *launcher = launch->launcher;

  for (guint i = 0; i < kernel->parameters->len; i++) {
    if (ws_is_text (launch->parameters[i]))
      return TRUE;
  }
  for (guint i = 0; i < kernel->code->reads->len; i++) {
    const WsRange *range = &g_array_index (kernel->code->reads, WsRead, i).range;

    for (int column = range->first_column;
         column < MIN (range->end_column, launcher->cells->n_columns); column++) {
      if (ws_mirror_may_hold_text (launcher->mirror, column,
                                   ws_range_reach (range, launch->assignment->rows)))
        return TRUE;
    }
  }

  /* An index may go on past the rows that are read, and a table may give text. */
  for (guint i = 0; i < kernel->supplies->len; i++) {
    if (g_array_index (kernel->supplies, WsKernelSupply, i).supply.kind >= WS_SUPPLY_INDEX)
      return TRUE;
  }
  return FALSE;
}

/* The tables of a sheet's text may be too large for a step that only handles numbers. */
static gboolean
choose_span_without_tables (Tiling *tiling)
{
  if (tiling->launch->kernel->tables->len == 0 || may_meet_text (tiling->launch))
    return FALSE;
  tiling->launch->meets_no_text = TRUE;
  ws_launching_list_inputs (tiling->launch);
  return choose_span (tiling, MIN_SPAN, FALSE);
}

/* A table that every tile searches is sent once. */
static gboolean
is_staged (const Tiling *tiling, const WsTilePiece *piece, guint index)
{
  const WsTilePiece *old;

  if (tiling->staged == NULL || index >= tiling->staged->reads->len)
    return FALSE;
  old = &g_array_index (tiling->staged->reads, WsTilePiece, index);
  return old->column == piece->column && old->offset == piece->offset &&
         old->rows.first == piece->rows.first && old->rows.end == piece->rows.end;
}

static WsSlice
get_slice (const Tiling *tiling, const WsTilePiece *piece)
{
  return (WsSlice){ &g_array_index (tiling->launch->launcher->stages, WsBuffer, piece->argument),
                    (gint64) piece->offset - piece->rows.first };
}

static gboolean
stage_pass (Tiling *tiling, WsRows tile, GError **error)
{
  WsLaunching *launch = tiling->launch;
  g_autoptr (WsTileMap) map = map_tile (tiling, tile);

  for (guint i = 0; i < map->reads->len; i++) {
    const WsTilePiece *piece = &g_array_index (map->reads, WsTilePiece, i);

    if (!is_staged (tiling, piece, i) &&
        !ws_mirror_copy_to (launch->launcher->mirror, piece->column, piece->rows,
                            get_slice (tiling, piece), error))
      return FALSE;
  }
  g_clear_pointer (&tiling->staged, ws_tile_map_free);
  tiling->staged = g_steal_pointer (&map);
  for (guint i = 0; i < launch->kernel->trees->len; i++)
    ws_launching_describe_tree (launch, i);
  return ws_launching_upload_parameters (launch, error);
}

static gboolean
enqueue_stream (Tiling *tiling, guint tree, GError **error)
{
  WsLaunching *launch = tiling->launch;
  WsTreeLayout *layout = &launch->trees[tree];

  if (!ws_launching_enqueue_lower (launch, tree, WS_HEAD, error))
    return FALSE;
  if (layout->parts[WS_HEAD].end < layout->rows.end)
    return TRUE;

  /* The upper levels are raised as one part, which reads no cell. */
  layout->parts[WS_HEAD] = layout->rows;
  ws_launching_describe_tree (launch, tree);
  return ws_launching_upload_parameters (launch, error) &&
         ws_launching_enqueue_upper (launch, tree, error);
}

static gboolean
enqueue_tile_tree (Tiling *tiling, WsRows tile, guint tree, GError **error)
{
  WsLaunching *launch = tiling->launch;
  const WsTreeLayout *layout = &launch->trees[tree];

  if (ws_launching_get_tree (launch, tree)->supply >= 0)
    return tile.first > tiling->rows.first || ws_launching_enqueue_upper (launch, tree, error);
  if (!layout->is_streamed)
    return ws_launching_enqueue_lower (launch, tree, WS_HEAD, error) &&
           ws_launching_enqueue_upper (launch, tree, error);
  return layout->n_lower_levels == 0 ||
         (ws_launching_enqueue_lower (launch, tree, WS_HEAD, error) &&
          ws_launching_enqueue_lower (launch, tree, WS_TAIL, error));
}

static gboolean
receive_results (Tiling *tiling, WsRows tile, GError **error)
{
  WsLaunching *launch = tiling->launch;

  for (guint i = 0; i < tiling->staged->stores->len; i++) {
    const WsTilePiece *piece = &g_array_index (tiling->staged->stores, WsTilePiece, i);

    for (WsRows rest = tile, dirty; rest.first < rest.end; rest.first = dirty.end) {
      dirty = ws_row_set_first_in (launch->assignment->dirty[i], rest);
      if (!ws_mirror_receive (launch->launcher->mirror, piece->column, dirty,
                              get_slice (tiling, piece), error))
        return FALSE;
    }
  }
  return TRUE;
}

static gboolean
enqueue_tile (Tiling *tiling, WsRows tile, GError **error)
{
  for (guint i = 0; i < tiling->launch->kernel->trees->len; i++) {
    if (!enqueue_tile_tree (tiling, tile, i, error))
      return FALSE;
  }
  return ws_launching_enqueue_rows (tiling->launch, tile, error) &&
         receive_results (tiling, tile, error);
}

/* It stops the passes with no error when the rest would be of no use. */
static gboolean
run_pass (Tiling *tiling, WsRows tile, guint tree, GError **error)
{
  const WsAssignment *assignment = tiling->launch->assignment;
  WsLauncher *launcher = tiling->launch->launcher;

  return stage_pass (tiling, tile, error) &&
         (ws_rows_count (tile) == 0 ? enqueue_stream (tiling, tree, error)
                                    : enqueue_tile (tiling, tile, error)) &&
         ws_queue_wait (launcher->queue, error) &&
         ws_mirror_collect (launcher->mirror, TRUE, error) && *assignment->needs_host == 0 &&
         !g_cancellable_is_cancelled (assignment->cancellable);
}

/* So that the next recalculation copies them within the device. */
static gboolean
upload_read_columns (Tiling *tiling, GError **error)
{
  WsLaunching *launch = tiling->launch;
  WsLauncher *launcher = launch->launcher;
  g_autoptr (WsTileMap) map = NULL;

  for (guint i = 0; i < launch->kernel->trees->len; i++)
    launch->trees[i].parts[WS_HEAD] = launch->trees[i].parts[WS_TAIL] = (WsRows){ 0, 0 };
  map = map_tile (tiling, tiling->rows);
  for (guint i = 0; i < map->reads->len; i++) {
    const WsTilePiece *piece = &g_array_index (map->reads, WsTilePiece, i);

    if (!ws_mirror_upload (launcher->mirror, piece->column, piece->rows, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
prepare (Tiling *tiling, gboolean keeps_inputs, GError **error)
{
  WsLaunching *launch = tiling->launch;
  guint n_arguments = tiling->first_tree_need + launch->kernel->trees->len +
                      ws_kernel_count_column_arguments (launch->kernel);

  if (!ws_launching_make_room (launch, error))
    return FALSE;
  g_array_set_size (launch->needs, n_arguments);
  return ws_launching_reserve (launch, n_arguments, error) &&
         ws_launching_upload_inputs (launch, error) &&
         (!keeps_inputs || upload_read_columns (tiling, error));
}

static gboolean
check_host_memory (const WsLaunching *launch, GError **error)
{
  guint64 n_cells = 0;

  for (guint i = 0; i < launch->kernel->code->stores->len; i++)
    n_cells += ws_row_set_count_in (launch->assignment->dirty[i], launch->assignment->rows);
  return ws_chunk_cache_check_memory (launch->launcher->chunks, n_cells, error);
}

WsLaunchOutcome
ws_launching_run_tiles (WsLaunching *launch, GError **error)
{
  Tiling tiling = { .launch = launch, .rows = launch->assignment->rows };
  gboolean keeps_inputs;
  GError *cause = NULL;

  ws_launching_list_inputs (launch);
  tiling.first_tree_need = launch->needs->len;

  /* A processor copies from the host's cells just as fast. */
  keeps_inputs = launch->kernel->is_wide && !launch->kernel->for_cpu &&
                 choose_span (&tiling, MIN_SPAN_BESIDE_INPUTS, TRUE);
  if (!keeps_inputs && !choose_span (&tiling, MIN_SPAN, FALSE) &&
      !choose_span_without_tables (&tiling))
    return WS_LAUNCH_TOO_LARGE;

  if (check_host_memory (launch, &cause) && prepare (&tiling, keeps_inputs, &cause))
    visit_passes (&tiling, run_pass, &cause);
  g_clear_pointer (&tiling.staged, ws_tile_map_free);
  if (cause == NULL)
    return WS_LAUNCH_DONE;
  g_propagate_error (error, cause);
  return WS_LAUNCH_FAILED;
}
