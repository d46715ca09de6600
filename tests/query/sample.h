/* Random views, scopes and windows, and the plain definitions that queries are held to. Seeds are
 * fixed; “-m thorough” tries many more, and “--verbose” names each. */
#pragma once

#include "tl-scope.h"
#include "tl-shading.h"

typedef struct {
  GRand *rand;
  const TlView *view;
  TlIndex *index;
  TlScope *scope;
  guint8 *hidden_rows;
  guint8 *hidden_levels;
  TlRange window;
} Sample;

typedef void (*SampleCheck) (const Sample *sample);

/* Adds a test that calls @check on several windows of each of many views. */
void sample_add_test (const char *path, SampleCheck check);

/* Returns: a number from 0 to below @limit */
gint64 sample_below (GRand *rand, gint64 limit);

/* Returns: (transfer full): any colouring, with any highlight or none */
TlShading *sample_shade (const Sample *self);

/* Returns: (transfer full): the TlSpanRef of all the scope's spans, by lane and time */
GArray *sample_list_spans (const Sample *self);

gboolean sample_is_highlighted (const TlShading *shading, TlSpanRef span);

/* Returns: the time within @window in which @row has a useful span */
gint64 sample_get_busy (const Sample *self, guint32 row, TlRange window);

static inline gint64
get_overlap (TlRange a, TlRange b)
{
  return MAX (MIN (a.to, b.to) - MAX (a.from, b.from), 0);
}

static inline gboolean
touches (TlRange span, TlRange window)
{
  return span.to >= window.from && span.from <= window.to;
}

static inline gboolean
is_in_window (TlRange span, TlRange window)
{
  return span.from == span.to ? touches (span, window)
                              : span.to > window.from && span.from < window.to;
}

#define SPAN_AT(spans, i) g_array_index (spans, TlSpanRef, i)
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
