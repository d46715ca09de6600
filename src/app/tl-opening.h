/* A TlOpenRequest on its way, with what a saved view or a reload adds to it. */
#pragma once

#include "tl-look.h"
#include "tl-open-request.h"

typedef struct {
  TlOpenRequest *request; /* its path becomes that of the look's trace */
  TlLook *look;           /* (nullable): given, or else read if the path is a saved view's */
  char *look_path;        /* (nullable) */
  gboolean is_reload;     /* views that the trace no longer has are left out */

  gboolean trace_is_lost; /* the look's trace is not where it says */
  TlTrace *compared;      /* (nullable) */
  GPtrArray *shadings;    /* TlShading: for the look's views */
  GPtrArray *overlays;    /* TlTrace */
} TlOpening;

/* Takes over both. @look: (nullable). Returns: (transfer full) */
TlOpening *tl_opening_new (TlOpenRequest *request, TlLook *look);
TlOpening *tl_opening_ref (TlOpening *self);
void tl_opening_unref (TlOpening *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlOpening, tl_opening_unref)

/* Any error is the request's. Blocks. */
void tl_opening_run (TlOpening *self, GCancellable *cancellable);
