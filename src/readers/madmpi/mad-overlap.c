#include "mad-overlap.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <stdlib.h>

#define PING_PONG "sendrecv"

typedef struct {
  const char *start;     /* of the benchmark's short name */
  const char *reference; /* NULL for the benchmark itself */
  gint64 param;
  gboolean has_lat0;
  gboolean by_threads;
} Rule;

/* The first that fits applies. */
static const Rule rules[] = {
  { "overlap_sender_noncontig", "noncontig", MAD_TYPICAL_PIECE, TRUE },
  { "overlap_send_overhead", "send_overhead", MAD_NO_PARAM },
  { "overlap_bidir", PING_PONG, MAD_NO_PARAM },
  { "overlap_Nload", PING_PONG, MAD_NO_PARAM, .by_threads = TRUE },
  { "overlap_", PING_PONG, MAD_NO_PARAM, TRUE },
  { "rmaoverlap_", NULL, 0 },
  { "colloverlap_", NULL, 0 },
};

static const Rule *
find_rule (const MadBenchmark *benchmark)
{
  if (mad_benchmark_find_block (benchmark, MAD_NO_PARAM) != NULL)
    return NULL;
  for (guint i = 0; i < G_N_ELEMENTS (rules); i++)
    if (g_str_has_prefix (mad_benchmark_get_short_name (benchmark), rules[i].start))
      return &rules[i];
  return NULL;
}

/* Returns: (transfer full): short name → GPtrArray of the benchmarks that have it, in order */
static GHashTable *
group_by_name (const MadResults *results)
{
  GHashTable *by_name =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref);

  for (guint i = 0; i < results->benchmarks->len; i++) {
    const char *name = mad_benchmark_get_short_name (results->benchmarks->pdata[i]);

    if (!g_hash_table_contains (by_name, name))
      g_hash_table_insert (by_name, (gpointer) name, g_ptr_array_new ());
    g_ptr_array_add (g_hash_table_lookup (by_name, name), results->benchmarks->pdata[i]);
  }
  return by_name;
}

/* Where runs were joined, the best reference is from the same launch, then the latest before.
 * Returns: (transfer none) (nullable) */
static const MadBenchmark *
find_nearest (GHashTable *by_name, const MadBenchmark *user, const char *short_name)
{
  const GPtrArray *named = g_hash_table_lookup (by_name, short_name);
  const MadBenchmark *before = NULL;
  const MadBenchmark *after = NULL;

  for (guint low = 0, high = named != NULL ? named->len : 0; low < high;) {
    guint middle = low + (high - low) / 2;
    const MadBenchmark *other = named->pdata[middle];

    if (other->position < user->position) {
      before = other;
      low = middle + 1;
    } else {
      after = other;
      high = middle;
    }
  }
  if (before == NULL || after == NULL)
    return before != NULL ? before : after;
  return before->launch != user->launch && after->launch == user->launch ? after : before;
}

static double
find_lat0 (GHashTable *by_name, const MadBenchmark *user)
{
  const MadBenchmark *ping_pong = find_nearest (by_name, user, PING_PONG);

  if (ping_pong == NULL)
    return NAN;
  return mad_block_get_min (mad_benchmark_find_block (ping_pong, MAD_NO_PARAM), 0);
}

static MadOverlap
apply_rule (GHashTable *by_name, const MadBenchmark *benchmark, const Rule *rule)
{
  gboolean own = rule->reference == NULL;
  const MadBenchmark *source = own ? benchmark : find_nearest (by_name, benchmark, rule->reference);
  MadOverlap overlap = {
    .benchmark = benchmark,
    .by_threads = rule->by_threads,
    .reference_name = own ? mad_benchmark_get_short_name (benchmark) : rule->reference,
    .reference_param = rule->param,
    .reference_benchmark = source,
    .lat0 = rule->has_lat0 ? find_lat0 (by_name, benchmark) : 0,
  };

  if (source == NULL)
    return overlap;
  /* Before June 2016, noncontig had no parameter. */
  if (mad_benchmark_find_block (source, MAD_NO_PARAM) != NULL)
    overlap.reference_param = MAD_NO_PARAM;
  overlap.reference = mad_benchmark_find_block (source, overlap.reference_param);
  return overlap;
}

GArray *
mad_list_overlaps (const MadResults *results)
{
  g_autoptr (GHashTable) by_name = group_by_name (results);
  GArray *overlaps = g_array_new (FALSE, FALSE, sizeof (MadOverlap));

  for (guint i = 0; i < results->benchmarks->len; i++) {
    const MadBenchmark *benchmark = results->benchmarks->pdata[i];
    const Rule *rule = find_rule (benchmark);

    if (rule != NULL) {
      MadOverlap overlap = apply_rule (by_name, benchmark, rule);

      g_array_append_val (overlaps, overlap);
    }
  }
  return overlaps;
}

static int
compare_with_overlap (gconstpointer benchmark, gconstpointer overlap)
{
  return (int) ((const MadBenchmark *) benchmark)->position -
         (int) ((const MadOverlap *) overlap)->benchmark->position;
}

const MadOverlap *
mad_find_overlap (const GArray *overlaps, const MadBenchmark *benchmark)
{
  if (overlaps->len == 0)
    return NULL;
  return bsearch (benchmark, overlaps->data, overlaps->len, sizeof (MadOverlap),
                  compare_with_overlap);
}

char *
mad_overlap_dup_reference_name (const MadOverlap *self)
{
  if (self->reference_param == MAD_NO_PARAM)
    return g_strconcat (MAD_PREFIX, self->reference_name, NULL);
  return g_strdup_printf (MAD_PREFIX "%s%%%" G_GINT64_FORMAT, self->reference_name,
                          self->reference_param);
}

double
mad_overlap_get_ratio (const MadOverlap *self, gint64 size, gint64 param, double measured)
{
  double reference = mad_block_get_min (self->reference, size);
  double computation = (double) param;

  if (!(reference > 0) || isnan (measured) || isnan (self->lat0))
    return NAN;
  if (self->by_threads)
    return (measured - reference) / reference;
  if (param <= 0)
    return NAN;
  return (MAX (measured - self->lat0, 0) - MAX (computation, reference)) /
         MIN (computation, reference);
}

void
mad_overlap_warn (const MadOverlap *self, TlTrace *trace)
{
  g_autofree char *reference = mad_overlap_dup_reference_name (self);
  g_autoptr (GArray) sizes = mad_benchmark_list_sizes (self->benchmark);
  const char *name = self->benchmark->name;
  guint n_unmatched = 0;

  if (self->reference == NULL) {
    tl_trace_warn (trace, _ ("%s has no ratios, because the file lacks its reference, %s."), name,
                   reference);
    return;
  }
  if (isnan (self->lat0)) {
    tl_trace_warn (trace, _ ("%s has no ratios, because the file lacks lat0: %s at size 0."), name,
                   MAD_PREFIX PING_PONG);
    return;
  }

  for (guint i = 0; i < sizes->len; i++)
    n_unmatched +=
        isnan (mad_block_get_min (self->reference, g_array_index (sizes, gint64, i))) != 0;
  if (n_unmatched > 0)
    tl_trace_warn (
        trace,
        g_dngettext (
            GETTEXT_PACKAGE, "%s has no ratios at %u size that is missing from its reference, %s.",
            "%s has no ratios at %u sizes that are missing from its reference, %s.", n_unmatched),
        name, n_unmatched, reference);
}
