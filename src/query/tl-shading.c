#include "tl-shading.h"

#include "tl-link-index.h"
#include "tl-links.h"
#include "tl-tally-record.h"

#define N_SCALE_SAMPLES 4096
#define SCALE_OUTLIERS 0.01

/* Nodes from this level up, of 4,096 spans or more, look at the cancellable. */
#define CANCEL_LEVEL 4

const char *const tl_colour_by_ids[] = { "kind", "name", "row", NULL };

typedef struct {
  TlShading *shading;
  GCancellable *cancellable;
  GArray *tallies;
} Build;

static gboolean
has_range (const TlHighlight *self)
{
  return self->low > -G_MAXDOUBLE || self->high < G_MAXDOUBLE;
}

TlHighlight
tl_highlight_generalise (const TlHighlight *self)
{
  TlHighlight general = TL_NO_HIGHLIGHT;

  general.text = self->text;
  general.whole_name = self->whole_name;
  general.on_path = self->on_path;
  return general;
}

gboolean
tl_highlight_is_set (const TlHighlight *self)
{
  return !tl_highlight_equal (self, &TL_NO_HIGHLIGHT);
}

gboolean
tl_highlight_equal (const TlHighlight *a, const TlHighlight *b)
{
  return g_strcmp0 (a->text, b->text) == 0 && a->kind == b->kind && a->name == b->name &&
         a->row == b->row && a->more_rows == b->more_rows && a->chain == b->chain &&
         a->low == b->low && a->high == b->high && a->whole_name == b->whole_name &&
         a->on_path == b->on_path;
}

TlLaneKeys
tl_shading_get_lane_keys (const TlShading *self, guint32 lane)
{
  const TlLane *spans = &self->index->view->lanes[lane];
  TlLaneKeys keys = { spans, self->label_keys };

  if (self->colour_by == TL_COLOUR_BY_ROW)
    keys.row_key = spans->row % TL_N_COLOURS * 2;
  if (self->highlight.row != TL_NONE &&
      spans->row - self->highlight.row > self->highlight.more_rows)
    keys.row_key |= TL_KEY_DIMMED;
  if (has_range (&self->highlight))
    keys.range = &self->highlight;
  if (self->members != NULL)
    keys.members = tl_span_set_get_bits (self->members, lane);
  return keys;
}

static void
assign_keys (TlShading *self, GCancellable *cancellable)
{
  const TlView *view = self->index->view;
  const TlHighlight *highlight = &self->highlight;
  g_autofree guint8 *name_keys = g_new0 (guint8, view->names.n_keys);
  gboolean by_kind = self->colour_by == TL_COLOUR_BY_KIND && !self->gradient;

  self->kind_colours = tl_colour_order_kinds (self->index, self->model);
  if (self->colour_by == TL_COLOUR_BY_NAME)
    self->name_colours =
        tl_colour_order_names (self->index, &self->names, self->model, cancellable);
  for (guint32 i = 0; i < self->names.n_used; i++)
    name_keys[self->names.used[i]] = self->name_colours[self->names.used[i]] * 2;
  for (guint32 i = 0; i < view->names.n_keys && highlight->whole_name != NULL; i++)
    name_keys[i] |= !g_str_equal (tl_view_get_name (view, i), highlight->whole_name);

  if (highlight->text != NULL) {
    g_autofree char *wanted = g_utf8_casefold (highlight->text, -1);

    for (guint32 i = 0; i < view->names.n_keys && !g_cancellable_is_cancelled (cancellable); i++) {
      g_autofree char *name = g_utf8_casefold (tl_view_get_name (view, i), -1);

      name_keys[i] |= strstr (name, wanted) == NULL;
    }
  }

  self->n_keys = 2 * (by_kind ? MAX (view->n_kinds, 1) : TL_N_COLOURS);
  self->label_keys = g_new (guint32, view->n_labels);
  for (guint32 i = 0; i < view->n_labels; i++) {
    TlLabel label = view->labels[i];

    self->label_keys[i] = name_keys[label.name] | (by_kind ? 2 * label.kind : 0) |
                          (highlight->kind != TL_NONE && highlight->kind != label.kind) |
                          (highlight->name != TL_NONE && highlight->name != label.name);
  }
}

static TlShade
choose_shade (const TlTally *keys)
{
  guint32 best = 0;
  guint64 best_score = 0;

  for (guint32 i = 0; i < keys->n_used; i++) {
    guint32 key = keys->used[i];
    guint64 score = (guint64) (~key & TL_KEY_DIMMED) << 63 | (guint64) keys->times[key];

    best ^= (best ^ key) & -(guint32) (score > best_score);
    best_score = MAX (score, best_score);
  }
  return (TlShade){ best, (float) tl_tally_get (keys, best) };
}

