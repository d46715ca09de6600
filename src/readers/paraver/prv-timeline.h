/* Turns the values that threads take at points in time into the spans of a view. */
#pragma once

#include "prv-layout.h"

#define PRV_CANCEL_STRIDE (1 << 14)

/* An event, or the begin or end of a state. */
typedef struct {
  gint64 time;
  gint64 value;
} PrvSample;

/* The samples of one row, by time and then in file order. */
typedef struct {
  const PrvSample *at;
  gsize length;
} PrvSamples;

/* Returns: when the value of the sample @index gives way to the next, or @end */
static inline gint64
prv_samples_get_end (PrvSamples samples, gsize index, gint64 end)
{
  return index + 1 < samples.length ? samples.at[index + 1].time : end;
}

/* Gathers the spans of one row into batches. */
typedef struct _PrvSpanWriter PrvSpanWriter;

/* Adds a span, unless it lasts no time. Those of one level come in time order. @value counts only
 * in a view that measures values. */
void prv_span_writer_add (PrvSpanWriter *self, guint32 level, gint64 start, gint64 end,
                          guint32 label, double value);

/* Returns: whether the spans are still wanted; if not, the writer has the reason */
gboolean prv_span_writer_is_open (PrvSpanWriter *self);

/* Writes the spans of @row. Several calls run at once. */
typedef gboolean (*PrvRowFunc) (guint32 row, PrvSpanWriter *writer, gconstpointer data,
                                GError **error);

/* A view that is being filled. */
typedef struct {
  const TlTrace *trace;
  const PrvLayout *layout;
  TlViewBuilder *builder;
  GCancellable *cancellable; /* (nullable) */
} PrvBuild;

/* Sorts by time, stably. */
gboolean prv_samples_sort (const PrvBuild *build, PrvSample *samples, gsize length, GError **error);

/* For the step @i of a long loop. Returns: FALSE, with @error set, once the build is cancelled */
static inline gboolean
prv_build_check (const PrvBuild *build, gsize i, GError **error)
{
  return G_LIKELY (i % PRV_CANCEL_STRIDE != PRV_CANCEL_STRIDE - 1) ||
         !g_cancellable_set_error_if_cancelled (build->cancellable, error);
}

/* Calls @func for every row, on all cores. */
gboolean prv_build_rows (const PrvBuild *build, TlMeasure measure, PrvRowFunc func,
                         gconstpointer data, GError **error);
