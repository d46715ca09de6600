#include "dg-views.h"

#include <glib/gi18n-lib.h>

#include "dg-details.h"
#include "rs-cancel.h"

typedef struct {
  const char *name;
  gint64 worker;
  guint32 id;
} Row;

typedef struct {
  DgLog *log;
  DgViews which;
  TlViewBuilder *builder;
  GPtrArray *spans;  /* the DgSpan of each span id, less 1 */
  GHashTable *rows;  /* name → Row */
  GHashTable *kinds; /* name → id */
} View;

static void
clear_view (View *self)
{
  g_ptr_array_unref (self->spans);
  g_hash_table_unref (self->rows);
  g_hash_table_unref (self->kinds);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (View, clear_view)

static const char *
get_row_name (const View *self, const DgSpan *span)
{
  if (self->which == DG_VIEW_SCHEDULER)
    return span->category->name;
  return span->processor != NULL ? span->processor : "Unknown processor";
}

static guint32
get_row (const View *self, const DgSpan *span)
{
  return ((const Row *) g_hash_table_lookup (self->rows, get_row_name (self, span)))->id;
}

static gboolean
select_spans (View *self, GError **error)
{
  for (guint i = 0; i < self->log->spans.len; i++) {
    DgSpan *span = &rs_array_index (&self->log->spans, DgSpan, i);
    Row row = { get_row_name (self, span), self->which == DG_VIEW_SCHEDULER ? 0 : span->worker };

    if (!rs_check_step (self->log->cancellable, i, error))
      return FALSE;
    if (!(span->category->views & self->which))
      continue;
    g_ptr_array_add (self->spans, span);
    if (!g_hash_table_contains (self->rows, row.name))
      g_hash_table_insert (self->rows, (gpointer) row.name, g_memdup2 (&row, sizeof row));
  }
  return TRUE;
}

static int
compare_rows (gconstpointer a, gconstpointer b)
{
  const Row *x = a;
  const Row *y = b;

  return x->worker != y->worker ? (x->worker > y->worker ? 1 : -1) : strverscmp (x->name, y->name);
}

/* Groups only add clutter to a single worker, or to workers with one processor each. */
static gboolean
groups_help (const GList *rows)
{
  gboolean several_workers = FALSE;
  gboolean several_in_one = FALSE;

  for (const GList *item = rows; item != NULL && item->next != NULL; item = item->next) {
    gboolean same = ((const Row *) item->data)->worker == ((const Row *) item->next->data)->worker;

    several_workers |= !same;
    several_in_one |= same;
  }
  return several_workers && several_in_one;
}

static void
add_rows (View *self)
{
  g_autoptr (GList) rows = g_list_sort (g_hash_table_get_values (self->rows), compare_rows);
  gboolean grouped = groups_help (rows);
  TlRowInfo info = { .size = sizeof info, .group = TL_NONE };

  for (const GList *item = rows; item != NULL; item = item->next) {
    Row *row = item->data;

    if (grouped && (item == rows || row->worker != ((const Row *) item->prev->data)->worker)) {
      g_autofree char *title = g_strdup_printf ("Worker %lld", (long long) row->worker);

      info.group = tl_view_builder_add_group (self->builder, TL_NONE, title);
    }
    info.name = row->name;
    row->id = tl_view_builder_add_row (self->builder, &info);
  }
}

static guint32
get_label (View *self, const DgSpan *span)
{
  const char *name = span->category->name;
  TlKindInfo kind = { sizeof kind, name, .useful = !span->category->waits };
  gpointer id;

  if (self->which == DG_VIEW_EXECUTION) {
    const DgTask *task = dg_log_get_task (self->log, span->task);

    name = dg_task_get_name (task);
    kind.name = task->function != NULL ? task->function : name;
  }
  if (!g_hash_table_lookup_extended (self->kinds, kind.name, NULL, &id)) {
    id = GUINT_TO_POINTER (tl_view_builder_add_kind (self->builder, &kind));
    g_hash_table_insert (self->kinds, (gpointer) kind.name, id);
  }
  return tl_view_builder_intern_label (self->builder, name, strlen (name), GPOINTER_TO_UINT (id));
}

static gboolean
add_span (View *self, guint32 id, GError **error)
{
  const DgSpan *span = g_ptr_array_index (self->spans, id - 1);
  guint32 label = get_label (self, span);
  TlSpanBatch batch = {
    .size = sizeof batch,
    .row = get_row (self, span),
    .level = TL_LEVEL_ANY,
    .n_spans = 1,
    .starts = &span->start,
    .ends = &span->end,
    .labels = &label,
    .ids = &id,
  };

  if (self->which == DG_VIEW_EXECUTION)
    dg_log_get_task (self->log, span->task)->span = id;
  return tl_view_builder_add_spans (self->builder, &batch, error);
}

static gboolean
add_dependency (View *self, const DgPair *edge, GError **error)
{
  TlLink link = {
    .from_span = dg_log_get_task (self->log, edge->from)->span,
    .to_span = dg_log_get_task (self->log, edge->to)->span,
  };
  const DgSpan *from;
  const DgSpan *to;

  if (link.from_span == 0 || link.to_span == 0 || link.from_span == link.to_span)
    return TRUE;
  from = g_ptr_array_index (self->spans, link.from_span - 1);
  to = g_ptr_array_index (self->spans, link.to_span - 1);
  link.from_row = get_row (self, from);
  link.to_row = get_row (self, to);
  link.logical_send = link.physical_send = from->end;
  link.logical_receive = link.physical_receive = to->start;
  return tl_view_builder_add_links (self->builder, &link, 1, sizeof link, error);
}

static gboolean
add_view (TlTrace *trace, DgLog *log, DgViews which, const TlViewInfo *info, GError **error)
{
  g_auto (View) view = {
    .log = log,
    .which = which,
    .builder = tl_trace_begin_view (trace, info),
    .spans = g_ptr_array_new (),
    .rows = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free),
    .kinds = g_hash_table_new (g_str_hash, g_str_equal),
  };

  if (!select_spans (&view, error))
    return FALSE;
  add_rows (&view);
  for (guint i = 0; i < view.spans->len; i++) {
    const DgSpan *span = g_ptr_array_index (view.spans, i);

    if (!add_span (&view, i + 1, error) ||
        !dg_details_add_span (trace, info->id, span->task, error))
      return FALSE;
  }
  for (guint i = 0; info->has_dependencies && i < log->edges.len; i++)
    if (!rs_check_step (log->cancellable, i, error) ||
        !add_dependency (&view, &rs_array_index (&log->edges, DgPair, i), error))
      return FALSE;
  return TRUE;
}