typedef struct {
  const TlTree *tree;
  TlLaneKeys keys;
  gboolean gradient;
  TlShade *shades;
  TlTally *tallies; /* by level */
  GCancellable *cancellable;
  guint32 matches;
} Walk;

/* Instants have no weight in a mean, unless there is nothing else. */
static double
weigh (gint64 time)
{
  return (double) time + 1e-9;
}

static float
average_children (const Walk *walk, guint level, TlSlice children)
{
  const TlTree *tree = walk->tree;
  double sum = 0;
  double weights = 0;

  for (guint32 i = children.first; i < children.last; i++) {
    double weight = weigh (level == 0 ? tl_lane_get_duration (tree->lane, i)
                                      : tl_tree_get_level (tree, level - 1)[i].time);

    sum += weight * (level == 0 ? tl_lane_get_measure (tree->lane, i)
                                : walk->shades[tree->level_starts[level - 1] + i].amount);
    weights += weight;
  }
  return (float) (sum / weights);
}

/* On copies, which can stay in registers. */
static void
tally_spans (Walk *walk, TlSlice spans, TlTally *into)
{
  const TlLaneKeys keys = walk->keys;
  TlTally tally = *into;
  guint32 matches = 0;

  for (guint32 i = spans.first; i < spans.last; i++) {
    guint32 key = tl_lane_keys_get (&keys, i);

    tl_tally_add (&tally, key, tl_lane_get_duration (keys.lane, i));
    matches += ~key & TL_KEY_DIMMED;
  }
  *into = tally;
  walk->matches += matches;
}

/* Leaves the node's time per key in the tally of its level. */
static void
shade_node (Walk *walk, guint level, guint32 node)
{
  TlSlice children = tl_tree_get_children (walk->tree, level, node);
  TlShade *shade = &walk->shades[walk->tree->level_starts[level] + node];
  TlTally *tally = &walk->tallies[level];

  tl_tally_empty (tally);
  if (level >= CANCEL_LEVEL && g_cancellable_is_cancelled (walk->cancellable))
    return;
  if (level == 0)
    tally_spans (walk, children, tally);
  for (guint32 i = children.first; i < children.last && level > 0; i++) {
    shade_node (walk, level - 1, i);
    tl_tally_add_all (tally, &walk->tallies[level - 1]);
  }

  *shade = choose_shade (tally);
  if (walk->gradient)
    shade->amount = average_children (walk, level, children);
}

static void
shade_lane (gsize item, guint worker, gpointer data)
{
  Build *build = data;
  TlShading *self = build->shading;
  Walk walk = {
    .tree = &self->index->trees[item],
    .keys = tl_shading_get_lane_keys (self, item),
    .gradient = self->gradient,
    .shades = (TlShade *) tl_shading_get_shades (self, item),
    .tallies = &g_array_index (build->tallies, TlTally, (gsize) worker * TL_MAX_DEPTH),
    .cancellable = build->cancellable,
  };

  if (!g_cancellable_is_cancelled (build->cancellable))
    shade_node (&walk, walk.tree->depth - 1, 0);
  self->matches[item] = walk.matches;
}

