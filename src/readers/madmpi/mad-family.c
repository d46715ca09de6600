#include "mad-family.h"

#include <glib/gi18n-lib.h>

typedef struct {
  const char *start;
  const char *title;
  MadSizeMeaning size_meaning;
} Family;

static const Family *
find_family (const MadBenchmark *benchmark)
{
  static const Family families[] = {
    { "overlap_", N_ ("Overlap") },
    { "rma_", N_ ("One-Sided") },
    { "rmaoverlap_", N_ ("One-Sided Overlap") },
    { "coll_", N_ ("Collectives") },
    { "colloverlap_", N_ ("Collective Overlap") },
    { "noise_", N_ ("Noise"), MAD_SIZE_ELEMENTS },
    { "reqs_", N_ ("Requests"), MAD_SIZE_REQUESTS },
    { "thread_", N_ ("Threads") },
    { "", N_ ("Point to Point") },
  };
  const Family *family = families;

  while (!g_str_has_prefix (mad_benchmark_get_short_name (benchmark), family->start))
    family++;
  return family;
}

MadSizeMeaning
mad_family_get_size_meaning (const MadBenchmark *benchmark)
{
  return find_family (benchmark)->size_meaning;
}

TlAxisInfo
mad_family_make_size_axis (const MadBenchmark *benchmark)
{
  MadSizeMeaning meaning = mad_family_get_size_meaning (benchmark);

  if (meaning == MAD_SIZE_BYTES)
    return (TlAxisInfo){ sizeof (TlAxisInfo), _ ("Message size"), .log = TRUE, .bytes = TRUE };
  return (TlAxisInfo){ sizeof (TlAxisInfo),
                       meaning == MAD_SIZE_REQUESTS ? _ ("Requests") : _ ("Vector length"),
                       .log = TRUE, .integer = TRUE };
}

char *
mad_family_describe_param (const MadBenchmark *benchmark, gint64 param)
{
  const char *name = mad_benchmark_get_short_name (benchmark);
  long value = (long) param;

  if (param == MAD_NO_PARAM)
    return NULL;
  if (g_str_has_prefix (name, "thread_") || g_str_has_suffix (name, "_Nload"))
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%ld thread", "%ld threads", value),
                            value);
  if (strstr (name, "overlap_") != NULL)
    return g_strdup_printf (_ ("%ld µs of computation"), value);
  if (g_str_has_suffix (name, "noncontig"))
    return g_strdup_printf (_ ("%ld B blocks"), value);
  if (g_str_has_prefix (name, "multi"))
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%ld chunk", "%ld chunks", value), value);
  return g_strdup_printf (_ ("Parameter %ld"), value);
}

TlPlot *
mad_family_add_plot (TlTrace *trace, const MadBenchmark *benchmark, TlPlotInfo info)
{
  const char *name = mad_benchmark_get_short_name (benchmark);
  g_autofree char *stem = mad_benchmark_dup_id (benchmark);
  g_autofree char *id = g_strconcat (stem, info.id, NULL);
  g_autofree char *title =
      benchmark->repeat > 1
          /* Translators: a benchmark, how often it has occurred, and what is plotted */
          ? g_strdup_printf (_ ("%s (repeat %u): %s"), name, benchmark->repeat, info.title)
          : g_strdup_printf (_ ("%s: %s"), name, info.title);

  info.size = sizeof info;
  info.id = id;
  info.title = title;
  info.group = _ (find_family (benchmark)->title);
  return tl_trace_add_plot (trace, &info);
}
