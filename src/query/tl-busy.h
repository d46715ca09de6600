/* When a row does useful work: the union of its useful spans, as a lane without labels. */
#pragma once

#include "tl-tree.h"

typedef struct {
  const TlTree *tree; /* NULL if the row never does any */

  /*< private >*/
  TlLane lane;
  TlColumn starts;
  TlColumn ends;
  TlTree own_tree;
} TlBusy;

/* @trees are those of the view's lanes. Where the row's first lane is the union already, as with
 * nested tasks, its tree is shared. @self must not move afterwards. */
gboolean tl_busy_init (TlBusy *self, const TlView *view, guint32 row, const TlTree *trees,
                       TlStore *store, GError **error);
void tl_busy_record (TlBusy *self, const TlView *view, guint32 row, const TlTree *trees,
                     TlRecord *record);
void tl_busy_clear (TlBusy *self);