static int
compare_doubles (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

/* Samples the measure evenly over the spans' time, so that a few brief outliers cannot squeeze all
 * the rest into one colour. */
static void
choose_scale (TlShading *self, const TlIndex *index)
{
  const TlView *view = index->view;
  g_autoptr (GArray) samples = g_array_new (FALSE, FALSE, sizeof (double));
  double total = 0;
  double time = 0;

  for (guint32 i = 0; i < view->n_lanes; i++)
    total += (double) tl_tree_get_root (&index->trees[i])->time + view->lanes[i].n_spans;

  for (guint32 position = 0; position < view->n_lanes; position++) {
    const TlLane *lane = &view->lanes[position];

    for (guint32 i = 0; i < lane->n_spans; i++) {
      double measure = tl_lane_get_measure (lane, i);

      if (i % TL_CANCEL_STRIDE == 0 && !tl_store_check (self->shades.store, NULL))
        return;
      time += (double) tl_lane_get_duration (lane, i) + 1;
      while (samples->len * total < time * N_SCALE_SAMPLES)
        g_array_append_val (samples, measure);
    }
  }

  if (samples->len > 0) {
    guint outliers = (guint) (samples->len * SCALE_OUTLIERS);

    g_array_sort (samples, compare_doubles);
    self->low = g_array_index (samples, double, outliers);
    self->high = g_array_index (samples, double, samples->len - 1 - outliers);
  }
}

static void
scan_for_colours (TlShading *self, GCancellable *cancellable)
{
  const TlIndex *model = self->model;

  if (self->colour_by == TL_COLOUR_BY_NAME)
    self->names = tl_rank_names (self->index->view, cancellable);
  if (self->gradient)
    choose_scale (self,
                  model != NULL && g_str_equal (model->view->info.id, self->index->view->info.id)
                      ? model
                      : self->index);
}

/* What the scans find. */
static void
record_shading (TlRecord *record, gpointer data)
{
  TlShading *self = data;
  const TlView *view = self->index->view;

  if (record->is_loading && self->colour_by == TL_COLOUR_BY_NAME)
    self->names = tl_tally_new (view->names.n_keys);
  tl_tally_record (&self->names, record);
  TL_RECORD (record, self->low);
  TL_RECORD (record, self->high);
  tl_record_bytes (record, self->matches, view->n_lanes * sizeof *self->matches);
  tl_record_column (record, &self->shades);
}

static gboolean
load_kept (TlShading *self, const char *part)
{
  g_autoptr (TlStore) store = tl_store_open_part (self->index->store, part);

  if (store != NULL && tl_record_load (store, record_shading, self)) {
    assign_keys (self, NULL);
    return TRUE;
  }
  tl_tally_clear (&self->names);
  self->names.n_used = 0;
  tl_column_clear (&self->shades);
  return FALSE;
}

TlShading *
tl_shading_new (TlIndex *index, TlColourBy colour_by, const TlHighlight *highlight,
                GCancellable *cancellable, GError **error)
{
  return tl_shading_new_in_context (index, colour_by, highlight, &(TlShadingContext){ NULL },
                                    cancellable, error);
}

TlShading *
tl_shading_new_in_context (TlIndex *index, TlColourBy colour_by, const TlHighlight *highlight,
                           const TlShadingContext *context, GCancellable *cancellable,
                           GError **error)
{
  const TlView *view = index->view;
  g_autoptr (TlShading) self = g_atomic_rc_box_new0 (TlShading);
  g_autoptr (GArray) tallies = NULL;
  gsize n_shades = 0;
  const char *part; /* its name in the cache, if nothing but the index and @colour_by decides it */

  self->index = tl_index_ref (index);
  self->model = context->model != NULL ? tl_index_ref (context->model) : NULL;
  self->colour_by = colour_by;
  self->gradient = colour_by == TL_COLOUR_BY_KIND && view->info.measure != TL_MEASURE_NONE;
  self->highlight = highlight != NULL ? *highlight : TL_NO_HIGHLIGHT;
  self->highlight.text = g_strdup (self->highlight.text);
  self->matches = g_new (guint32, view->n_lanes);
  self->first_shades = g_new (gsize, view->n_lanes);

  for (guint32 i = 0; i < view->n_lanes; i++) {
    self->first_shades[i] = n_shades;
    n_shades += tl_tree_get_n_nodes (&index->trees[i]);
  }

  /* Whatever is shaded is about to be painted, links and all. */
  if (!tl_index_prepare_links (index, cancellable, error))
    return NULL;
  part = tl_highlight_is_set (&self->highlight) || context->path != NULL || context->model != NULL
             ? NULL
             : tl_colour_by_ids[colour_by];
  if (load_kept (self, part))
    return g_steal_pointer (&self);
  self->shades.store = tl_store_new_part (index->store, part, cancellable);
  if (!tl_column_grow (&self->shades, n_shades * sizeof (TlShade), error))
    return NULL;

  if (context->path != NULL)
    self->members = tl_span_set_ref (context->path);
  else if (self->highlight.chain != 0 &&
           (self->members =
                tl_links_find_chain (view, self->highlight.chain, cancellable, error)) == NULL)
    return NULL;
  scan_for_colours (self, cancellable);
  assign_keys (self, cancellable);

  tallies = tl_tallies_new (tl_parallel_get_n_workers () * TL_MAX_DEPTH, self->n_keys);
  tl_parallel_for (view->n_lanes, shade_lane, &(Build){ self, cancellable, tallies });
  return tl_record_save (self->shades.store, record_shading, self, error) ? g_steal_pointer (&self)
                                                                          : NULL;
}

TlShading *
tl_shading_ref (TlShading *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
finalize (gpointer data)
{
  TlShading *self = data;

  tl_index_unref (self->index);
  g_free (self->highlight.text);
  g_clear_pointer (&self->model, tl_index_unref);
  g_clear_pointer (&self->members, tl_span_set_unref);
  g_free (self->name_colours);
  g_free (self->kind_colours);
  g_free (self->label_keys);
  tl_tally_clear (&self->names);
  g_free (self->matches);
  g_free (self->first_shades);
  tl_column_clear (&self->shades);
}

void
tl_shading_unref (TlShading *self)
{
  g_atomic_rc_box_release_full (self, finalize);
}
