/* Visits the starts and ends of all lanes in time order. The window is cut into stretches, so that
 * the cores can share the work; within one, a tournament tree picks the next lane. */
#include "tl-sweep.h"

#define SPANS_PER_STRETCH 200000
#define SPANS_PER_CACHE_LINE 8
#define NEVER G_MAXINT64

/* How many rows are in some state. There is one for each name, kind and group, and one for all. */
typedef struct {
  gint32 now;
  guint32 peak : 31;
  guint32 pending : 1;
} Gauge;

typedef struct {
  const TlLane *lane;
  gboolean has_labels; /* a lane of the scope */
  gboolean is_busy;    /* the row's useful time; often the same lane */
  gboolean open;
  TlSlice left;
} Cursor;

typedef struct {
  guint32 first_cursor;
  guint32 innermost; /* an open cursor, or TL_NONE */
  guint32 label;
  TlLabel parts; /* of that label */
  gint64 since;
  gint64 self;
} Row;

/* A cursor's next change: its time within the stretch, above the bits of its position. As one
 * number, the earlier of two is found without a branch. */
typedef guint64 Match;

#define NO_MATCH G_MAXUINT64

typedef struct {
  const TlView *view;
  GArray *cursors;
  Row *rows;
  Match *matches; /* the tournament; the cursors are its leaves */
  guint cursor_bits;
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
  gint64 n_stretches;
  Sweeper **sweepers; /* by worker */
} Sweep;

static Sweeper *
sweeper_new (const TlScope *scope)
{
  Sweeper *self = g_new0 (Sweeper, 1);
  const TlView *view = scope->view;
  gsize n_gauges = (gsize) view->names.n_keys + view->n_kinds + view->n_groups + 1;

  self->view = view;
  self->cursors = g_array_new (FALSE, FALSE, sizeof (Cursor));
  self->rows = g_new0 (Row, view->n_rows);
  for (guint32 i = 0; i < scope->n_rows; i++) {
    const TlTree *busy = scope->index->busy[scope->rows[i]].tree;
    TlSlice lanes = tl_scope_get_row_lanes (scope, i);
    gboolean shared = busy != NULL && lanes.first < lanes.last &&
                      busy->lane == tl_scope_get_lane (scope, lanes.first);

    if (busy != NULL && !shared)
      g_array_append_vals (self->cursors, &(Cursor){ busy->lane, FALSE, TRUE }, 1);
    self->rows[scope->rows[i]] = (Row){ self->cursors->len, TL_NONE };
    for (guint32 j = lanes.first; j < lanes.last; j++)
      g_array_append_vals (
          self->cursors,
          &(Cursor){ tl_scope_get_lane (scope, j), TRUE, shared && j == lanes.first }, 1);
  }

  self->cursor_bits = g_bit_storage (MAX (self->cursors->len, 1) - 1);
  self->matches = g_new (Match, (gsize) 2 << self->cursor_bits);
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
  g_free (self->rows);
  g_free (self->matches);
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
    const Cursor *cursor = &g_array_index (self->cursors, Cursor, position);

    row->label = cursor->lane->labels[cursor->left.first];
    row->since = time;
    row->parts = self->view->labels[row->label];
    move_label (self, row->parts, 1);
  }
}

static inline gint64
get_next_start (const Cursor *cursor, TlRange stretch)
{
  return cursor->left.first < cursor->left.last
             ? MAX (cursor->lane->starts[cursor->left.first], stretch.from)
             : NEVER;
}

/* The processor follows only a few streams by itself, and each lane has three. */
static inline void
prefetch_spans (const Cursor *cursor)
{
  guint32 ahead = MIN (cursor->left.first + 2 * SPANS_PER_CACHE_LINE, cursor->left.last);

  __builtin_prefetch (&cursor->lane->starts[ahead]);
  __builtin_prefetch (&cursor->lane->ends[ahead]);
  if (cursor->has_labels)
    __builtin_prefetch (&cursor->lane->labels[ahead]);
}

