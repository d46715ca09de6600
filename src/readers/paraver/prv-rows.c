#include "prv-rows.h"

#include "prv-layout.h"

typedef struct {
  TlViewBuilder *builder;
  const PrvRowNames *names;
  gboolean shown[PRV_LEVEL_THREAD];
  guint32 groups[PRV_LEVEL_THREAD]; /* the innermost group so far, down to each level */
} Tree;

/* Leaves out each level that tells no rows apart, and nodes if a node's rows are not together. */
static void
choose_levels (Tree *self, const PrvHeader *header)
{
  g_autoptr (GHashTable) visited = g_hash_table_new (NULL, NULL); /* node → last application */
  const PrvTask *last = NULL;
  gboolean scattered = FALSE;
  gboolean has_threads = FALSE;
  guint n_tasks = 0;

  for (guint i = 0; i < header->tasks->len; i++) {
    const PrvTask *task = prv_header_get_task (header, i);
    gpointer node = GUINT_TO_POINTER (task->node);
    gpointer application = GUINT_TO_POINTER (task->application);

    if (task->first_row == TL_NONE)
      continue;
    if (last != NULL) {
      self->shown[PRV_LEVEL_APPLICATION] |= task->application != last->application;
      scattered |= task->node != last->node && g_hash_table_lookup (visited, node) == application;
    }
    g_hash_table_insert (visited, node, application);
    has_threads |= task->n_threads > 1;
    n_tasks++;
    last = task;
  }
  self->shown[PRV_LEVEL_NODE] = g_hash_table_size (visited) > 1 && !scattered;
  self->shown[PRV_LEVEL_TASK] = has_threads && n_tasks > 1;
}

/* Takes over @fallback. Its words are Paraver's, and are not translated. */
static void
open_group (Tree *self, PrvLevel level, guint32 index, char *fallback)
{
  const char *name = prv_row_names_get (self->names, level, index);
  guint32 parent = level > 0 ? self->groups[level - 1] : TL_NONE;

  self->groups[level] = parent;
  if (self->shown[level])
    self->groups[level] =
        tl_view_builder_add_group (self->builder, parent, name != NULL ? name : fallback);
  g_free (fallback);
}

static void
open_groups (Tree *self, const PrvTask *task, guint32 index, const PrvTask *last)
{
  gboolean new_application = last == NULL || task->application != last->application;

  if (new_application)
    open_group (self, PRV_LEVEL_APPLICATION, task->application - 1,
                g_strdup_printf ("APPL %u", task->application));
  if (new_application || task->node != last->node)
    open_group (self, PRV_LEVEL_NODE, task->node - 1, g_strdup_printf ("NODE %u", task->node));
  open_group (self, PRV_LEVEL_TASK, index,
              g_strdup_printf ("TASK %u.%u", task->application, task->number));
}

static int
compare_nodes (gconstpointer a, gconstpointer b)
{
  return (*(const guint32 *) a > *(const guint32 *) b) -
         (*(const guint32 *) a < *(const guint32 *) b);
}

GArray *
prv_list_clocks (const PrvHeader *header)
{
  GArray *nodes = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint n_distinct = 0;

  for (guint i = 0; i < header->tasks->len && header->n_nodes > 0; i++)
    g_array_append_val (nodes, prv_header_get_task (header, i)->node);
  g_array_sort (nodes, compare_nodes);
  for (guint i = 0; i < nodes->len; i++)
    if (i == 0 || g_array_index (nodes, guint32, i) != g_array_index (nodes, guint32, i - 1))
      g_array_index (nodes, guint32, n_distinct++) = g_array_index (nodes, guint32, i);
  return g_array_set_size (nodes, n_distinct);
}

guint32
prv_find_clock (GArray *clocks, const PrvTask *task)
{
  guint clock;

  return g_array_binary_search (clocks, &task->node, compare_nodes, &clock) ? clock : 0;
}

static void
add_clocks (Tree *self, const GArray *clocks)
{
  for (guint i = 0; i < clocks->len; i++) {
    guint32 node = g_array_index (clocks, guint32, i);
    g_autofree char *fallback = g_strdup_printf ("NODE %u", node);
    const char *name = prv_row_names_get (self->names, PRV_LEVEL_NODE, node - 1);

    tl_view_builder_add_clock (self->builder, name != NULL ? name : fallback);
  }
}

static void
add_thread (Tree *self, const PrvTask *task, guint32 thread, guint32 clock)
{
  g_autofree char *fallback =
      g_strdup_printf ("THREAD %u.%u.%u", task->application, task->number, thread + 1);
  const char *name = prv_row_names_get (self->names, PRV_LEVEL_THREAD, task->first_thread + thread);
  TlRowInfo row = {
    .size = sizeof row,
    .name = name != NULL ? name : fallback,
    .group = self->groups[PRV_LEVEL_TASK],
    .order = task->first_row + thread,
    .clock = clock,
  };

  tl_view_builder_add_row (self->builder, &row);
}

gboolean
prv_add_rows (TlTrace *trace, TlViewBuilder *builder, const PrvHeader *header,
              const PrvRowNames *names, GError **error)
{
  TlColumn *row_tasks = tl_trace_keep (trace, PRV_KEPT_ROW_TASKS);
  g_autoptr (GArray) clocks = prv_list_clocks (header);
  Tree tree = { builder, names };
  const PrvTask *last = NULL;

  choose_levels (&tree, header);
  add_clocks (&tree, clocks);
  for (guint i = 0; i < header->tasks->len; i++) {
    const PrvTask *task = prv_header_get_task (header, i);

    if (task->first_row == TL_NONE)
      continue;
    open_groups (&tree, task, i, last);
    for (guint32 thread = 0; thread < task->n_threads; thread++) {
      add_thread (&tree, task, thread, prv_find_clock (clocks, task));
      if (!tl_column_append (row_tasks, &task->number, sizeof task->number, error))
        return FALSE;
    }
    last = task;
  }
  /* Reports a limit that the rows or groups have passed. */
  return tl_view_builder_add_spans (builder, &(TlSpanBatch){ sizeof (TlSpanBatch) }, error);
}
