#include "support.h"
#include "tl-plot-shapes.h"

static void
assert_bounds (TlBounds bounds, double low, double high)
{
  assert_near (bounds.low, low);
  assert_near (bounds.high, high);
}

static void
test_left_out (void)
{
  g_autoptr (TlPlot) plot =
      NEW_PLOT (.x = AXIS (.has_max = TRUE, .max = 7), .y = AXIS (.log = TRUE));
  g_autoptr (TlPlotShapes) shapes = NULL;
  g_autofree char *text = NULL;

  ADD_SERIES (plot, 8, .x = NUMBERS (1, 2, 3, 4, 5, 6, 7, 8),
              .y = NUMBERS (2, 0, -1, NAN, INFINITY, 5, 6, 1e9));
  shapes = tl_plot_shapes_new (plot);
  text = tl_plot_shapes_explain (shapes);

  g_assert_cmpuint (shapes->shapes->len, ==, 3);
  g_assert_false (tl_plot_shapes_get (shapes, 1)->is_joined);
  g_assert_true (tl_plot_shapes_get (shapes, 2)->is_joined);
  assert_bounds (shapes->y, 2, 6);
  g_assert_cmpstr (text, ==,
                   "The log axis leaves out 2 points that are not above 0. "
                   "1 infinite value is left out.");
}

static void
test_grouped_bars (void)
{
  g_autoptr (TlPlot) plot = NEW_PLOT (.type = TL_PLOT_BARS);
  g_autoptr (TlPlotShapes) shapes = NULL;

  ADD_SERIES (plot, 3, .labels = TEXTS ("a", "b", "a"), .y = NUMBERS (1, -2, 3));
  ADD_SERIES (plot, 2, .labels = TEXTS ("c", "b"), .y = NUMBERS (4, 5));
  shapes = tl_plot_shapes_new (plot);

  g_assert_cmpuint (shapes->labels->len, ==, 4);
  g_assert_cmpstr (g_ptr_array_index (shapes->labels, 2), ==, "a");
  assert_bounds (tl_plot_shapes_get (shapes, 1)->box[0], 1.12, 1.5);
  assert_bounds (tl_plot_shapes_get (shapes, 1)->box[1], -2, 0);
  assert_bounds (tl_plot_shapes_get (shapes, 4)->box[0], 1.5, 1.88);
  assert_bounds (shapes->y, -2, 5);
}

static void
test_ranked_bars (void)
{
  g_autoptr (TlPlot) plot = NEW_PLOT (.type = TL_PLOT_BARS, .ranked = TRUE);
  g_autoptr (TlPlotShapes) shapes = NULL;

  ADD_SERIES (plot, 2, .labels = TEXTS ("a", "b"), .y = NUMBERS (3, 1));
  ADD_SERIES (plot, 2, .labels = TEXTS ("c", "b"), .y = NUMBERS (700, 5));
  shapes = tl_plot_shapes_new (plot);

  g_assert_cmpuint (shapes->labels->len, ==, 3);
  g_assert_cmpstr (g_ptr_array_index (shapes->labels, 0), ==, "c");
  g_assert_cmpstr (g_ptr_array_index (shapes->labels, 1), ==, "b");
  g_assert_cmpstr (g_ptr_array_index (shapes->labels, 2), ==, "a");
}

static void
test_stacked_bars (void)
{
  g_autoptr (TlPlot) plot = NEW_PLOT (.type = TL_PLOT_BARS, .stacked = TRUE);
  g_autoptr (TlPlotShapes) shapes = NULL;

  ADD_SERIES (plot, 1, .labels = TEXTS ("run"), .y = NUMBERS (2));
  ADD_SERIES (plot, 1, .labels = TEXTS ("run"), .y = NUMBERS (5));
  shapes = tl_plot_shapes_new (plot);
  assert_bounds (tl_plot_shapes_get (shapes, 1)->box[1], 2, 7);
  assert_bounds (shapes->y, 0, 7);
}

static void
test_bins (void)
{
  g_autoptr (TlPlot) plot = NEW_PLOT (.type = TL_PLOT_HISTOGRAM);
  g_autoptr (TlPlotShapes) shapes = NULL;

  ADD_SERIES (plot, 7, .x = NUMBERS (0, 0.05, 0.3, 0.31, 0.39, NAN, -INFINITY));
  shapes = tl_plot_shapes_new (plot);

  g_assert_cmpuint (shapes->shapes->len, ==, 2);
  assert_bounds (tl_plot_shapes_get (shapes, 0)->box[1], 0, 2);
  assert_bounds (tl_plot_shapes_get (shapes, 1)->box[0], 0.3, 0.4);
  assert_bounds (tl_plot_shapes_get (shapes, 1)->box[1], 0, 3);
  g_assert_cmpuint (shapes->n_infinite, ==, 1);
}

static void
test_uneven_cells (void)
{
  g_autoptr (TlPlot) plot =
      NEW_PLOT (.type = TL_PLOT_HEAT_MAP, .x = AXIS (.log = TRUE), .colour = AXIS (.log = TRUE));
  g_autoptr (TlPlotShapes) shapes = NULL;

  ADD_SERIES (plot, 4, .x = NUMBERS (64, 4, 1, 1), .y = NUMBERS (0, 2, 10, 0),
              .values = NUMBERS (1, 2, -3, NAN));
  ADD_SERIES (plot, 2, .x = NUMBERS (1, 1000), .y = NUMBERS (1, 1000), .reference = TRUE);
  shapes = tl_plot_shapes_new (plot);

  g_assert_cmpuint (shapes->series[0].n_shapes, ==, 3);
  assert_bounds (tl_plot_shapes_get (shapes, 1)->box[0], 2, 16);
  assert_bounds (tl_plot_shapes_get (shapes, 1)->box[1], 1, 6);
  assert_bounds (shapes->x, 0.5, 256);
  assert_bounds (shapes->colour, 1, 2);
  g_assert_cmpuint (shapes->n_uncoloured, ==, 1);
}

/* A reader built against a shorter struct, whose arrays are gone once it has passed them. */
static void
test_copies (void)
{
  g_autoptr (TlPlot) plot = NEW_PLOT (.note = "bad \xff");
  double numbers[] = { 1, 2 };
  TlSeriesInfo info = { G_STRUCT_OFFSET (TlSeriesInfo, low), NULL, 2, numbers, numbers, numbers };

  tl_plot_add_series (plot, &info);
  numbers[1] = 0;
  assert_near (tl_plot_get_series (plot, 0)->info.y[1], 2);
  g_assert_null (tl_plot_get_series (plot, 0)->info.low);
  g_assert_cmpstr (plot->info.note, ==, "bad \ufffd");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/shapes/left-out", test_left_out);
  g_test_add_func ("/shapes/grouped-bars", test_grouped_bars);
  g_test_add_func ("/shapes/ranked-bars", test_ranked_bars);
  g_test_add_func ("/shapes/stacked-bars", test_stacked_bars);
  g_test_add_func ("/shapes/bins", test_bins);
  g_test_add_func ("/shapes/uneven-cells", test_uneven_cells);
  g_test_add_func ("/shapes/copies", test_copies);
  return g_test_run ();
}
