#include "tl-summary.h"

#include "tl-sweep.h"

typedef struct {
  const TlScope *scope;
  TlRange window;
  GCancellable *cancellable;
  TlFigures *lanes;  /* by position in the scope */
  TlFigures *labels; /* those of each worker */
} Scan;

static inline void
add_span (TlFigures *figures, gint64 duration, gint64 clipped)
{
  figures->shortest = figures->spans == 0 ? duration : MIN (figures->shortest, duration);
  figures->longest = MAX (figures->longest, duration);
  figures->spans++;
  figures->total += clipped;
  figures->full += duration;
}

static void
add_figures (TlFigures *sum, const TlFigures *part)
{
  if (part->spans > 0)
    sum->shortest = sum->spans == 0 ? part->shortest : MIN (sum->shortest, part->shortest);
  sum->longest = MAX (sum->longest, part->longest);
  sum->spans += part->spans;
  sum->total += part->total;
  sum->self += part->self;
  sum->full += part->full;
  sum->n_rows += part->n_rows;
  sum->busy += part->busy;
}

static void
scan_lane (gsize item, guint worker, gpointer data)
{
  Scan *scan = data;
  const TlLane *lane = tl_scope_get_lane (scan->scope, item);
  TlFigures *labels = scan->labels + (gsize) worker * scan->scope->view->n_labels;
  TlRange window = scan->window;
  TlSlice slice = tl_lane_find (lane, window);
  TlFigures figures = { 0 };

  for (TlSlice stride; tl_slice_take_stride (&slice, &stride, scan->cancellable);) {
    for (guint32 i = stride.first; i < stride.last; i++) {
      gint64 duration = tl_lane_get_duration (lane, i);
      gint64 clipped = tl_lane_get_clipped (lane, i, window);

      add_span (&figures, duration, clipped);
      add_span (&labels[lane->labels[i]], duration, clipped);
    }
  }
  scan->lanes[item] = figures;
}

static void
scan_spans (TlSummary *self, GCancellable *cancellable)
{
  const TlScope *scope = self->scope;
  const TlView *view = scope->view;
  gsize n_labels = (gsize) tl_parallel_get_n_workers () * view->n_labels;
  g_autofree TlFigures *lanes = g_new0 (TlFigures, scope->n_lanes);
  g_autofree TlFigures *labels = g_new0 (TlFigures, n_labels);

  tl_parallel_for (scope->n_lanes, scan_lane,
                   &(Scan){ scope, self->window, cancellable, lanes, labels });

  for (guint32 i = 0; i < scope->n_lanes; i++)
    add_figures (&self->rows[tl_scope_get_lane (scope, i)->row], &lanes[i]);
  for (gsize i = 0; i < n_labels; i++) {
    if (labels[i].spans > 0) {
      add_figures (&self->names[view->labels[i % view->n_labels].name], &labels[i]);
      add_figures (&self->kinds[view->labels[i % view->n_labels].kind], &labels[i]);
    }
  }
}

static void
add_up_rows (TlSummary *self)
{
  const TlScope *scope = self->scope;
  const TlView *view = scope->view;

  for (guint32 i = 0; i < scope->n_rows; i++) {
    guint32 row = scope->rows[i];
    TlFigures *figures = &self->rows[row];

    figures->n_rows = 1;
    figures->busy = tl_index_get_busy (scope->index, row, self->window);
    figures->peak = figures->busy > 0;
    add_figures (&self->all, figures);
    for (guint32 group = view->rows[row].group; group != TL_NONE;
         group = view->groups[group].parent)
      add_figures (&self->groups[group], figures);
  }
}

TlSummary *
tl_summary_new (TlScope *scope, TlRange window, GCancellable *cancellable)
{
  g_autoptr (TlSummary) self = g_new0 (TlSummary, 1);
  const TlView *view = scope->view;

  self->scope = tl_scope_ref (scope);
  self->window = window;
  self->groups = g_new0 (TlFigures, view->n_groups);
  self->rows = g_new0 (TlFigures, view->n_rows);
  self->kinds = g_new0 (TlFigures, view->n_kinds);
  self->names = g_new0 (TlFigures, view->names.n_keys);

  scan_spans (self, cancellable);
  tl_sweep (self, cancellable);
  add_up_rows (self);
  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&self);
}

void
tl_summary_free (TlSummary *self)
{
  tl_scope_unref (self->scope);
  g_free (self->groups);
  g_free (self->rows);
  g_free (self->kinds);
  g_free (self->names);
  g_free (self);
}
