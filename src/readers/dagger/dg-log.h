/* What a Dagger log says: spans, paired by Dagger's own rule, and tasks. */
#pragma once

#include "rs-array.h"

#define DG_NO_NUMBER (-1)

typedef enum {
  DG_VIEW_EXECUTION = 1 << 0,
  DG_VIEW_PROCESSOR = 1 << 1,
  DG_VIEW_SCHEDULER = 1 << 2,
} DgViews;

typedef struct {
  const char *name;
  DgViews views;
  gboolean waits;
} DgCategory;

/* An element of the column “core”. */
typedef struct {
  gint64 time;                /* negative if it has no valid one */
  const DgCategory *category; /* (nullable): NULL for one that is of no use here */
  gboolean starts;
  gboolean finishes;
} DgCore;

/* An element of the column “id”. Its text belongs to the log. */
typedef struct {
  gboolean present;
  guint64 hash; /* of the entire value */
  gint64 task;
  gint64 annotated_handle; /* DG_NO_NUMBER unless it annotates a task */
  const char *annotation;  /* (nullable) */
  const char *processor;   /* (nullable): the short name */
} DgId;

/* The columns of one worker. The same index is the same event in each. */
typedef struct {
  gint64 number;
  RsArray cores;     /* DgCore */
  RsArray ids;       /* DgId */
  RsArray functions; /* text of the log, or NULL */
} DgWorker;

typedef struct {
  gint64 start;
  gint64 end;
  gint64 task;
  gint64 worker;
  const DgCategory *category;
  const char *processor; /* (nullable) */
} DgSpan;

typedef struct {
  gint64 from;
  gint64 to;
} DgPair;

typedef struct {
  gint64 number;          /* first, as it is the key */
  const char *function;   /* (nullable) */
  const char *annotation; /* (nullable) */
  gboolean submitted;
  gboolean started;
  guint32 span; /* the id of its last span in the view “execution”, or 0 */
} DgTask;

typedef struct {
  GCancellable *cancellable; /* (nullable) */
  GStringChunk *strings;
  RsArray spans;          /* DgSpan */
  RsArray edges;          /* DgPair: a task, and one that waits for it */
  RsArray handles;        /* DgPair: a handle's uid, and its task */
  RsArray annotations;    /* DgId */
  GPtrArray *task_blocks; /* freeing a million tasks singly would hold up a cancel */
  GPtrArray *task_sets;   /* which share out those tasks */
  guint n_tasks;
  guint n_workers;
  gulong n_events;
  gulong n_invalid;
  gulong n_never_started; /* finishes of tasks */
} DgLog;

/* Returns: (transfer none) (nullable) */
const DgCategory *dg_find_category (const char *name, gsize length);

/* @cancellable must outlive the log. Returns: (transfer full) */
DgLog *dg_log_new (GCancellable *cancellable);
void dg_log_free (DgLog *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgLog, dg_log_free)

/* Pairs the events that both columns of @worker have. */
gboolean dg_log_add_worker (DgLog *self, const DgWorker *worker, GError **error);

/* After the last worker: applies annotations, and sorts the edges and removes their repeats. */
gboolean dg_log_finish (DgLog *self, GError **error);

/* Finds the task, or makes it. Returns: (transfer none) */
DgTask *dg_log_get_task (DgLog *self, gint64 number);

/* Tasks are counted as they were first met. Returns: (transfer none) */
DgTask *dg_log_get_nth_task (const DgLog *self, guint n);

/* Returns: (transfer none): the annotation, or else the function, or else “unknown” */
const char *dg_task_get_name (const DgTask *self);
