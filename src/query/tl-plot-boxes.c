/* The shapes that have an area: bars, a histogram's bins and a heat map's cells. */
#include "tl-plot-shapes-private.h"

#include "tl-format.h"

#define BAR_SHARE 0.76
#define MAX_BINS 80

/* Bars */

typedef struct {
  TlPlotShapes *shapes;
  GHashTable *places;  /* a label and which repeat of it → its place + 1 */
  GHashTable *repeats; /* label → how often the current series has had it */
  GArray *stacks;      /* TlBounds, by place */
} Bars;

/* Series share the place of a label, but one series that repeats a label gets another. */
static guint
find_place (Bars *bars, const TlSeries *series, gsize point)
{
  const char *given = tl_series_text (series->info.labels, point);
  const char *label = given != NULL ? given : "";
  guint repeat = GPOINTER_TO_UINT (g_hash_table_lookup (bars->repeats, label));
  g_autofree char *shown =
      bars->shapes->plot->info.stacked && series->source != NULL
          ? g_strconcat (series->source, given != NULL ? " · " : "", label, NULL)
          : g_strdup (label);
  g_autofree char *key = g_strdup_printf ("%u %s", repeat, shown);
  guint place = GPOINTER_TO_UINT (g_hash_table_lookup (bars->places, key));

  g_hash_table_insert (bars->repeats, (gpointer) label, GUINT_TO_POINTER (repeat + 1));
  if (place == 0) {
    g_ptr_array_add (bars->shapes->labels, g_steal_pointer (&shown));
    place = bars->shapes->labels->len;
    g_array_set_size (bars->stacks, place);
    g_hash_table_insert (bars->places, g_steal_pointer (&key), GUINT_TO_POINTER (place));
  }
  return place - 1;
}

static void
add_bar (Bars *bars, guint series, gsize point, guint slot)
{
  TlPlotShapes *self = bars->shapes;
  TlShape shape = tl_shape_from_point (self->plot, series, point);
  guint place = find_place (bars, tl_plot_get_series (self->plot, series), point);
  double width = BAR_SHARE / self->n_slots;
  double left = place + (1 - BAR_SHARE) / 2 + slot * width;
  TlBounds *stack = &g_array_index (bars->stacks, TlBounds, place);
  double *foot = shape.y < 0 ? &stack->low : &stack->high;

  shape.x = left + width / 2;
  if (!tl_plot_shapes_admit (self, shape.x, shape.y))
    return;

  shape.box[0] = (TlBounds){ left, left + width };
  shape.box[1] = (TlBounds){ *foot + MIN (shape.y, 0), *foot + MAX (shape.y, 0) };
  shape.range = (TlBounds){ *foot + shape.range.low, *foot + shape.range.high };
  *foot += self->plot->info.stacked ? shape.y : 0;
  tl_plot_shapes_add (self, &shape, TRUE);
}

typedef struct {
  double length;
  const TlSeries *series;
  gsize point;
} Rank;

static int
compare_ranks (gconstpointer a, gconstpointer b)
{
  return (((const Rank *) a)->length < ((const Rank *) b)->length) -
         (((const Rank *) a)->length > ((const Rank *) b)->length);
}

static void
place_by_rank (Bars *bars)
{
  const TlPlot *plot = bars->shapes->plot;
  g_autoptr (GArray) ranks = g_array_new (FALSE, FALSE, sizeof (Rank));

  for (guint i = 0; i < plot->series->len; i++) {
    const TlSeries *series = tl_plot_get_series (plot, i);

    for (gsize point = 0; point < series->info.n_points; point++)
      g_array_append_vals (
          ranks,
          &(Rank){ fmax (tl_shape_from_point (plot, i, point).y, -G_MAXDOUBLE), series, point }, 1);
  }
  g_array_sort (ranks, compare_ranks);
  for (guint i = 0; i < ranks->len; i++) {
    g_hash_table_remove_all (bars->repeats);
    find_place (bars, g_array_index (ranks, Rank, i).series, g_array_index (ranks, Rank, i).point);
  }
}

void
tl_plot_shapes_add_bars (TlPlotShapes *self)
{
  const TlPlot *plot = self->plot;
  g_autoptr (GHashTable) places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) repeats = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GArray) stacks = g_array_new (FALSE, TRUE, sizeof (TlBounds));
  Bars bars = { self, places, repeats, stacks };

  if (plot->info.ranked)
    place_by_rank (&bars);
  self->n_slots = plot->info.stacked ? 1 : MAX (plot->series->len, 1);
  for (guint series = 0; series < plot->series->len; series++) {
    g_hash_table_remove_all (repeats);
    for (gsize i = 0; i < tl_plot_get_series (plot, series)->info.n_points; i++)
      add_bar (&bars, series, i, plot->info.stacked ? 0 : series);
  }
  self->x = (TlBounds){ 0, MAX (self->labels->len, 1) };
}

/* Bins */

/* Bins are equal on the axis, so on a log axis this counts in powers of ten. */
typedef struct {
  double from;
  double width;
  guint n_bins;
} Bins;

static Bins
choose_bins (const TlAxisInfo *axis, TlBounds bounds, gsize n_samples)
{
  double low = tl_axis_info_warp (axis, bounds.low);
  double high = tl_axis_info_warp (axis, bounds.high);
  double wanted = CLAMP (2 * cbrt ((double) n_samples), 4, MAX_BINS);
  double rough = high > low ? (high - low) / wanted : MAX (fabs (low), 1) / 10;
  Bins bins = { .width = tl_round_step (MAX (MAX (rough, fabs (high) * 1e-12), 1e-290)) };

  if (axis->integer && !axis->log)
    bins.width = MAX (bins.width, 1);
  bins.from = floor (low / bins.width + 1e-9) * bins.width;
  bins.n_bins = (guint) MAX ((high - bins.from) / bins.width + 1e-9, 0) + 1;
  return bins;
}

