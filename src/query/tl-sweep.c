/* Visits the starts and ends of all lanes in time order. The window is cut into stretches, so that
 * the cores can share the work. The changes of a stretch are listed lane by lane and then sorted:
 * merging the lanes as they lie would miss the cache at every step once there are thousands. */
#include "tl-sweep.h"

/* A stretch should fit the cache, but searches every lane, so it has to be worth that. */
#define MIN_STRETCH_SPANS 8192
#define MAX_STRETCH_SPANS 262144
#define STRETCH_SPANS_PER_LANE 32

#define MAX_DIGIT_BITS 11

/* How many rows are in some state. There is one for each name, kind and group, and one for all. */
typedef struct {
  gint32 now;
  guint32 peak : 31;
  guint32 pending : 1;
} Gauge;

/* Where the sweep is on one lane. */
typedef struct {
  guint32 row;
  guint32 label;     /* of the open span */
  guint8 has_labels; /* a lane of the scope */
  guint8 is_busy;    /* the row's useful time; often the same lane */
  guint8 open;
} Cursor;

/* A cursor's lane, and the spans that it has in the stretch. */
typedef struct {
  const TlLane *lane;
  TlSlice spans;
} Source;

typedef struct {
  guint32 first_cursor;
  guint32 innermost; /* an open cursor, or TL_NONE */
  guint32 label;
  TlLabel parts; /* of that label */
  gint64 since;
  gint64 self;
} Row;

/* A span opens or closes. */
typedef struct {
  guint64 elapsed; /* since the start of the stretch */
  guint32 cursor;
  guint32 label;
} Change;

typedef struct {
  const TlView *view;
  GArray *cursors;
  GArray *sources; /* by cursor */
  GArray *changes;
  GArray *spare; /* for sorting those */
  Row *rows;
  gint64 *label_times;
  Gauge *names;
  Gauge *kinds;
  Gauge *groups;
  Gauge *all;
  Gauge **pending; /* raised at this instant */
  gsize n_pending;
} Sweeper;

typedef struct {
  const TlSummary *summary;
  GCancellable *cancellable;
  guint64 stretch_spans; /* on average */
  gint64 n_stretches;
  Sweeper **sweepers; /* by worker */
} Sweep;

static void
add_cursor (Sweeper *self, const TlLane *lane, gboolean has_labels, gboolean is_busy)
{
  g_array_append_vals (self->cursors, &(Cursor){ lane->row, 0, has_labels, is_busy }, 1);
  g_array_append_vals (self->sources, &(Source){ lane }, 1);
}

static Sweeper *
sweeper_new (const TlScope *scope)
{
  Sweeper *self = g_new0 (Sweeper, 1);
  const TlView *view = scope->view;
  gsize n_gauges = (gsize) view->names.n_keys + view->n_kinds + view->n_groups + 1;

  self->view = view;
  self->cursors = g_array_new (FALSE, FALSE, sizeof (Cursor));
  self->sources = g_array_new (FALSE, FALSE, sizeof (Source));
  self->changes = g_array_new (FALSE, FALSE, sizeof (Change));
  self->spare = g_array_new (FALSE, FALSE, sizeof (Change));
  self->rows = g_new0 (Row, view->n_rows);
  for (guint32 i = 0; i < scope->n_rows; i++) {
    const TlTree *busy = scope->index->busy[scope->rows[i]].tree;
    TlSlice lanes = tl_scope_get_row_lanes (scope, i);
    gboolean shared = busy != NULL && lanes.first < lanes.last &&
                      busy->lane == tl_scope_get_lane (scope, lanes.first);

    if (busy != NULL && !shared)
      add_cursor (self, busy->lane, FALSE, TRUE);
    self->rows[scope->rows[i]] = (Row){ self->cursors->len, TL_NONE };
    for (guint32 j = lanes.first; j < lanes.last; j++)
      add_cursor (self, tl_scope_get_lane (scope, j), TRUE, shared && j == lanes.first);
  }

  self->label_times = g_new0 (gint64, view->n_labels);
  self->names = g_new0 (Gauge, n_gauges);
  self->kinds = self->names + view->names.n_keys;
  self->groups = self->kinds + view->n_kinds;
  self->all = self->groups + view->n_groups;
  self->pending = g_new (Gauge *, n_gauges + 1);
  return self;
}

static void
sweeper_free (Sweeper *self)
{
  g_array_unref (self->cursors);
  g_array_unref (self->sources);
  g_array_unref (self->changes);
  g_array_unref (self->spare);
  g_free (self->rows);
  g_free (self->label_times);
  g_free (self->names);
  g_free (self->pending);
  g_free (self);
}

