#include "dg-log.h"

#include "rs-sort.h"
#include "rs-text.h"

#define TASKS_PER_BLOCK 1024
#define N_TASK_SETS 64
#define EVENTS_PER_TABLE 65536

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

/* g_int64_hash() ignores the upper half. */
static guint
hash_number (gconstpointer number)
{
  return (guint) rs_hash_mix (0, *(const guint64 *) number);
}

/* A table of millions would take too long to grow without a look at the cancellable, so its keys
 * are shared out. Returns: (transfer full) */
static GPtrArray *
make_tables (guint n_tables)
{
  GPtrArray *tables = g_ptr_array_new_full (n_tables, (GDestroyNotify) g_hash_table_unref);

  while (tables->len < n_tables)
    g_ptr_array_add (tables, g_hash_table_new (hash_number, g_int64_equal));
  return tables;
}

static GHashTable *
choose_table (const GPtrArray *tables, guint64 key)
{
  return tables->pdata[(rs_hash_mix (0, key) >> 32) % tables->len];
}

DgLog *
dg_log_new (GCancellable *cancellable)
{
  DgLog *self = g_new0 (DgLog, 1);

  self->cancellable = cancellable;
  self->strings = g_string_chunk_new (4096);
  self->task_blocks = g_ptr_array_new_with_free_func (g_free);
  self->task_sets = make_tables (N_TASK_SETS);
  return self;
}

void
dg_log_free (DgLog *self)
{
  g_string_chunk_free (self->strings);
  rs_array_clear (&self->spans);
  rs_array_clear (&self->edges);
  rs_array_clear (&self->handles);
  rs_array_clear (&self->annotations);
  g_ptr_array_unref (self->task_sets);
  g_ptr_array_unref (self->task_blocks);
  g_free (self);
}

DgTask *
dg_log_get_nth_task (const DgLog *self, guint n)
{
  return (DgTask *) self->task_blocks->pdata[n / TASKS_PER_BLOCK] + n % TASKS_PER_BLOCK;
}

DgTask *
dg_log_get_task (DgLog *self, gint64 number)
{
  GHashTable *set = choose_table (self->task_sets, number);
  DgTask *task = g_hash_table_lookup (set, &number);

  if (task == NULL) {
    if (self->n_tasks % TASKS_PER_BLOCK == 0)
      g_ptr_array_add (self->task_blocks, g_new0 (DgTask, TASKS_PER_BLOCK));
    task = dg_log_get_nth_task (self, self->n_tasks++);
    task->number = number;
    g_hash_table_add (set, task);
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

static gboolean
note_start (DgLog *self, const DgCore *core, const DgId *id, const char *function, GError **error)
{
  if (core->category == &categories[DATA_ANNOTATION] && id->annotated_handle != DG_NO_NUMBER)
    return rs_array_append (&self->annotations, id, error);

  if (core->category == &categories[ADD_THUNK] && id->task != DG_NO_NUMBER) {
    DgTask *task = dg_log_get_task (self, id->task);

    task->function = function;
    task->submitted = TRUE;
  } else if (core->category == &categories[COMPUTE]) {
    dg_log_get_task (self, id->task)->started = TRUE;
  }
  return TRUE;
}

/* @start: (nullable) */
static gboolean
note_finish (DgLog *self, const DgCore *start, const DgCore *core, const DgId *id, gint64 worker,
             GError **error)
{
  if (start == NULL) {
    self->n_never_started += core->category == &categories[COMPUTE];
  } else if (core->time < start->time) {
    self->n_invalid++;
  } else if (core->category->views != 0) {
    DgSpan span = { start->time, core->time, id->task, worker, core->category, id->processor };

    return rs_array_append (&self->spans, &span, error);
  }
  return TRUE;
}

/* A start replaces the last one with its key, and a finish does not use it up. A stack would give
 * other totals than Dagger's. */
gboolean
dg_log_add_worker (DgLog *self, const DgWorker *worker, GError **error)
{
  guint n_events = MIN (worker->cores.len, worker->ids.len);
  g_auto (RsArray) keys = { NULL };
  g_autoptr (GPtrArray) starts = make_tables (n_events / EVENTS_PER_TABLE + 1);
  gboolean noted = rs_array_reserve (&keys, n_events, sizeof (guint64), error);

  self->n_workers++;
  self->n_events += n_events;
  for (guint i = 0; i < n_events && noted; i++) {
    DgCore *core = &rs_array_index (&worker->cores, DgCore, i);
    const DgId *id = &rs_array_index (&worker->ids, DgId, i);
    const char *function =
        i < worker->functions.len ? rs_array_index (&worker->functions, const char *, i) : NULL;
    guint64 *key = &rs_array_index (&keys, guint64, i);

    if (!rs_check_step (self->cancellable, i, error))
      return FALSE;
    if (core->time < 0 || core->starts == core->finishes) {
      self->n_invalid++;
      continue;
    }
    if (core->category == NULL || !id->present)
      continue;

    *key = rs_hash_mix (id->hash, core->category - categories);
    if (core->starts) {
      g_hash_table_insert (choose_table (starts, *key), key, core);
      noted = note_start (self, core, id, function, error);
    } else {
      noted = note_finish (self, g_hash_table_lookup (choose_table (starts, *key), key), core, id,
                           worker->number, error);
    }
  }
  return noted;
}

static void
apply_annotations (DgLog *self)
{
  g_autoptr (GHashTable) by_handle = g_hash_table_new (hash_number, g_int64_equal);

  for (guint i = 0; i < self->annotations.len && rs_check_step (self->cancellable, i, NULL); i++) {
    DgId *id = &rs_array_index (&self->annotations, DgId, i);

    g_hash_table_insert (by_handle, &id->annotated_handle, (gpointer) id->annotation);
  }
  for (guint i = 0; i < self->handles.len && rs_check_step (self->cancellable, i, NULL); i++) {
    const DgPair *handle = &rs_array_index (&self->handles, DgPair, i);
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

RS_DEFINE_SORT (sort_edges, DgPair, compare_edges)

gboolean
dg_log_finish (DgLog *self, GError **error)
{
  DgPair *edges = self->edges.items;
  guint n_distinct = 0;

  apply_annotations (self);
  if (!sort_edges (&self->edges, self->cancellable, error))
    return FALSE;
  for (guint i = 0; i < self->edges.len; i++)
    if (n_distinct == 0 || compare_edges (&edges[i], &edges[n_distinct - 1]) != 0)
      edges[n_distinct++] = edges[i];
  self->edges.len = n_distinct;
  return TRUE;
}