static void
add_bins (TlPlotShapes *self, guint series, const GArray *samples, Bins bins)
{
  const TlAxisInfo *axis = self->plot->info.x;
  g_autofree gsize *counts = g_new0 (gsize, bins.n_bins);

  for (guint i = 0; i < samples->len; i++) {
    double sample = tl_axis_info_warp (axis, g_array_index (samples, double, i));

    /* 0.3 / 0.1 is a little under 3, yet 0.3 belongs to the bin that it starts. */
    counts[(guint) CLAMP ((sample - bins.from) / bins.width + 1e-9, 0, bins.n_bins - 1)]++;
  }

  for (guint i = 0; i < bins.n_bins; i++) {
    TlBounds edges = { tl_axis_info_unwarp (axis, bins.from + i * bins.width),
                       tl_axis_info_unwarp (axis, bins.from + (i + 1) * bins.width) };
    TlShape shape = { series,       i,
                      edges.low,    (double) counts[i],
                      TL_NO_BOUNDS, { edges, { 0, (double) counts[i] } } };

    if (counts[i] > 0)
      tl_plot_shapes_add (self, &shape, TRUE);
  }
}

void
tl_plot_shapes_add_bins (TlPlotShapes *self)
{
  const TlPlot *plot = self->plot;
  g_autoptr (GPtrArray) admitted = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  double any_count = plot->info.y->has_max ? plot->info.y->max : MAX (plot->info.y->min, 1);
  TlBounds bounds = TL_NO_BOUNDS;
  guint n_filled = 0;
  gsize most = 0;

  for (guint series = 0; series < plot->series->len; series++) {
    const TlSeriesInfo *info = &tl_plot_get_series (plot, series)->info;
    GArray *samples = g_array_new (FALSE, FALSE, sizeof (double));

    for (gsize i = 0; !info->reference && i < info->n_points; i++) {
      double sample = tl_series_number (info->x, i);

      if (tl_plot_shapes_admit (self, sample, any_count)) {
        g_array_append_val (samples, sample);
        tl_bounds_include (&bounds, plot->info.x, sample);
      }
    }
    most = MAX (most, samples->len);
    n_filled += samples->len > 0;
    g_ptr_array_add (admitted, samples);
  }

  self->n_slots = MAX (n_filled, 1);
  for (guint series = 0; most > 0 && series < admitted->len; series++)
    add_bins (self, series, g_ptr_array_index (admitted, series),
              choose_bins (plot->info.x, bounds, most));
}

/* Cells */

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static void
keep_distinct (GArray *numbers)
{
  double *data = &g_array_index (numbers, double, 0);
  guint n_kept = 0;

  g_array_sort (numbers, compare_numbers);
  for (guint i = 0; i < numbers->len; i++)
    if (n_kept == 0 || data[i] != data[n_kept - 1])
      data[n_kept++] = data[i];
  g_array_set_size (numbers, n_kept);
}

/* An outer cell reaches as far outwards as it does inwards. */
static TlBounds
find_edges (const TlAxisInfo *axis, const GArray *grid, double value)
{
  guint place = 0;
  double middle = tl_axis_info_warp (axis, value);
  double before = NAN;
  double after = NAN;

  g_array_binary_search ((GArray *) grid, &value, compare_numbers, &place);
  if (place > 0)
    before = middle - tl_axis_info_warp (axis, g_array_index (grid, double, place - 1));
  if (place + 1 < grid->len)
    after = tl_axis_info_warp (axis, g_array_index (grid, double, place + 1)) - middle;
  if (grid->len == 1)
    before = 1;
  return (TlBounds){ tl_axis_info_unwarp (axis, middle - (isnan (before) ? after : before) / 2),
                     tl_axis_info_unwarp (axis, middle + (isnan (after) ? before : after) / 2) };
}

void
tl_plot_shapes_add_cells (TlPlotShapes *self, guint series)
{
  const TlPlotInfo *plot = &self->plot->info;
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (TlShape));
  g_autoptr (GArray) xs = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) ys = g_array_new (FALSE, FALSE, sizeof (double));

  for (gsize i = 0; i < tl_plot_get_series (self->plot, series)->info.n_points; i++) {
    TlShape cell = tl_shape_from_point (self->plot, series, i);

    if (!tl_plot_shapes_admit (self, cell.x, cell.y))
      continue;
    g_array_append_val (xs, cell.x);
    g_array_append_val (ys, cell.y);
    self->n_infinite += isinf (cell.value) != 0;
    if (isfinite (cell.value))
      g_array_append_val (cells, cell);
  }
  if (cells->len == 0)
    return;
  keep_distinct (xs);
  keep_distinct (ys);

  for (guint i = 0; i < cells->len; i++) {
    TlShape *cell = &g_array_index (cells, TlShape, i);

    cell->range = TL_NO_BOUNDS;
    cell->box[0] = find_edges (plot->x, xs, cell->x);
    cell->box[1] = find_edges (plot->y, ys, cell->y);
    self->n_uncoloured += plot->colour->log && !plot->colour->has_min && cell->value <= 0;
    tl_bounds_include (&self->colour, plot->colour, cell->value);
    tl_plot_shapes_add (self, cell, TRUE);
  }
}
