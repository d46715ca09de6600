/* A trace: what one file holds. The reader's side of it is in tracelane/builder.h. */
#pragma once

#include "tl-plot.h"
#include "tl-source-file.h"
#include "tl-table.h"
#include "tl-view.h"

typedef gboolean (*TlBuildViewFunc) (const TlTrace *trace, const char *id, TlViewBuilder *builder,
                                     GCancellable *cancellable, GError **error);

typedef struct {
  const char *title;
  const char *value;
} TlFact;

typedef struct {
  const char *name;
  gint64 count;
  gint64 time;
} TlTotal;

struct _TlTrace {
  const char *path;   /* in the file system's encoding */
  const char *format; /* the reader's id */
  const char *default_view;
  GArray *views;       /* TlViewInfo */
  GArray *facts;       /* TlFact */
  GPtrArray *tables;   /* TlTable */
  GPtrArray *plots;    /* TlPlot */
  GArray *totals;      /* TlTotal */
  gboolean has_totals; /* it is compared by those and its wall time, rather than by its spans */
  gint64 wall_time;
  GPtrArray *warnings; /* text */
  GPtrArray *options;  /* the keys of the reader's options that matter to this file */
  GArray *sources;     /* TlSourceFile: the file at the path, then each side file */
  gboolean lacks_side_file;
  TlStore *store; /* (nullable) (owned): set before the read, which it also cancels */

  /*< private >*/
  GMutex lock;
  GStringChunk *strings;
  GHashTable *kept;     /* name → TlColumn */
  GHashTable *builders; /* id → TlViewBuilder, during the read */
  GHashTable *built;    /* id → TlView, after it */
  GHashTable *table_ids;
  GHashTable *plot_ids;
  TlBuildViewFunc build_view;
};

/* Returns: (transfer full): an empty trace, for a reader to fill */
TlTrace *tl_trace_new (const char *path, const char *format, TlBuildViewFunc build_view);
TlTrace *tl_trace_ref (TlTrace *self);
void tl_trace_unref (TlTrace *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlTrace, tl_trace_unref)

void tl_trace_add_source (TlTrace *self, const char *path, const TlFileIdentity *identity);

/* Ends the read. From here on the trace does not change. */
gboolean tl_trace_freeze (TlTrace *self, GError **error);

/* Returns: (transfer none) (nullable) */
const TlViewInfo *tl_trace_find_view (const TlTrace *self, const char *id);

/* Returns: (transfer none) (nullable) */
TlTable *tl_trace_find_table (const TlTrace *self, const char *id);

/* Gets the view @id, or the default one for NULL. Unless the cache has it, a declared view is built
 * on each call, which can be slow. It is freed with its last reference.
 * Returns: (transfer full) */
TlView *tl_trace_load_view (const TlTrace *self, const char *id, GCancellable *cancellable,
                            GError **error);
