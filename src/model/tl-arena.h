/* A file that is being written, mapped whole, from which extents are handed out. However many there
 * are, they cost one descriptor and one mapping. Safe from any thread.
 *
 * A large extent is a hole until it is reserved, so it can leave room for growth at no cost.
 * Writing to a hole on a full disk would raise SIGBUS: write only to what has been reserved. The
 * first page belongs to no extent. */
#pragma once

#include "tracelane/builder.h"

/* Extents up to this size come reserved, lie close together, and are used again once released. */
#define TL_ARENA_SMALL_BITS 18
#define TL_ARENA_SMALL ((gsize) 1 << TL_ARENA_SMALL_BITS)

/* Work on this many bytes is short enough to pass without a look at the cancellable. */
#define TL_ARENA_STEP ((gsize) 2 << 20)

/* How reserved bytes are going to get their values. */
typedef enum {
  TL_FILL_IN_PLACE,   /* through the mapping, whose pages are made ready */
  TL_FILL_BY_WRITING, /* by tl_arena_write(), which spares zeroing and mapping them */
} TlFilling;

typedef struct {
  int fd;
  guint8 *map;
  gsize map_size;

  /*< private >*/
  GMutex lock;
  gsize end;
  gsize slab_at;
  gsize slab_end;
  gsize slabs_size;
  GPtrArray *released[TL_ARENA_SMALL_BITS + 1]; /* by the power of two that they hold */
} TlArena;

/* Both take over @fd, even if they fail. The first is of an empty file, and the second, which is
 * only to be read, of a whole one. Returns: (transfer full) */
TlArena *tl_arena_new (int fd, GError **error);
TlArena *tl_arena_new_for_reading (int fd, gsize size);

/* It returns at once. */
void tl_arena_free (TlArena *self);

/* Returns: (transfer none) (nullable) */
void *tl_arena_allocate (TlArena *self, gsize size, GError **error);

/* Gives part of a large extent its blocks on the disk. */
gboolean tl_arena_reserve (TlArena *self, void *data, gsize size, TlFilling filling,
                           GCancellable *cancellable, GError **error);

/* Copies @data to reserved bytes, past the mapping. After a failure, they must not be touched. */
gboolean tl_arena_write (TlArena *self, void *to, const void *data, gsize size, GError **error);

/* @size is that of the extent, of which the first @reserved bytes were reserved. */
void tl_arena_release (TlArena *self, void *data, gsize size, gsize reserved,
                       GCancellable *cancellable);

/* Hands the disk the last steps before @end, without waiting for it. They lie in one extent. */
void tl_arena_write_behind (TlArena *self, const void *end);

/* Waits until the disk has all that was written. */
gboolean tl_arena_sync (TlArena *self, GCancellable *cancellable, GError **error);

/* Gives back the addresses kept for further extents. */
void tl_arena_trim (TlArena *self);

/* Returns: the bytes that the file takes on disk */
guint64 tl_arena_get_footprint (const TlArena *self);

static inline gboolean
tl_arena_contains (const TlArena *self, const void *data)
{
  return (guintptr) data - (guintptr) self->map < self->map_size;
}
