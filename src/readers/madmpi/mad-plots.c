#include "mad-plots.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "mad-curves.h"
#include "mad-family.h"
#include "mad-overlap.h"

/* The corner and the colour scales of the benchmark's own maps. Below the corner, the timer's noise
 * outweighs what is measured. */
#define MIN_SIZE 2048
#define MIN_COMPUTATION 20
#define MAX_OVERHEAD 2
#define MIN_LOAD_OVERHEAD 0.1
#define MAX_LOAD_OVERHEAD 10000

typedef struct {
  gint64 size;
  gint64 param;
} Corner;

/* A short run may lie wholly below the usual corner, and is then shown from its start. */
static Corner
find_corner (const MadOverlap *overlap, const GArray *sizes)
{
  const GPtrArray *blocks = overlap->benchmark->blocks;
  gint64 last_size = g_array_index (sizes, gint64, sizes->len - 1);
  gint64 last_param = ((const MadBlock *) blocks->pdata[blocks->len - 1])->param;
  Corner corner = { last_size > MIN_SIZE ? MIN_SIZE : 1, 0 };

  if (!overlap->by_threads)
    corner.param = last_param > MIN_COMPUTATION ? MIN_COMPUTATION : 1;
  return corner;
}

typedef struct {
  GArray *x;
  GArray *y;
  GArray *values;
  GPtrArray *hints;
} Cells;

static void
append_cells (Cells *cells, const MadOverlap *overlap, const MadBlock *block, Corner corner)
{
  for (guint i = 0; block->param >= corner.param && i < block->rows->len; i++) {
    const MadRow *row = &g_array_index (block->rows, MadRow, i);
    double measured = row->figures[MAD_MIN];
    double ratio = mad_overlap_get_ratio (overlap, row->size, block->param, measured);

    if (row->size < corner.size || isnan (ratio))
      continue;
    g_array_append_vals (cells->x, &(double){ (double) row->size }, 1);
    g_array_append_vals (cells->y, &(double){ (double) block->param }, 1);
    g_array_append_val (cells->values, ratio);
    g_ptr_array_add (cells->hints,
                     g_strdup_printf (_ ("Measured: %.3f µs\nReference: %.3f µs"), measured,
                                      mad_block_get_min (overlap->reference, row->size)));
  }
}

static void
add_reference_line (TlPlot *plot, const MadOverlap *overlap, const GArray *sizes, Corner corner)
{
  g_autofree double *x = g_new (double, sizes->len);
  g_autofree double *y = g_new (double, sizes->len);
  gsize n = 0;

  for (guint i = 0; i < sizes->len; i++) {
    gint64 size = g_array_index (sizes, gint64, i);

    x[n] = (double) size;
    y[n] = mad_block_get_min (overlap->reference, size);
    n += size >= corner.size;
  }
  tl_plot_add_series (plot, &(TlSeriesInfo){ sizeof (TlSeriesInfo), _ ("Communication alone"), n, x,
                                             y, .reference = TRUE });
}

static TlPlot *
begin_map (TlTrace *trace, const MadOverlap *overlap)
{
  g_autofree char *reference = mad_overlap_dup_reference_name (overlap);
  const char *short_reference = reference + strlen (MAD_PREFIX);
  TlAxisInfo x = mad_family_make_size_axis (overlap->benchmark);
  TlAxisInfo y = { sizeof y, _ ("Computation"), _ ("µs"), .log = TRUE };
  TlAxisInfo colour = { sizeof colour, _ ("Overhead ratio"), .has_min = TRUE, .has_max = TRUE };
  TlPlotInfo info = { .id = "", .type = TL_PLOT_HEAT_MAP, .x = &x, .y = &y, .colour = &colour };
  g_autofree char *note = NULL;

  if (overlap->by_threads) {
    y = (TlAxisInfo){ sizeof y, _ ("Computing threads"), .integer = TRUE };
    colour.log = TRUE;
    colour.min = MIN_LOAD_OVERHEAD;
    colour.max = MAX_LOAD_OVERHEAD;
    note = g_strdup_printf (_ ("Extra time as a multiple of %s."), short_reference);
  } else {
    colour.max = MAX_OVERHEAD;
    /* A whole number is the same in every locale, and this note goes into figures. */
    note = g_strdup_printf (_ ("0 is full overlap, 1 is none. Reference: %s; lat0: %.0f ns."),
                            short_reference, overlap->lat0 * 1000);
  }
  info.title = _ ("overhead");
  info.note = note;
  return mad_family_add_plot (trace, overlap->benchmark, info);
}

/* Returns: FALSE if no cell has a ratio */
static gboolean
add_map (TlTrace *trace, const MadOverlap *overlap)
{
  g_autoptr (GArray) sizes = mad_benchmark_list_sizes (overlap->benchmark);
  g_autoptr (GArray) x = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) y = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GPtrArray) hints = g_ptr_array_new_with_free_func (g_free);
  Corner corner = find_corner (overlap, sizes);
  TlPlot *plot;

  for (guint b = 0; b < overlap->benchmark->blocks->len; b++)
    append_cells (&(Cells){ x, y, values, hints }, overlap, overlap->benchmark->blocks->pdata[b],
                  corner);
  if (values->len == 0)
    return FALSE;

  plot = begin_map (trace, overlap);
  tl_plot_add_series (plot, &(TlSeriesInfo){
                                .size = sizeof (TlSeriesInfo),
                                .n_points = values->len,
                                .x = &g_array_index (x, double, 0),
                                .y = &g_array_index (y, double, 0),
                                .values = &g_array_index (values, double, 0),
                                .hints = (const char *const *) hints->pdata,
                            });
  if (!overlap->by_threads)
    add_reference_line (plot, overlap, sizes, corner);
  return TRUE;
}

void
mad_add_plots (TlTrace *trace, const MadResults *results, const GArray *overlaps)
{
  for (guint i = 0; i < results->benchmarks->len; i++) {
    const MadBenchmark *benchmark = results->benchmarks->pdata[i];
    const MadOverlap *overlap = mad_find_overlap (overlaps, benchmark);

    if (overlap == NULL)
      mad_add_curves (trace, benchmark);
    else
      mad_add_time_curve (trace, benchmark, !add_map (trace, overlap));
  }
}
