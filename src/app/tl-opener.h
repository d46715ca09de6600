/* A request to get a view ready for showing, and its outcome. */
#pragma once

#include "tl-input.h"
#include "tl-shading.h"
#include "tl-trace.h"

typedef struct {
  char *path;             /* to read, unless there is a trace already */
  GStrv options;          /* (nullable): the reader's, as KEY=VALUE */
  GStrv side_files;       /* (nullable): as in TlInputContext */
  gboolean no_cache;      /* the cache is neither read nor written */
  char *view;             /* (nullable) */
  gboolean any_view;      /* the default view will do, if the trace lacks that one */
  gboolean is_overlay;    /* only its plots are wanted, over those of the open trace */
  gboolean is_second_run; /* to compare the open trace with */
  char *from;             /* (nullable): as on the command line */
  char *to;
  TlIndex *sibling;     /* (nullable): of another view of the trace */
  guint panel;          /* where the view of an open trace goes */
  TlColourBy colour_by; /* for a file that is not open yet, the view decides */

  int permille; /* of the file that has been read; atomic */

  TlTrace *trace;
  TlShading *shading; /* NULL on an error, for an overlay, and for a log without times */
  TlRange window;
  GError *error;
} TlOpenRequest;

/* The request owns whatever is put in its members. Returns: (transfer full) */
TlOpenRequest *tl_open_request_new (const char *path);
TlOpenRequest *tl_open_request_ref (TlOpenRequest *self);
void tl_open_request_unref (TlOpenRequest *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlOpenRequest, tl_open_request_unref)

/* Returns: how any file is read for @self, which it borrows from. It has no side files. */
TlInputContext tl_open_request_get_context (TlOpenRequest *self, GCancellable *cancellable);

/* Reads, indexes and shades. Blocks. */
void tl_open_request_run (TlOpenRequest *self, GCancellable *cancellable);
