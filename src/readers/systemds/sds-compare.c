#include "sds-compare.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* As many as can be told apart in one figure. */
#define MAX_SIDE_BY_SIDE 6
#define MAX_BARS 48
#define MAX_LABELS 30
#define MAX_LINES 8

typedef struct {
  guint run;
  double value;
  const char *hint;
} Sample;

typedef struct {
  const char *label;
  double largest;
  GArray *samples;
} Entry;

struct _SdsEntries {
  GPtrArray *list;
  GHashTable *by_label;
  GStringChunk *strings;
  guint run; /* that is being collected */
};

static void
free_entry (gpointer data)
{
  Entry *entry = data;

  g_array_unref (entry->samples);
  g_free (entry);
}

void
sds_entries_add (SdsEntries *self, const char *label, double value, const char *hint)
{
  Entry *entry = g_hash_table_lookup (self->by_label, label);
  Sample sample = { self->run, value };

  if (entry == NULL) {
    entry = g_new0 (Entry, 1);
    entry->label = g_string_chunk_insert (self->strings, label);
    entry->samples = g_array_new (FALSE, FALSE, sizeof (Sample));
    g_ptr_array_add (self->list, entry);
    g_hash_table_insert (self->by_label, (gpointer) entry->label, entry);
  }
  if (hint != NULL)
    sample.hint = g_string_chunk_insert (self->strings, hint);
  entry->largest = fmax (entry->largest, value);
  g_array_append_val (entry->samples, sample);
}

static int
compare_largest_first (gconstpointer a, gconstpointer b)
{
  double first = (*(Entry *const *) a)->largest;
  double second = (*(Entry *const *) b)->largest;

  return (first < second) - (first > second);
}

static Sample
find_sample (const Entry *entry, guint run)
{
  for (guint i = 0; i < entry->samples->len; i++)
    if (g_array_index (entry->samples, Sample, i).run == run)
      return g_array_index (entry->samples, Sample, i);
  return (Sample){ run, NAN };
}

static void
add_bars (TlPlot *plot, const GPtrArray *entries, guint run, guint n_runs)
{
  g_autofree const char **labels = g_new (const char *, entries->len);
  g_autofree const char **hints = g_new (const char *, entries->len);
  g_autofree double *values = g_new (double, entries->len);
  g_autofree char *name = n_runs > 1 ? g_strdup_printf (_ ("Run %u"), run + 1) : NULL;
  gboolean any = FALSE;

  for (guint i = 0; i < entries->len; i++) {
    const Entry *entry = entries->pdata[i];
    Sample sample = find_sample (entry, run);

    labels[i] = entry->label;
    values[i] = sample.value;
    hints[i] = sample.hint;
    any |= !isnan (sample.value);
  }
  if (any)
    tl_plot_add_series (plot, &(TlSeriesInfo){ sizeof (TlSeriesInfo), name, entries->len,
                                               .y = values, .labels = labels, .hints = hints });
}

static void
add_line (TlPlot *plot, const Entry *entry, guint n_runs)
{
  g_autofree const char **hints = g_new0 (const char *, n_runs);
  g_autofree double *numbers = g_new (double, n_runs);
  g_autofree double *values = g_new (double, n_runs);

  for (guint run = 0; run < n_runs; run++) {
    numbers[run] = run + 1;
    values[run] = NAN;
  }
  for (guint i = 0; i < entry->samples->len; i++) {
    const Sample *sample = &g_array_index (entry->samples, Sample, i);

    values[sample->run] = sample->value;
    hints[sample->run] = sample->hint;
  }
  tl_plot_add_series (plot, &(TlSeriesInfo){ sizeof (TlSeriesInfo), entry->label, n_runs, numbers,
                                             values, .hints = hints });
}

static void
draw (TlTrace *trace, TlPlotInfo info, GPtrArray *entries, guint n_runs)
{
  TlAxisInfo run_axis = { sizeof run_axis, _ ("Run"), .integer = TRUE };
  gboolean as_lines = n_runs > MAX_SIDE_BY_SIDE;
  guint limit = as_lines ? MAX_LINES : MIN (MAX_LABELS, MAX_BARS / n_runs);
  g_autofree char *title = NULL;
  TlPlot *plot;

  if (entries->len > limit) {
    /* Translators: %s is the title of a plot */
    title = g_strdup_printf (_ ("%s: top %u of %u"), info.title, limit, entries->len);
    info.title = title;
    g_ptr_array_set_size (entries, (int) limit);
  }
  info.size = sizeof info;
  info.type = as_lines ? TL_PLOT_LINES : TL_PLOT_BARS;
  info.x = as_lines ? &run_axis : NULL;
  plot = tl_trace_add_plot (trace, &info);

  for (guint i = 0; as_lines && i < entries->len; i++)
    add_line (plot, entries->pdata[i], n_runs);
  for (guint run = 0; !as_lines && run < n_runs; run++)
    add_bars (plot, entries, run, n_runs);
}

void
sds_compare (TlTrace *trace, const SdsComparison *comparison, SdsRun *const *runs, guint n_runs)
{
  g_autoptr (GPtrArray) list = g_ptr_array_new_with_free_func (free_entry);
  g_autoptr (GHashTable) by_label = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GStringChunk) strings = g_string_chunk_new (1024);
  SdsEntries entries = { list, by_label, strings };
  gboolean any = FALSE;

  for (; entries.run < n_runs; entries.run++)
    comparison->collect (runs[entries.run], &entries);
  for (guint i = 0; i < list->len; i++)
    any |= ((const Entry *) list->pdata[i])->largest > 0;
  if (!any || n_runs == 0)
    return;

  if (comparison->info.ranked)
    g_ptr_array_sort (list, compare_largest_first);
  draw (trace, comparison->info, list, n_runs);
}