gboolean
dg_add_views (TlTrace *trace, DgLog *log, GError **error)
{
  TlViewInfo execution = {
    .size = sizeof execution,
    .id = "execution",
    .title = _ ("Execution"),
    .span_noun = TL_NOUN_TASK,
    .row_noun = TL_NOUN_PROCESSOR,
    .group_noun = TL_NOUN_WORKER,
    .has_dependencies = log->edges.len > 0,
  };
  TlViewInfo processor = {
    .size = sizeof processor,
    .id = "processor",
    .title = _ ("Processor"),
    .span_noun = TL_NOUN_SPAN,
    .row_noun = TL_NOUN_PROCESSOR,
    .group_noun = TL_NOUN_WORKER,
  };
  TlViewInfo scheduler = {
    .size = sizeof scheduler,
    .id = "scheduler",
    .title = _ ("Scheduler"),
    .span_noun = TL_NOUN_SPAN,
    .row_noun = TL_NOUN_ROW,
    .group_noun = TL_NOUN_GROUP,
  };

  return add_view (trace, log, DG_VIEW_EXECUTION, &execution, error) &&
         add_view (trace, log, DG_VIEW_PROCESSOR, &processor, error) &&
         add_view (trace, log, DG_VIEW_SCHEDULER, &scheduler, error);
}
