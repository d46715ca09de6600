/* The first line of a trace, which declares its unit, nodes and threads. */
#pragma once

#include "prv-source.h"

#define PRV_MAGIC "#Paraver"

typedef struct {
  guint32 first_task;
  guint32 n_tasks;
} PrvApplication;

typedef struct {
  guint32 application; /* from 1, as in the file */
  guint32 number;      /* within its application, from 1 */
  guint32 node;        /* from 1; 0 without a resource model */
  guint32 first_thread;
  guint32 n_threads;
  guint32 first_row; /* TL_NONE when a filter leaves the task out */
  guint64 cpus_before;
  guint64 n_cpus; /* of its node */
} PrvTask;

typedef struct {
  char *date;
  gint64 unit;     /* in nanoseconds */
  gint64 duration; /* in nanoseconds; records may pass it */
  guint64 n_nodes;
  guint64 n_cpus;
  guint32 n_threads;
  guint32 n_rows;
  GArray *applications; /* PrvApplication */
  GArray *tasks;        /* PrvTask, of all applications */
} PrvHeader;

/* Reads the header and the communicator lines that it announces.
 * Returns: (transfer full) */
PrvHeader *prv_header_read (PrvSource *source, GError **error);
void prv_header_free (PrvHeader *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PrvHeader, prv_header_free)

/* Returns: (transfer none) */
static inline PrvTask *
prv_header_get_task (const PrvHeader *self, guint index)
{
  return &g_array_index (self->tasks, PrvTask, index);
}
