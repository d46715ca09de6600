#include "support.h"
#include "tl-overlay.h"
#include "tl-plot-shapes.h"

static GPtrArray *
new_traces (const char *const *paths)
{
  GPtrArray *traces = g_ptr_array_new_with_free_func ((GDestroyNotify) tl_trace_unref);

  for (guint i = 0; paths[i] != NULL; i++)
    g_ptr_array_add (traces, tl_trace_new (paths[i], "format", NULL));
  return traces;
}

static void
add_point (const GPtrArray *traces, guint file, const TlPlotInfo *info, double y)
{
  ADD_SERIES (tl_trace_add_plot (g_ptr_array_index (traces, file), info), 1, .x = NUMBERS (1),
              .y = NUMBERS (y));
}

static void
assert_ids (const GPtrArray *plots, const char *const *ids)
{
  g_assert_cmpuint (plots->len, ==, g_strv_length ((GStrv) ids));
  for (guint i = 0; i < plots->len; i++)
    g_assert_cmpstr (((const TlPlot *) g_ptr_array_index (plots, i))->info.id, ==, ids[i]);
}

static void
test_join (void)
{
  g_autoptr (GPtrArray) traces = new_traces (TEXTS ("a.dat", "b.dat", NULL));
  g_autoptr (GPtrArray) plots = NULL;
  g_autoptr (TlPlotShapes) lone = NULL;
  const TlPlot *shared;

  add_point (traces, 0, PLOT_INFO ("shared", .note = "1 µs", .group = "One"), 10);
  add_point (traces, 0, PLOT_INFO ("time", .group = "Two", .y = AXIS (.unit = "s")), 1);
  add_point (traces, 1, PLOT_INFO ("time", .group = "Two", .y = AXIS (.unit = "ms")), 1);
  add_point (traces, 1, PLOT_INFO ("lone", .group = "One"), 1);
  add_point (traces, 1, PLOT_INFO ("shared", .note = "2 µs", .group = "One"), 20);
  plots = tl_overlay_plots (traces);
  assert_ids (plots, TEXTS ("shared", "lone", "time", "time@2", NULL));

  shared = tl_plots_find (plots, "shared");
  g_assert_cmpuint (shared->series->len, ==, 2);
  g_assert_cmpstr (tl_plot_get_series (shared, 1)->source, ==, "b.dat");
  assert_near (tl_plot_get_series (shared, 1)->info.y[0], 20);
  g_assert_cmpstr (shared->info.note, ==, "a.dat: 1 µs\nb.dat: 2 µs");

  /* The second file has the second colour, even where it is alone. */
  lone = tl_plot_shapes_new (tl_plots_find (plots, "lone"));
  g_assert_cmpuint (lone->series[0].style, ==, 1);
}

static void
test_unique_ids (void)
{
  g_autoptr (GPtrArray) traces = new_traces (TEXTS ("a.dat", NULL));
  g_autoptr (GPtrArray) plots = NULL;
  const char *const ids[] = { "a", "a-2", "a", "a", "mosaic" };

  for (gsize i = 0; i < G_N_ELEMENTS (ids); i++)
    add_point (traces, 0, PLOT_INFO (ids[i], .group = NULL), 1);
  plots = tl_overlay_plots (traces);
  assert_ids (plots, TEXTS ("a", "a-2", "a-3", "a-4", "mosaic-2", NULL));
}

static void
test_file_names (void)
{
  g_autoptr (GPtrArray) traces =
      new_traces (TEXTS ("/r/mpich/out", "/r/openmpi/out", "/r/other", "same", "same", NULL));
  g_auto (GStrv) names = tl_overlay_name_files (traces);

  g_assert_cmpstrv (names,
                    TEXTS ("mpich/out", "openmpi/out", "other", "same (4)", "same (5)", NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/overlay/join", test_join);
  g_test_add_func ("/overlay/unique-ids", test_unique_ids);
  g_test_add_func ("/overlay/file-names", test_file_names);
  return g_test_run ();
}