/* Opens or closes the cursor's span. Returns: the time of its next change */
static inline gint64
advance (Sweeper *self, guint32 position, gint64 time, TlRange stretch)
{
  Cursor *cursors = &g_array_index (self->cursors, Cursor, 0);
  Cursor *cursor = &cursors[position];
  Row *row = &self->rows[cursor->lane->row];

  cursor->open = !cursor->open;
  if (cursor->open) {
    if (cursor->is_busy)
      move_busy (self, cursor->lane->row, 1);
    if (cursor->has_labels && (row->innermost == TL_NONE || row->innermost < position))
      set_innermost (self, row, position, time);
    return MIN (cursor->lane->ends[cursor->left.first], stretch.to);
  }

  if (cursor->is_busy)
    move_busy (self, cursor->lane->row, -1);
  if (row->innermost == position) {
    while (position > row->first_cursor && !cursors[position].open)
      position--;
    set_innermost (self, row, cursors[position].open ? position : TL_NONE, time);
  }
  if (++cursor->left.first % SPANS_PER_CACHE_LINE == 0)
    prefetch_spans (cursor);
  return get_next_start (cursor, stretch);
}

static inline Match
make_match (gint64 time, gsize position, TlRange stretch, guint cursor_bits)
{
  return time == NEVER ? NO_MATCH : (Match) (time - stretch.from) << cursor_bits | position;
}

static void
sweep_stretch (Sweeper *self, TlRange stretch)
{
  Match *matches = self->matches;
  guint bits = self->cursor_bits;
  gsize n_leaves = (gsize) 1 << bits;

  for (gsize i = 0; i < n_leaves; i++) {
    matches[n_leaves + i] = NO_MATCH;
    if (i < self->cursors->len) {
      Cursor *cursor = &g_array_index (self->cursors, Cursor, i);

      cursor->left = tl_lane_find (cursor->lane, stretch);
      matches[n_leaves + i] = make_match (get_next_start (cursor, stretch), i, stretch, bits);
    }
  }
  for (gsize i = n_leaves - 1; i > 0; i--)
    matches[i] = MIN (matches[2 * i], matches[2 * i + 1]);

  for (Match winner = matches[1]; winner != NO_MATCH;) {
    guint32 position = winner & (n_leaves - 1);
    guint64 elapsed = winner >> bits;
    gint64 next = advance (self, position, stretch.from + (gint64) elapsed, stretch);

    winner = make_match (next, position, stretch, bits);
    for (gsize node = n_leaves + position; node > 1; node /= 2) {
      matches[node] = winner;
      winner = MIN (winner, matches[node ^ 1]);
    }
    if (self->n_pending > 0 && winner >> bits != elapsed)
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
      sweep->sweepers[worker],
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

static gint64
count_stretches (const TlScope *scope, TlRange window)
{
  /* Each stretch searches every lane, so it has to be worth that. */
  guint64 spans_per_stretch = SPANS_PER_STRETCH + (guint64) scope->n_lanes * TL_LEAF_SPANS;
  gint64 for_spans = (gint64) (tl_scope_count_spans (scope, window) / spans_per_stretch);
  /* Its times must also fit in a match. */
  guint time_bits = 63 - g_bit_storage ((gulong) scope->n_lanes + scope->n_rows);

  return MAX (for_spans, tl_range_length (window) >> time_bits) + 2;
}

void
tl_sweep (TlSummary *summary, GCancellable *cancellable)
{
  g_autofree Sweeper **sweepers = g_new0 (Sweeper *, tl_parallel_get_n_workers ());
  Sweep sweep = { summary, cancellable, count_stretches (summary->scope, summary->window),
                  sweepers };

  tl_parallel_for (sweep.n_stretches, run_stretch, &sweep);

  for (guint i = 0; i < tl_parallel_get_n_workers (); i++) {
    if (sweepers[i] != NULL) {
      collect (summary, sweepers[i]);
      sweeper_free (sweepers[i]);
    }
  }
}
