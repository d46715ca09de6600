/* What columns and records need of a store. */
#pragma once

#include <stdatomic.h>

#include "tl-arena.h"
#include "tl-store.h"

struct _TlStore {
  gatomicrefcount references;
  GCancellable *cancellable;
  char *name; /* of its file once kept, beginning with the trace's key; NULL if it never is */
  char *id;   /* of this one writing of that file; set once it is kept */
  gboolean is_part;
  gboolean may_use_disk;
  gboolean is_sealed;
  guint64 threshold;
  guint64 file_size; /* of the trace that is read into it, or 0 */
  atomic_bool is_large;
  atomic_size_t heap_size;

  GMutex lock;
  TlArena *arena;
  char *draft; /* the file's path until it is kept */
  char *fault;
  atomic_bool has_failed;

  const guint8 *record; /* of one that was opened */
  gsize record_size;
};

/* Returns: (transfer full): the name of the file of a part, or for a NULL @parent of a trace */
char *tl_store_name_file (const TlStore *parent, const char *name);

/* A column that holds most of a trace goes on growing with it, and is the costliest to move.
 * Returns: how large one of @size bytes may become, or 0 if nothing tells */
gsize tl_store_foresee_size (TlStore *self, gsize size);

/* Returns: whether @size more bytes belong on the heap */
gboolean tl_store_prefers_heap (TlStore *self, gsize size);

/* Notes why the file cannot be used, unless that is only that the work was cancelled. */
void tl_store_give_up (TlStore *self, const GError *error);

/* These four are those of the arena, which is made when first needed. A failure gives up the file.
 */
void *tl_store_allocate (TlStore *self, gsize size);
gboolean tl_store_reserve (TlStore *self, void *data, gsize size, TlFilling filling);
gboolean tl_store_write (TlStore *self, void *to, const void *data, gsize size);
void tl_store_release (TlStore *self, void *data, gsize size, gsize reserved);

/* Puts the file in its place, once the disk has it. @record lies in the file. */
void tl_store_keep (TlStore *self, const guint8 *record, gsize record_size);
