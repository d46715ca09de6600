#include "fuzz.h"
#include "tl-align.h"
#include "tl-look-file.h"
#include "tl-overlay.h"
#include "tl-path.h"

#define FOLDER "/nowhere/views"
#define N_PIXELS 160

/* A view is applied to one of these, and never to a file that it names. */
static const char paraver[] = "#Paraver (01/02/2026 at 10:30):100_ns:2(2,1):1:2(2:1,1:2)\n"
                              "1:1:1:1:1:0:20:1\n"
                              "1:3:1:2:1:0:10:1\n"
                              "2:2:1:1:2:5:7:3\n"
                              "2:2:1:1:2:25:7:0\n"
                              "2:1:1:1:1:20:50000001:1\n"
                              "1:1:1:1:1:20:40:5\n"
                              "3:1:1:1:1:20:21:3:1:2:1:10:15:1024:1\n"
                              "2:1:1:1:1:40:50000001:0\n"
                              "1:1:1:1:1:40:100:1\n";
static const char chrome[] =
    "[{\"ph\":\"X\",\"name\":\"a\",\"cat\":\"condition\",\"tid\":1,\"ts\":0,\"dur\":200},"
    "{\"ph\":\"X\",\"name\":\"b\",\"tid\":1,\"ts\":10,\"dur\":50},"
    "{\"ph\":\"X\",\"name\":\"c\",\"tid\":2,\"ts\":210,\"dur\":190},"
    "{\"ph\":\"s\",\"id\":1,\"tid\":1,\"ts\":100},"
    "{\"ph\":\"f\",\"id\":1,\"bp\":\"e\",\"tid\":2,\"ts\":220},"
    "{\"ph\":\"i\",\"name\":\"d\",\"tid\":2,\"ts\":30},"
    "{\"ph\":\"C\",\"name\":\"e\",\"ts\":5,\"args\":{\"f\":1}}]";
static const char systemds[] = "SystemDS Statistics:\n"
                               "Total elapsed time:\t\t3.000 sec.\n"
                               "Total compilation time:\t\t1.000 sec.\n"
                               "Total execution time:\t\t2.000 sec.\n"
                               "Heavy hitter instructions:\n"
                               " #  Instruction  Time(s)  Count\n"
                               " 1  ba+*           1.500     10\n"
                               " 2  rand           0.250      2\n\n";

/* Returns: (transfer full) */
static TlTrace *
load_stand_in (const TlLook *look)
{
  const char *text = look->plot != NULL                       ? systemds
                     : g_str_has_suffix (look->trace, ".prv") ? paraver
                                                              : chrome;
  g_autoptr (GError) error = NULL;
  TlTrace *trace = tl_load_trace (fuzz_write_file ("stand-in", text, strlen (text)), NULL,
                                  &(TlInputContext){ NULL }, &error);

  g_assert_no_error (error);
  return trace;
}

/* What is saved must open again. */
static void
save_again (const TlLook *look)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = tl_look_print (look, FOLDER, &error);
  g_autoptr (TlLook) again = NULL;

  g_assert_no_error (error);
  again = tl_look_parse (text, strlen (text), FOLDER, &error);
  g_assert_no_error (error);
  g_assert_true (again->from == look->from && again->to == look->to);
}

/* Adds the next view in the stack to @shadings. The default view stands in for an unknown one. */
static void
shade_next (const TlLook *look, const TlTrace *trace, GPtrArray *shadings)
{
  const char *id = look->views != NULL ? look->views[shadings->len] : NULL;
  gboolean is_known = id != NULL && tl_trace_find_view (trace, id) != NULL;
  g_autoptr (TlView) view = tl_trace_load_view (trace, is_known ? id : NULL, NULL, NULL);
  g_autoptr (TlIndex) recorded = tl_index_new (view, NULL, NULL, NULL);
  g_autoptr (TlSkew) skew = look->correct_clocks ? tl_skew_new (view, NULL, NULL) : NULL;
  g_autoptr (TlIndex) index = tl_align (recorded, skew, NULL, NULL, NULL, NULL);
  g_autoptr (TlSpanSet) path =
      look->highlight.on_path ? tl_path_find_spans (index, NULL, NULL) : NULL;
  TlIndex *model = look->compared != NULL && shadings->len > 0
                       ? ((TlShading *) g_ptr_array_index (shadings, 0))->index
                       : NULL;
  TlShading *shading = tl_look_shade (look, shadings->len, index,
                                      &(TlShadingContext){ path, model }, NULL, NULL, NULL);

  g_assert_nonnull (shading);
  g_ptr_array_add (shadings, shading);
}

static void
choose_plots (const TlLook *look, TlTrace *trace, TlFigure *figure)
{
  g_autoptr (GPtrArray) traces = g_ptr_array_new ();

  g_ptr_array_add (traces, trace);
  if (look->overlays != NULL)
    g_ptr_array_add (traces, trace);
  figure->plots.plots = tl_overlay_plots (traces);
  figure->plots.chosen = tl_plots_find (figure->plots.plots, look->plot);
}

static void
paint_figure (FuzzRun *run, TlFigure *figure)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) png = NULL;
  gboolean painted;

  if (fuzz_roll (run, 4) == 0) {
    painted = tl_figure_save (figure, fuzz_write_file ("figure.svg", NULL, 0), NULL, &error);
  } else {
    png = tl_figure_make_png (figure, N_PIXELS, NULL, &error);
    painted = png != NULL;
  }
  fuzz_check_outcome (painted, error);
}

static void
apply (FuzzRun *run, const TlLook *look)
{
  g_autoptr (TlTrace) trace = load_stand_in (look);
  g_autoptr (GPtrArray) shadings =
      g_ptr_array_new_with_free_func ((GDestroyNotify) tl_shading_unref);
  g_autoptr (TlFigure) figure = NULL;
  guint n_views = look->views != NULL ? g_strv_length (look->views) : 1;

  while (look->plot == NULL && shadings->len < n_views)
    shade_next (look, trace, shadings);
  figure = tl_look_make_figure (look, shadings);
  if (look->plot != NULL)
    choose_plots (look, trace, figure);
  if (fuzz_takes (run, 2))
    paint_figure (run, figure);
}

void
fuzz_look (FuzzRun *run, const guint8 *data, gsize size)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TlLook) look = tl_look_parse ((const char *) data, size, FOLDER, &error);

  fuzz_check_outcome (look != NULL, error);
  if (look == NULL)
    return;
  g_strfreev (tl_look_dup_options (look, NULL));
  if (fuzz_takes (run, 4))
    save_again (look);
  apply (run, look);
}
