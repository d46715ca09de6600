#include <errno.h>
#include <glib/gstdio.h>

#include "tl-errno.h"
#include "tl-store-private.h"

/* A file this many times the threshold is taken to be large before any of it is read. */
#define LARGE_FILE_RATIO 4

/* Each store of a large trace may have this part of the threshold on the heap. */
#define LARGE_HEAP_SHARE 8

/* A guess that takes no more than this part of the file's addresses can still be outgrown. */
#define FORESEEN_MAP_SHARE 32

static TlStore *
create (GCancellable *cancellable)
{
  TlStore *self = g_new0 (TlStore, 1);

  g_atomic_ref_count_init (&self->references);
  g_mutex_init (&self->lock);
  g_set_object (&self->cancellable, cancellable);
  return self;
}

char *
tl_store_name_file (const TlStore *parent, const char *name)
{
  g_autofree char *text = parent != NULL ? g_strconcat (parent->id, name, NULL) : NULL;
  g_autofree char *hash =
      parent != NULL ? g_compute_checksum_for_string (G_CHECKSUM_SHA256, text, -1) : NULL;

  return g_strdup_printf ("%.*s-%.*s" TL_CACHE_SUFFIX, TL_CACHE_KEY_LENGTH,
                          parent != NULL ? parent->name : name, TL_CACHE_KEY_LENGTH,
                          hash != NULL ? hash : "trace");
}

TlStore *
tl_store_new (const char *key, TlCacheUse use, guint64 file_size, GCancellable *cancellable)
{
  TlStore *self = create (cancellable);

  self->may_use_disk = use != TL_CACHE_NEVER;
  self->name = self->may_use_disk ? tl_store_name_file (NULL, key) : NULL;
  self->threshold = tl_cache_get_threshold ();
  self->file_size = file_size;
  self->is_large = use == TL_CACHE_ALWAYS || file_size / LARGE_FILE_RATIO >= self->threshold;
  return self;
}

TlStore *
tl_store_new_part (const TlStore *parent, const char *name, GCancellable *cancellable)
{
  TlStore *self = create (cancellable);

  self->is_part = TRUE;
  if (parent != NULL) {
    self->may_use_disk = parent->may_use_disk;
    self->name = name != NULL && parent->id != NULL ? tl_store_name_file (parent, name) : NULL;
    self->is_large = parent->is_large;
    /* It comes on top of what a small trace has on the heap. */
    self->threshold = tl_cache_get_threshold () / (self->is_large ? 1 : 2);
  }
  return self;
}

TlStore *
tl_store_ref (TlStore *self)
{
  if (self != NULL)
    g_atomic_ref_count_inc (&self->references);
  return self;
}

static void
drop_draft (TlStore *self)
{
  if (self->draft != NULL)
    g_unlink (self->draft);
  g_clear_pointer (&self->draft, g_free);
}

void
tl_store_unref (TlStore *self)
{
  if (self == NULL || !g_atomic_ref_count_dec (&self->references))
    return;
  drop_draft (self);
  g_clear_pointer (&self->arena, tl_arena_free);
  g_clear_object (&self->cancellable);
  g_mutex_clear (&self->lock);
  g_free (self->name);
  g_free (self->id);
  g_free (self->fault);
  g_free (self);
}

GCancellable *
tl_store_get_cancellable (const TlStore *self)
{
  return self != NULL ? self->cancellable : NULL;
}

gboolean
tl_store_check (const TlStore *self, GError **error)
{
  return !g_cancellable_set_error_if_cancelled (tl_store_get_cancellable (self), error);
}

gboolean
tl_store_is_kept (const TlStore *self)
{
  return self != NULL && self->id != NULL;
}

const char *
tl_store_get_fault (const TlStore *self)
{
  return self != NULL ? self->fault : NULL;
}

void
tl_store_seal (TlStore *self)
{
  if (self == NULL)
    return;
  self->is_sealed = TRUE;
  drop_draft (self);
  if (self->arena != NULL)
    tl_arena_trim (self->arena);
}

gboolean
tl_store_prefers_heap (TlStore *self, gsize size)
{
  return self == NULL || !self->may_use_disk || self->has_failed ||
         self->heap_size + size <= self->threshold / (self->is_large ? LARGE_HEAP_SHARE : 1);
}

void
tl_store_give_up (TlStore *self, const GError *error)
{
  if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED) &&
      !atomic_exchange (&self->has_failed, TRUE))
    self->fault = g_strdup (error->message);
}

static gboolean
ensure_arena (TlStore *self, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autofree char *path = NULL;
  int fd;

  if (self->arena != NULL)
    return TRUE;
  self->is_large = TRUE;
  fd = tl_cache_create_draft (&path);
  if (fd < 0)
    return tl_fail_with_errno (error, errno);
  self->draft = g_steal_pointer (&path);
  self->arena = tl_arena_new (fd, error);
  if (self->name == NULL || self->arena == NULL)
    drop_draft (self);
  return self->arena != NULL;
}

gsize
tl_store_foresee_size (TlStore *self, gsize size)
{
  if (self->file_size == 0 || self->has_failed || !ensure_arena (self, NULL) ||
      self->file_size > self->arena->map_size / FORESEEN_MAP_SHARE)
    return 0;
  return size > (self->heap_size + tl_arena_get_footprint (self->arena)) / 2 ? self->file_size : 0;
}

void *
tl_store_allocate (TlStore *self, gsize size)
{
  g_autoptr (GError) error = NULL;
  void *data = !self->has_failed && ensure_arena (self, &error)
                   ? tl_arena_allocate (self->arena, size, &error)
                   : NULL;

  if (error != NULL)
    tl_store_give_up (self, error);
  return data;
}

gboolean
tl_store_reserve (TlStore *self, void *data, gsize size, TlFilling filling)
{
  g_autoptr (GError) error = NULL;

  if (tl_arena_reserve (self->arena, data, size, filling, self->cancellable, &error))
    return TRUE;
  tl_store_give_up (self, error);
  return FALSE;
}

gboolean
tl_store_write (TlStore *self, void *to, const void *data, gsize size)
{
  g_autoptr (GError) error = NULL;

  if (tl_arena_write (self->arena, to, data, size, &error))
    return TRUE;
  tl_store_give_up (self, error);
  return FALSE;
}

void
tl_store_release (TlStore *self, void *data, gsize size, gsize reserved)
{
  /* With its last column, the whole file goes. */
  if (!self->is_sealed && !g_atomic_ref_count_compare (&self->references, 1))
    tl_arena_release (self->arena, data, size, reserved, self->cancellable);
}
