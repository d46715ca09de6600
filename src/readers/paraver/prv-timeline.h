/* Turns the values that threads take at points in time into the spans of a view. */
#pragma once

#include "prv-layout.h"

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

/* Returns: (transfer full) (nullable): room for @length samples, or an error */
PrvSample *prv_samples_allocate (gsize length, GError **error);

/* Sorts by time, stably. */
void prv_samples_sort (PrvSample *samples, gsize length);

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

/* Calls @func for every row, on all cores. */
gboolean prv_build_rows (const PrvBuild *build, TlMeasure measure, PrvRowFunc func,
                         gconstpointer data, GError **error);
