#include "fuzz.h"
#include "tl-folder.h"
#include "tl-overlay.h"
#include "tl-registry.h"
#include "tl-sheet.h"

#define N_POINTS 4

void
fuzz_table (FuzzRun *run, const TlTable *table)
{
  guint row = fuzz_roll (run, table->n_rows);

  fuzz_check_text (table->title);
  fuzz_take_text (tl_table_to_csv (table, NULL));
  for (guint column = 0; column < table->n_columns && table->n_rows > 0; column++) {
    fuzz_take_text (tl_table_dup_heading (table, column));
    fuzz_take_text (tl_table_format (table, row, column));
    g_assert_cmpint (tl_table_compare (table, 0, row, column) < 0, ==,
                     tl_table_compare (table, row, 0, column) > 0);
  }
}

static void
show_sheet (FuzzRun *run, const TlPlotChoice *choice)
{
  g_autoptr (TlSheet) sheet =
      tl_sheet_new (choice, run->painter->fonts, FUZZ_WIDTH, fuzz_roll (run, 2) * FUZZ_HEIGHT);

  tl_sheet_paint (sheet, run->painter);
  for (guint i = 0; i < N_POINTS; i++) {
    double x = fuzz_roll (run, FUZZ_WIDTH);
    double y = fuzz_roll (run, FUZZ_HEIGHT);
    const TlPlotLayout *plot = tl_sheet_pick (sheet, x, y);
    const TlShape *shape = plot != NULL ? tl_plot_pick (plot, x, y) : NULL;

    if (shape != NULL)
      fuzz_take_text (tl_plot_describe (plot, shape));
  }
}

static void
show_plots (FuzzRun *run, TlTrace *trace)
{
  g_autoptr (GPtrArray) traces = g_ptr_array_new ();
  g_autoptr (GPtrArray) plots = NULL;

  /* At times the trace is overlaid on itself. */
  for (guint n = 1 + fuzz_roll (run, 2); n > 0; n--)
    g_ptr_array_add (traces, trace);
  plots = tl_overlay_plots (traces);

  for (guint i = 0; i < plots->len; i++)
    if (fuzz_takes (run, 2 * plots->len))
      show_sheet (run, &(TlPlotChoice){ plots, g_ptr_array_index (plots, i) });
  if (fuzz_takes (run, 8 * plots->len))
    show_sheet (run, &(TlPlotChoice){ plots });
}

static void
write_outputs (FuzzRun *run, const TlTrace *trace, TlRange window)
{
  const TlReader *reader = tl_registry_find (trace->format);

  for (guint i = 0; reader->outputs != NULL && reader->outputs[i] != NULL; i++) {
    TlWriteRequest request = { sizeof request, reader->outputs[i]->id, window.from, window.to };
    g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
    g_autoptr (GError) error = NULL;
    gboolean written;

    /* That one needs a skew, so fuzz-analysis.c asks for it. */
    if (g_str_equal (request.output, TL_OUTPUT_RETIMED))
      continue;
    if (reader->outputs[i]->suffix != NULL)
      written = reader->write (trace, &request, stream, NULL, &error);
    else
      written = tl_write_folder (trace, request.output, fuzz_empty_folder (), NULL, &error);
    fuzz_check_outcome (written, error);
  }
}

void
fuzz_figures (FuzzRun *run, TlTrace *trace)
{
  for (guint i = 0; i < trace->warnings->len; i++)
    fuzz_check_text (g_ptr_array_index (trace->warnings, i));
  for (guint i = 0; i < trace->facts->len; i++)
    fuzz_check_text (g_array_index (trace->facts, TlFact, i).value);
  for (guint i = 0; i < trace->tables->len; i++)
    if (fuzz_takes (run, trace->tables->len))
      fuzz_table (run, g_ptr_array_index (trace->tables, i));
  if (trace->plots->len > 0)
    show_plots (run, trace);
}

void
fuzz_trace (FuzzRun *run, TlTrace *trace)
{
  TlRange extent = { 0 };

  for (guint i = 0; i < trace->views->len; i++) {
    const TlViewInfo *info = &g_array_index (trace->views, TlViewInfo, i);
    g_autoptr (GError) error = NULL;
    g_autoptr (TlView) view = NULL;

    fuzz_check_text (info->title);
    if (!fuzz_takes (run, trace->views->len))
      continue;
    view = tl_trace_load_view (trace, info->id, NULL, &error);
    fuzz_check_outcome (view != NULL, error);
    if (view != NULL) {
      extent = view->extent;
      fuzz_view (run, trace, view);
    }
  }

  fuzz_figures (run, trace);
  if (trace->has_totals && fuzz_takes (run, 4))
    fuzz_compare_totals (run, trace);
  if (fuzz_takes (run, 8))
    write_outputs (run, trace, extent);
}