/* A gauge can overshoot while the changes of one instant come in, so a peak waits for the last. */
static inline void
move_gauge (Sweeper *self, Gauge *gauge, int step)
{
  gauge->now += step;
  if (G_UNLIKELY (step > 0 && gauge->now > (gint32) gauge->peak && !gauge->pending)) {
    gauge->pending = TRUE;
    self->pending[self->n_pending++] = gauge;
  }
}

static void
settle_gauges (Sweeper *self)
{
  while (self->n_pending > 0) {
    Gauge *gauge = self->pending[--self->n_pending];

    gauge->peak = MAX ((gint32) gauge->peak, gauge->now);
    gauge->pending = FALSE;
  }
}

static inline void
move_label (Sweeper *self, TlLabel label, int step)
{
  move_gauge (self, &self->names[label.name], step);
  move_gauge (self, &self->kinds[label.kind], step);
}

static inline void
move_busy (Sweeper *self, guint32 row, int step)
{
  for (guint32 group = self->view->rows[row].group; group != TL_NONE;
       group = self->view->groups[group].parent)
    move_gauge (self, &self->groups[group], step);
  move_gauge (self, self->all, step);
}

G_ALWAYS_INLINE static inline void
set_innermost (Sweeper *self, Row *row, guint32 position, gint64 time)
{
  if (row->innermost != TL_NONE) {
    self->label_times[row->label] += time - row->since;
    row->self += time - row->since;
    move_label (self, row->parts, -1);
  }

  row->innermost = position;
  if (position != TL_NONE) {
    row->label = g_array_index (self->cursors, Cursor, position).label;
    row->since = time;
    row->parts = self->view->labels[row->label];
    move_label (self, row->parts, 1);
  }
}

static inline void
apply_change (Sweeper *self, const Change *change)
{
  guint32 position = change->cursor;
  gint64 time = (gint64) change->elapsed;
  Cursor *cursors = &g_array_index (self->cursors, Cursor, 0);
  Cursor *cursor = &cursors[position];
  Row *row = &self->rows[cursor->row];

  cursor->open = !cursor->open;
  cursor->label = change->label;
  if (cursor->is_busy)
    move_busy (self, cursor->row, cursor->open ? 1 : -1);

  if (cursor->open) {
    if (cursor->has_labels && (row->innermost == TL_NONE || row->innermost < position))
      set_innermost (self, row, position, time);
  } else if (row->innermost == position) {
    while (position > row->first_cursor && !cursors[position].open)
      position--;
    set_innermost (self, row, cursors[position].open ? position : TL_NONE, time);
  }
}

/* Returns: a bound on the spans that take some time in @stretch */
static guint64
find_spans (Sweeper *self, TlRange stretch)
{
  guint64 count = 0;

  for (guint i = 0; i < self->sources->len; i++) {
    Source *source = &g_array_index (self->sources, Source, i);

    source->spans = tl_lane_find (source->lane, stretch);
    count += MIN (source->spans.last - source->spans.first, tl_range_length (stretch));
  }
  return count;
}

/* Returns: how many it has put in @changes */
static gsize
list_changes (const Sweeper *self, TlRange stretch, Change *changes)
{
  gsize n = 0;

  for (guint32 position = 0; position < self->sources->len; position++) {
    Source source = g_array_index (self->sources, Source, position);
    gboolean has_labels = g_array_index (self->cursors, Cursor, position).has_labels;

    for (guint32 i = source.spans.first; i < source.spans.last; i++) {
      gint64 start = MAX (source.lane->starts[i], stretch.from);
      gint64 end = MIN (source.lane->ends[i], stretch.to);

      if (start < end) {
        changes[n++] =
            (Change){ start - stretch.from, position, has_labels ? source.lane->labels[i] : 0 };
        changes[n++] = (Change){ end - stretch.from, position };
      }
    }
  }
  return n;
}

/* A radix sort by time, which keeps each lane's changes in order.
 * Returns: @changes or @spare, whichever holds the result */
static const Change *
sort_changes (Change *changes, Change *spare, gsize n, guint64 latest)
{
  guint bits = g_bit_storage (latest);
  guint n_digits = (bits + MAX_DIGIT_BITS - 1) / MAX_DIGIT_BITS;
  guint digit_bits = (bits + n_digits - 1) / n_digits;
  guint32 mask = (1U << digit_bits) - 1;

  for (guint shift = 0; shift < bits; shift += digit_bits) {
    guint32 places[(1 << MAX_DIGIT_BITS) + 1] = { 0 };
    Change *sorted = spare;

    for (gsize i = 0; i < n; i++)
      places[(changes[i].elapsed >> shift & mask) + 1]++;
    for (guint32 digit = 0; digit < mask; digit++)
      places[digit + 1] += places[digit];
    for (gsize i = 0; i < n; i++)
      sorted[places[changes[i].elapsed >> shift & mask]++] = changes[i];
    spare = changes;
    changes = sorted;
  }
  return changes;
}

