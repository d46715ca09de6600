#include "dg-log.h"

#include "rs-text.h"

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

enum {
  COMPUTE,
  ADD_THUNK,
  DATA_ANNOTATION,
};

static const DgCategory categories[] = {
  [COMPUTE] = { "compute", DG_VIEW_EXECUTION | DG_VIEW_PROCESSOR },
  [ADD_THUNK] = { "add_thunk", DG_VIEW_SCHEDULER },
  [DATA_ANNOTATION] = { "data_annotation" },
  { "storage_safe_scan", DG_VIEW_PROCESSOR },
  { "storage_wait", DG_VIEW_PROCESSOR, .waits = TRUE },
  { "proc_run_fetch", DG_VIEW_PROCESSOR, .waits = TRUE },
  { "proc_steal_local", DG_VIEW_PROCESSOR, .waits = TRUE },
  { "schedule", DG_VIEW_SCHEDULER },
  { "finish", DG_VIEW_SCHEDULER },
  { "enqueue", DG_VIEW_SCHEDULER },
  { "fire", DG_VIEW_SCHEDULER },
  { "init_proc", DG_VIEW_SCHEDULER },
  { "remove_proc", DG_VIEW_SCHEDULER },
  { "handle_fault", DG_VIEW_SCHEDULER },
  { "scheduler_init", DG_VIEW_SCHEDULER },
  { "scheduler_exit", DG_VIEW_SCHEDULER },
  { "take", DG_VIEW_SCHEDULER, .waits = TRUE },
};

const DgCategory *
dg_find_category (const char *name, gsize length)
{
  for (guint i = 0; i < G_N_ELEMENTS (categories); i++)
    if (strlen (categories[i].name) == length && memcmp (categories[i].name, name, length) == 0)
      return &categories[i];
  return NULL;
}

DgLog *
dg_log_new (void)
{
  DgLog *self = g_new0 (DgLog, 1);

  self->strings = g_string_chunk_new (4096);
  self->spans = g_array_new (FALSE, FALSE, sizeof (DgSpan));
  self->edges = g_array_new (FALSE, FALSE, sizeof (DgPair));
  self->handles = g_array_new (FALSE, FALSE, sizeof (DgPair));
  self->annotations = g_array_new (FALSE, FALSE, sizeof (DgId));
  self->tasks = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  return self;
}

void
dg_log_free (DgLog *self)
{
  g_string_chunk_free (self->strings);
  g_array_unref (self->spans);
  g_array_unref (self->edges);
  g_array_unref (self->handles);
  g_array_unref (self->annotations);
  g_hash_table_unref (self->tasks);
  g_free (self);
}

DgTask *
dg_log_get_task (DgLog *self, gint64 number)
{
  DgTask *task = g_hash_table_lookup (self->tasks, &number);

  if (task == NULL) {
    task = g_new0 (DgTask, 1);
    task->number = number;
    g_hash_table_add (self->tasks, task);
  }
  return task;
}

const char *
dg_task_get_name (const DgTask *self)
{
  if (self->annotation != NULL)
    return self->annotation;
  return self->function != NULL ? self->function : "unknown";
}

static void
note_start (DgLog *self, const DgCore *core, const DgId *id, const char *function)
{
  if (core->category == &categories[DATA_ANNOTATION] && id->annotated_handle != DG_NO_NUMBER) {
    g_array_append_vals (self->annotations, id, 1);
  } else if (core->category == &categories[ADD_THUNK] && id->task != DG_NO_NUMBER) {
    DgTask *task = dg_log_get_task (self, id->task);

    task->function = function;
    task->submitted = TRUE;
  } else if (core->category == &categories[COMPUTE]) {
    dg_log_get_task (self, id->task)->started = TRUE;
  }
}

/* @start: (nullable) */
static void
note_finish (DgLog *self, const DgCore *start, const DgCore *core, const DgId *id, gint64 worker)
{
  if (start == NULL) {
    self->n_never_started += core->category == &categories[COMPUTE];
  } else if (core->time < start->time) {
    self->n_invalid++;
  } else if (core->category->views != 0) {
    DgSpan span = { start->time, core->time, id->task, worker, core->category, id->processor };

    g_array_append_val (self->spans, span);
  }
}

/* A start replaces the last one with its key, and a finish does not use it up. A stack would give
 * other totals than Dagger's. */
void
dg_log_add_worker (DgLog *self, const DgWorker *worker)
{
  guint n_events = MIN (worker->cores->len, worker->ids->len);
  g_autofree guint64 *keys = g_new (guint64, n_events);
  g_autoptr (GHashTable) starts = g_hash_table_new (g_int64_hash, g_int64_equal);

  self->n_workers++;
  self->n_events += n_events;
  for (guint i = 0; i < n_events; i++) {
    DgCore *core = &g_array_index (worker->cores, DgCore, i);
    const DgId *id = &g_array_index (worker->ids, DgId, i);

    if (core->time < 0 || core->starts == core->finishes) {
      self->n_invalid++;
      continue;
    }
    if (core->category == NULL || !id->present)
      continue;

    keys[i] = rs_hash_mix (id->hash, core->category - categories);
    if (core->starts) {
      g_hash_table_insert (starts, &keys[i], core);
      note_start (self, core, id, i < worker->functions->len ? worker->functions->pdata[i] : NULL);
    } else {
      note_finish (self, g_hash_table_lookup (starts, &keys[i]), core, id, worker->number);
    }
  }
}

static void
apply_annotations (DgLog *self)
{
  g_autoptr (GHashTable) by_handle = g_hash_table_new (g_int64_hash, g_int64_equal);

  for (guint i = 0; i < self->annotations->len; i++) {
    DgId *id = &g_array_index (self->annotations, DgId, i);

    g_hash_table_insert (by_handle, &id->annotated_handle, (gpointer) id->annotation);
  }
  for (guint i = 0; i < self->handles->len; i++) {
    const DgPair *handle = &g_array_index (self->handles, DgPair, i);
    const char *annotation = g_hash_table_lookup (by_handle, &handle->from);

    if (annotation != NULL)
      dg_log_get_task (self, handle->to)->annotation = annotation;
  }
}

static int
compare_edges (gconstpointer a, gconstpointer b)
{
  const DgPair *x = a;
  const DgPair *y = b;

  return x->to != y->to ? COMPARE (x->to, y->to) : COMPARE (x->from, y->from);
}

void
dg_log_finish (DgLog *self)
{
  DgPair *edges = (DgPair *) self->edges->data;
  guint n_distinct = 0;

  apply_annotations (self);
  g_array_sort (self->edges, compare_edges);
  for (guint i = 0; i < self->edges->len; i++)
    if (n_distinct == 0 || compare_edges (&edges[i], &edges[n_distinct - 1]) != 0)
      edges[n_distinct++] = edges[i];
  g_array_set_size (self->edges, n_distinct);
}
