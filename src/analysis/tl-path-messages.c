/* The critical path among messages. The walk only ever goes back in time, so each row keeps a
 * place among its spans and its arrivals, and passes each of them once. */
#include "tl-path-private.h"

#include "tl-sort.h"

typedef struct {
  gint64 received;
  gint64 sent;
  guint32 link;
} Arrival;

typedef struct {
  Arrival *arrivals;  /* in time order */
  guint32 n_arrivals; /* these two count what is still ahead of the walk */
  guint32 n_spans;
  gboolean sorted;
} Row;

typedef struct {
  TlPath *path;
  const TlView *view;
  Row *rows;
  guint32 row;
  gint64 time;
} Walk;

/* A sender is late by when it asked to send. A receive ends once it is asked for and has its data.
 */
static Arrival
get_arrival (const TlView *view, guint32 link)
{
  const TlLink *message = &view->links[link];

  return (Arrival){ MAX (message->logical_receive, message->physical_receive),
                    message->logical_send, link };
}

static int
compare_arrivals (const void *a, const void *b)
{
  const Arrival *x = a;
  const Arrival *y = b;

  if (x->received != y->received)
    return x->received < y->received ? -1 : 1;
  if (x->sent != y->sent)
    return x->sent < y->sent ? -1 : 1;
  return (x->link > y->link) - (x->link < y->link);
}

static gboolean
list_arrivals (Walk *walk, TlColumn *column, GError **error)
{
  const TlView *view = walk->view;
  Arrival *next;

  if (!tl_column_grow (column, view->n_links * sizeof (Arrival), error))
    return FALSE;
  for (guint32 i = 0; i < view->n_links && tl_store_check_step (column->store, i, NULL); i++)
    walk->rows[view->links[i].to_row].n_arrivals++;
  if (!tl_store_check (column->store, error))
    return FALSE;

  next = column->data;
  for (guint32 i = 0; i < view->n_rows; i++) {
    const TlRow *row = &view->rows[i];
    guint32 count = walk->rows[i].n_arrivals;

    walk->rows[i] =
        (Row){ next, 0, row->n_lanes > 0 ? view->lanes[row->first_lane].n_spans : 0, TRUE };
    next += count;
  }

  for (guint32 i = 0; i < view->n_links; i++) {
    Row *row = &walk->rows[view->links[i].to_row];
    Arrival arrival = get_arrival (view, i);

    if (!tl_store_check_step (column->store, i, error))
      return FALSE;
    if (arrival.received < arrival.sent) {
      walk->path->n_backwards++;
      continue;
    }
    row->sorted &= row->n_arrivals == 0 ||
                   compare_arrivals (&row->arrivals[row->n_arrivals - 1], &arrival) < 0;
    row->arrivals[row->n_arrivals++] = arrival;
  }

  for (Row *row = walk->rows; row < walk->rows + view->n_rows; row++)
    if (!row->sorted && !tl_sort (row->arrivals, row->n_arrivals, sizeof (Arrival),
                                  compare_arrivals, column->store, error))
      return FALSE;
  return TRUE;
}

/* Returns: (transfer none) (nullable): the last message to end a wait that began at @since, if it
 * was sent only after that */
static const Arrival *
take_late_message (Walk *walk, gint64 since)
{
  Row *row = &walk->rows[walk->row];

  while (row->n_arrivals > 0 && row->arrivals[row->n_arrivals - 1].received > since) {
    const Arrival *arrival = &row->arrivals[--row->n_arrivals];

    if (arrival->received <= walk->time && arrival->sent > since)
      return arrival;
  }
  return NULL;
}

/* Returns: the row's last outermost span to start before the walk's time, or TL_NO_SPAN */
static TlSpanRef
find_previous (Walk *walk)
{
  Row *row = &walk->rows[walk->row];
  guint32 lane = walk->view->rows[walk->row].first_lane;

  while (row->n_spans > 0 && walk->view->lanes[lane].starts[row->n_spans - 1] >= walk->time)
    row->n_spans--;
  return row->n_spans > 0 ? (TlSpanRef){ lane, row->n_spans - 1 } : TL_NO_SPAN;
}

static void
go_to_sender (Walk *walk, const Arrival *arrival)
{
  g_array_append_val (walk->path->links, arrival->link);
  walk->row = walk->view->links[arrival->link].from_row;
  walk->time = arrival->sent;
}

/* Crosses @span, which runs at the walk's time, as far back as it is on the path. */
static gboolean
cross_span (Walk *walk, TlSpanRef span, GError **error)
{
  const TlView *view = walk->view;
  TlRange range = { tl_view_get_span_range (view, span).from, walk->time };
  gboolean is_work = view->kinds[tl_view_get_span_label (view, span).kind].useful;
  const Arrival *late = is_work ? NULL : take_late_message (walk, range.from);

  walk->time = range.from;
  if (late != NULL) {
    range.from = late->received;
    go_to_sender (walk, late);
  }
  return (range.from == range.to && walk->path->step_column.size > 0) ||
         tl_path_add_step (walk->path, span, range, error);
}

gboolean
tl_path_walk_messages (TlPath *self, TlSpanRef last, TlStore *scratch, GError **error)
{
  const TlView *view = self->index->view;
  g_autofree Row *rows = g_new0 (Row, view->n_rows);
  g_auto (TlColumn) arrivals = tl_column_new (scratch);
  Walk walk = { self, view, rows, view->lanes[last.lane].row,
                tl_view_get_span_range (view, last).to };

  if (!list_arrivals (&walk, &arrivals, error) || !cross_span (&walk, last, error))
    return FALSE;

  for (gsize i = 0; tl_store_check_step (scratch, i, error); i++) {
    TlSpanRef span = find_previous (&walk);
    gint64 idle_since = span.lane != TL_NONE ? tl_view_get_span_range (view, span).to : G_MININT64;
    const Arrival *late = idle_since < walk.time ? take_late_message (&walk, idle_since) : NULL;

    if (late != NULL) {
      go_to_sender (&walk, late);
    } else if (span.lane == TL_NONE) {
      return TRUE;
    } else {
      walk.time = MIN (walk.time, idle_since);
      if (!cross_span (&walk, span, error))
        break;
    }
  }
  return FALSE;
}