static void
sweep_stretch (Sweeper *self, const Sweep *sweep, TlRange stretch)
{
  guint64 n_spans = find_spans (self, stretch);
  const Change *changes;
  gsize n;

  if (n_spans == 0 || g_cancellable_is_cancelled (sweep->cancellable))
    return;
  /* Halving a crowded stretch bounds the memory. */
  if (n_spans > 2 * sweep->stretch_spans) {
    gint64 middle = stretch.from + tl_range_length (stretch) / 2;

    sweep_stretch (self, sweep, (TlRange){ stretch.from, middle });
    sweep_stretch (self, sweep, (TlRange){ middle, stretch.to });
    return;
  }

  g_array_set_size (self->changes, 2 * n_spans);
  g_array_set_size (self->spare, 2 * n_spans);
  n = list_changes (self, stretch, &g_array_index (self->changes, Change, 0));
  changes = sort_changes (&g_array_index (self->changes, Change, 0),
                          &g_array_index (self->spare, Change, 0), n, tl_range_length (stretch));
  for (gsize i = 0; i < n; i++) {
    apply_change (self, &changes[i]);
    if (self->n_pending > 0 && (i + 1 == n || changes[i + 1].elapsed != changes[i].elapsed))
      settle_gauges (self);
  }
}

static void
run_stretch (gsize item, guint worker, gpointer data)
{
  Sweep *sweep = data;
  TlRange window = sweep->summary->window;
  gint64 length = tl_range_length (window) / sweep->n_stretches;
  gint64 from = window.from + length * (gint64) item;

  if (g_cancellable_is_cancelled (sweep->cancellable))
    return;
  if (sweep->sweepers[worker] == NULL)
    sweep->sweepers[worker] = sweeper_new (sweep->summary->scope);
  sweep_stretch (
      sweep->sweepers[worker], sweep,
      (TlRange){ from, (gint64) item + 1 < sweep->n_stretches ? from + length : window.to });
}

static void
collect_peaks (TlFigures *figures, const Gauge *gauges, guint32 count)
{
  for (guint32 i = 0; i < count; i++)
    figures[i].peak = MAX (figures[i].peak, (guint32) gauges[i].peak);
}

static void
collect (TlSummary *summary, const Sweeper *sweeper)
{
  const TlView *view = sweeper->view;

  for (guint32 i = 0; i < view->n_rows; i++)
    summary->rows[i].self += sweeper->rows[i].self;
  for (guint32 i = 0; i < view->n_labels; i++) {
    summary->names[view->labels[i].name].self += sweeper->label_times[i];
    summary->kinds[view->labels[i].kind].self += sweeper->label_times[i];
  }
  collect_peaks (summary->names, sweeper->names, view->names.n_keys);
  collect_peaks (summary->kinds, sweeper->kinds, view->n_kinds);
  collect_peaks (summary->groups, sweeper->groups, view->n_groups);
  collect_peaks (&summary->all, sweeper->all, 1);
}

void
tl_sweep (TlSummary *summary, GCancellable *cancellable)
{
  const TlScope *scope = summary->scope;
  guint64 n_lanes = scope->n_lanes;
  g_autofree Sweeper **sweepers = g_new0 (Sweeper *, tl_parallel_get_n_workers ());
  Sweep sweep = { summary, cancellable, .sweepers = sweepers };

  /* With a span for each cursor, a stretch of one nanosecond is never crowded. */
  sweep.stretch_spans =
      MIN (MIN_STRETCH_SPANS + n_lanes * STRETCH_SPANS_PER_LANE, MAX_STRETCH_SPANS) + n_lanes +
      scope->n_rows;
  sweep.n_stretches =
      (gint64) (tl_scope_count_spans (scope, summary->window) / sweep.stretch_spans) + 2;
  tl_parallel_for (sweep.n_stretches, run_stretch, &sweep);

  for (guint i = 0; i < tl_parallel_get_n_workers (); i++) {
    if (sweepers[i] != NULL) {
      collect (summary, sweepers[i]);
      sweeper_free (sweepers[i]);
    }
  }
}
