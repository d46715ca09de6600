/* The table of rows by kinds that analysts call a profile. */
#pragma once

#include "tl-scope.h"
#include "tl-table.h"

#define TL_MAX_PROFILE_KINDS 40

typedef struct {
  TlTable *times;  /* each row's self time by kind, and its time outside any span */
  TlTable *shares; /* the same as shares of the window */
} TlProfile;

/* Kinds past the limit share a column. Two last rows give each column's maximum and, as in Paraver,
 * its mean over the rows that have any. The others have the view's rows as their keys. Blocks.
 * Returns: FALSE if cancelled */
gboolean tl_profile_init (TlProfile *self, const TlScope *scope, TlRange window,
                          GCancellable *cancellable);
void tl_profile_clear (TlProfile *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TlProfile, tl_profile_clear)
