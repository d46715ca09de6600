#include "dg-details.h"

#include <glib/gi18n-lib.h>

#include "rs-sort.h"

/* The task numbers of a view's spans are kept under its id. */
#define TASKS "tasks"
#define NAMES "names"
#define EDGES "edges"

#define MAX_LISTED 20

typedef struct {
  gint64 number;
  guint64 name;     /* offsets into the names */
  guint64 function; /* of an empty name, if it is not known */
} KeptTask;

gboolean
dg_details_add_span (TlTrace *trace, const char *view, gint64 task, GError **error)
{
  return tl_column_append (tl_trace_keep (trace, view), &task, sizeof task, error);
}

static gboolean
keep_name (TlColumn *names, const char *name, guint64 *offset, GError **error)
{
  gsize size;

  tl_column_get_data (names, &size);
  *offset = size;
  return tl_column_append (names, name, strlen (name) + 1, error);
}

/* A KeptTask starts with its number. */
static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  return (*(const gint64 *) a > *(const gint64 *) b) - (*(const gint64 *) a < *(const gint64 *) b);
}

RS_DEFINE_SORT (sort_tasks, KeptTask, compare_numbers)

gboolean
dg_details_keep_tasks (TlTrace *trace, const DgLog *log, GError **error)
{
  g_auto (RsArray) tasks = { NULL };
  TlColumn *names = tl_trace_keep (trace, NAMES);

  for (guint i = 0; i < log->n_tasks; i++) {
    const DgTask *task = dg_log_get_nth_task (log, i);
    KeptTask kept = { task->number };

    if (!rs_check_step (log->cancellable, i, error) ||
        !keep_name (names, dg_task_get_name (task), &kept.name, error) ||
        !keep_name (names, task->function != NULL ? task->function : "", &kept.function, error) ||
        !rs_array_append (&tasks, &kept, error))
      return FALSE;
  }
  return sort_tasks (&tasks, log->cancellable, error) &&
         tl_column_append (tl_trace_keep (trace, TASKS), tasks.items, tasks.len * sizeof (KeptTask),
                           error) &&
         tl_column_append (tl_trace_keep (trace, EDGES), log->edges.items,
                           log->edges.len * sizeof (DgPair), error);
}

/* Returns: (transfer none) (nullable) */
static const KeptTask *
find_task (const TlTrace *trace, gint64 number)
{
  gsize size;
  const KeptTask *tasks = tl_trace_get_kept (trace, TASKS, &size);

  return size > 0 ? bsearch (&number, tasks, size / sizeof *tasks, sizeof *tasks, compare_numbers)
                  : NULL;
}

static const char *
get_name (const TlTrace *trace, guint64 offset)
{
  return (const char *) tl_trace_get_kept (trace, NAMES, NULL) + offset;
}

static void
append_task (GString *text, const TlTrace *trace, gint64 number)
{
  const KeptTask *task = find_task (trace, number);

  g_string_append_printf (text, "%s%s [%" G_GINT64_FORMAT "]", text->len > 0 ? ", " : "",
                          task != NULL ? get_name (trace, task->name) : "unknown", number);
}

static void
add_line (GStrvBuilder *lines, const char *title, const char *value)
{
  g_autofree char *valid = g_utf8_make_valid (value, -1);

  if (*valid != '\0')
    g_strv_builder_add_many (lines, title, valid, NULL);
}

static void
add_neighbours (GStrvBuilder *lines, const TlTrace *trace, gint64 task, gboolean earlier)
{
  g_autoptr (GString) text = g_string_new (NULL);
  gsize size;
  const DgPair *edges = tl_trace_get_kept (trace, EDGES, &size);
  gulong count = 0;

  for (gsize i = 0; i < size / sizeof *edges; i++)
    if ((earlier ? edges[i].to : edges[i].from) == task && ++count <= MAX_LISTED)
      append_task (text, trace, earlier ? edges[i].from : edges[i].to);
  if (count > MAX_LISTED)
    g_string_append_printf (
        text,
        /* Translators: this ends a list of tasks */
        g_dngettext (GETTEXT_PACKAGE, " and %lu more", " and %lu more", count - MAX_LISTED),
        count - MAX_LISTED);
  add_line (lines, earlier ? _ ("Depends on") : _ ("Needed by"), text->str);
}

GStrv
dg_details_describe (const TlTrace *trace, const char *view, guint32 id)
{
  g_autoptr (GStrvBuilder) lines = g_strv_builder_new ();
  g_autoptr (GString) title = g_string_new (NULL);
  gsize size;
  const gint64 *numbers = tl_trace_get_kept (trace, view, &size);
  const KeptTask *task;

  if (id == 0 || id > size / sizeof *numbers || numbers[id - 1] == DG_NO_NUMBER)
    return NULL;

  task = find_task (trace, numbers[id - 1]);
  append_task (title, trace, numbers[id - 1]);
  add_line (lines, _ ("Task"), title->str);
  if (task != NULL)
    add_line (lines, _ ("Function"), get_name (trace, task->function));
  add_neighbours (lines, trace, numbers[id - 1], TRUE);
  add_neighbours (lines, trace, numbers[id - 1], FALSE);
  return g_strv_builder_end (lines);
}
