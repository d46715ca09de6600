#include "prv-header.h"

#include <glib/gi18n-lib.h>

/* Threads that a header may declare on its word alone, beyond one for each task that it lists. */
#define MAX_UNBACKED_THREADS (1 << 17)

typedef struct {
  PrvHeader *header;
  const char *line;
  const char *at;
  GArray *cpus_until; /* guint64 per node: its last CPU. Empty when each node has one. */
  guint64 n_communicators;
  GError **error;
} Scanner;

static gboolean refuse (Scanner *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

static gboolean
refuse (Scanner *self, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_propagate_error (self->error, g_error_new_valist (TL_ERROR, TL_ERROR_INVALID, format, args));
  va_end (args);
  return FALSE;
}

static gboolean
refuse_here (Scanner *self, const char *expected)
{
  if (*self->at == '\0')
    return refuse (self, _ ("the line ends where it should have %s"), expected);
  return refuse (self, _ ("column %zu should have %s"), (gsize) (self->at - self->line) + 1,
                 expected);
}

static gboolean
accept (Scanner *self, char sign)
{
  if (*self->at != sign)
    return FALSE;
  self->at++;
  return TRUE;
}

static gboolean
expect (Scanner *self, char sign)
{
  g_autofree char *quoted = NULL;

  if (accept (self, sign))
    return TRUE;
  quoted = g_strdup_printf (_ ("“%c”"), sign);
  return refuse_here (self, quoted);
}

/* A number that is too large becomes G_MAXUINT64. */
static gboolean
expect_number (Scanner *self, const char *meaning, guint64 *number)
{
  *number = 0;
  if (!g_ascii_isdigit (*self->at))
    return refuse_here (self, meaning);
  *number = g_ascii_strtoull (self->at, (char **) &self->at, 10);
  return TRUE;
}

static gboolean
scan_date (Scanner *self)
{
  const char *close;

  if (!g_str_has_prefix (self->at, PRV_MAGIC))
    return refuse (self, _ ("it does not start with “%s”"), PRV_MAGIC);
  self->at += strlen (PRV_MAGIC);
  self->at += strspn (self->at, " \t");
  if (!expect (self, '('))
    return FALSE;

  close = self->at + strcspn (self->at, ")");
  self->header->date = g_strndup (self->at, close - self->at);
  self->at = close;
  return expect (self, ')') && expect (self, ':');
}

static gboolean
scan_duration (Scanner *self)
{
  PrvHeader *header = self->header;
  guint64 duration;

  if (!expect_number (self, _ ("the duration"), &duration))
    return FALSE;
  if (*self->at != '_' && *self->at != ':')
    return refuse_here (self, _ ("a unit such as “_ns”"));

  if (g_str_has_prefix (self->at, "_ns:"))
    header->unit = 1;
  else if (g_str_has_prefix (self->at, "_ms:"))
    header->unit = 1000000;
  else
    header->unit = 1000;
  if (duration > (guint64) (TL_MAX_TIME / header->unit))
    return refuse (self, _ ("the duration is more than 146 years"));

  header->duration = (gint64) duration * header->unit;
  self->at += strcspn (self->at, ":");
  return expect (self, ':');
}

static gboolean
scan_resources (Scanner *self)
{
  PrvHeader *header = self->header;

  if (*self->at == '0') {
    self->at += strcspn (self->at, ":");
    return expect (self, ':');
  }
  if (!expect_number (self, _ ("the number of nodes"), &header->n_nodes))
    return FALSE;
  if (header->n_nodes > G_MAXUINT32)
    return refuse (self, _ ("it declares more than %u nodes"), G_MAXUINT32);
  if (!accept (self, '(')) {
    header->n_cpus = header->n_nodes;
    return expect (self, ':');
  }

  do {
    guint64 n_cpus;

    if (!expect_number (self, _ ("a node’s number of CPUs"), &n_cpus))
      return FALSE;
    header->n_cpus += MIN (n_cpus, G_MAXUINT32);
    g_array_append_val (self->cpus_until, header->n_cpus);
  } while (accept (self, ','));

  if (!expect (self, ')'))
    return FALSE;
  if (self->cpus_until->len != header->n_nodes)
    return refuse (self, _ ("the number of nodes is %u, but their list has %u"),
                   (guint) header->n_nodes, self->cpus_until->len);
  return expect (self, ':');
}

static void
place_task (Scanner *self, PrvTask *task, guint32 node)
{
  const guint64 *until = (const guint64 *) self->cpus_until->data;

  task->node = node;
  if (self->cpus_until->len == 0) {
    task->cpus_before = node - 1;
    task->n_cpus = 1;
  } else {
    task->cpus_before = node > 1 ? until[node - 2] : 0;
    task->n_cpus = until[node - 1] - task->cpus_before;
  }
}

static gboolean
scan_task (Scanner *self, guint32 application, guint32 number)
{
  PrvHeader *header = self->header;
  PrvTask task = { .application = application, .number = number };
  guint64 n_threads;
  guint64 node;

  if (!expect_number (self, _ ("a task’s number of threads"), &n_threads) || !expect (self, ':') ||
      !expect_number (self, _ ("a task’s node"), &node))
    return FALSE;
  if (n_threads == 0)
    return refuse (self, _ ("task %u of application %u has no threads"), number, application);
  if (n_threads > TL_MAX_ROWS - header->n_threads) {
    g_set_error (self->error, TL_ERROR, TL_ERROR_LIMIT, _ ("it declares more than %d threads"),
                 TL_MAX_ROWS);
    return FALSE;
  }
  if (header->n_nodes > 0 && (node == 0 || node > header->n_nodes))
    return refuse (self, _ ("task %u of application %u is on a node outside 1 to %u"), number,
                   application, (guint) header->n_nodes);

  if (header->n_nodes > 0)
    place_task (self, &task, node);
  task.first_thread = task.first_row = header->n_threads;
  task.n_threads = n_threads;
  header->n_rows = header->n_threads += task.n_threads;
  g_array_append_val (header->tasks, task);
  return TRUE;
}

static gboolean
scan_application (Scanner *self, guint32 number)
{
  PrvApplication application = { .first_task = self->header->tasks->len };
  guint64 n_tasks;

  /* Some writers put a comma between applications. */
  if (!(number > 1 && accept (self, ',')) && !expect (self, ':'))
    return FALSE;
  if (!expect_number (self, _ ("the number of tasks"), &n_tasks))
    return FALSE;
  if (n_tasks == 0)
    return refuse (self, _ ("application %u has no tasks"), number);
  if (!expect (self, '('))
    return FALSE;

  do {
    if (!scan_task (self, number, ++application.n_tasks))
      return FALSE;
  } while (accept (self, ','));

  if (!expect (self, ')'))
    return FALSE;
  if (application.n_tasks != n_tasks)
    return refuse (self, _ ("the number of tasks of application %u is %llu, but their list has %u"),
                   number, (unsigned long long) n_tasks, application.n_tasks);
  g_array_append_val (self->header->applications, application);
  return TRUE;
}

static gboolean
scan_line (Scanner *self)
{
  guint64 n_applications;

  if (!scan_date (self) || !scan_duration (self) || !scan_resources (self) ||
      !expect_number (self, _ ("the number of applications"), &n_applications))
    return FALSE;
  if (n_applications == 0)
    return refuse (self, _ ("it declares no applications"));

  for (guint32 i = 0; i < n_applications; i++)
    if (!scan_application (self, i + 1))
      return FALSE;
  if (accept (self, ',') &&
      !expect_number (self, _ ("the number of communicators"), &self->n_communicators))
    return FALSE;
  accept (self, ':');
  if (*self->at == '\r')
    return refuse (self, _ ("lines end in carriage returns alone; convert them to newlines"));
  return *self->at == '\0' || refuse_here (self, _ ("the end of the line"));
}

static gboolean
read_filled_line (PrvSource *source, char **line, GError **error)
{
  do {
    if (!prv_source_read_line (source, line, error))
      return FALSE;
  } while (*line != NULL && *g_strstrip (*line) == '\0');
  return TRUE;
}

static gboolean
skip_communicators (PrvSource *source, guint64 count, GError **error)
{
  for (guint64 i = 0; i < count; i++) {
    char *line;

    if (!read_filled_line (source, &line, error))
      return FALSE;
    if (line == NULL || strchr ("cCiI", line[0]) == NULL) {
      g_set_error (
          error, TL_ERROR, TL_ERROR_INVALID,
          _ ("Line %llu should be communicator %llu of the %llu that the header announces"),
          (unsigned long long) source->n_lines + (line == NULL), (unsigned long long) i + 1,
          (unsigned long long) count);
      return FALSE;
    }
  }
  return TRUE;
}

/* Each thread costs a row, so a few damaged digits must not be worth gigabytes. */
static gboolean
check_threads (const PrvHeader *self, PrvSource *source, GError **error)
{
  gboolean backed;

  if (self->n_threads - self->tasks->len <= MAX_UNBACKED_THREADS)
    return TRUE;
  if (!prv_source_look_ahead (source, self->n_threads, &backed, error))
    return FALSE;
  if (!backed)
    g_set_error (error, TL_ERROR, TL_ERROR_LIMIT,
                 _ ("The header declares %u threads, which is more than the trace has bytes"),
                 self->n_threads);
  return backed;
}

PrvHeader *
prv_header_read (PrvSource *source, GError **error)
{
  g_autoptr (PrvHeader) self = g_new0 (PrvHeader, 1);
  g_autoptr (GArray) cpus_until = g_array_new (FALSE, FALSE, sizeof (guint64));
  Scanner scanner = { .header = self, .cpus_until = cpus_until, .error = error };
  char *line;

  self->applications = g_array_new (FALSE, FALSE, sizeof (PrvApplication));
  self->tasks = g_array_new (FALSE, FALSE, sizeof (PrvTask));
  if (!read_filled_line (source, &line, error))
    return NULL;

  scanner.line = scanner.at = line != NULL ? line : "";
  if (!scan_line (&scanner)) {
    g_prefix_error (error, _ ("The Paraver header on line %llu cannot be used: "),
                    (unsigned long long) MAX (source->n_lines, 1));
    return NULL;
  }
  if (!skip_communicators (source, scanner.n_communicators, error) ||
      !check_threads (self, source, error))
    return NULL;
  return g_steal_pointer (&self);
}

void
prv_header_free (PrvHeader *self)
{
  g_array_unref (self->applications);
  g_array_unref (self->tasks);
  g_free (self->date);
  g_free (self);
}
