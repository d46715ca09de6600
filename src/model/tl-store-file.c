/* Keeps a store's file, and decides whether to trust one that was kept. */
#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "tl-errno.h"
#include "tl-store-private.h"

/* A file is dated this far back, so that even a write at once changes its date. */
#define BACKDATING_SECONDS 10

typedef struct {
  guint8 digest[16]; /* of the file's name, the rest of the header, and the record */
  char id[40];
  gint64 file_size;
  gint64 modified;
  guint64 record_offset;
  guint64 record_size;
} Header;

static Header
sign (Header header, const char *name, const guint8 *record)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_MD5);

  memset (header.digest, 0, sizeof header.digest);
  g_checksum_update (checksum, (const guchar *) name, -1);
  g_checksum_update (checksum, (const guchar *) &header, sizeof header);
  g_checksum_update (checksum, record, (gssize) header.record_size);
  g_checksum_get_digest (checksum, header.digest, &(gsize){ sizeof header.digest });
  return header;
}

static gboolean
succeed (gboolean done, GError **error)
{
  return done || tl_fail_with_errno (error, errno);
}

static gboolean
finish_file (TlStore *self, Header header, GError **error)
{
  int fd = self->arena->fd;
  struct timespec times[] = { { .tv_nsec = UTIME_NOW }, { header.modified } };

  header.file_size = lseek (fd, 0, SEEK_END);
  header = sign (header, self->name, self->arena->map + header.record_offset);
  return succeed (pwrite (fd, &header, sizeof header, 0) == sizeof header, error) &&
         tl_arena_sync (self->arena, self->cancellable, error) &&
         succeed (futimens (fd, times) == 0, error);
}

static gboolean
make_room (TlStore *self, GError **error)
{
  /* What was derived from an earlier reading does not fit this one. */
  if (!self->is_part)
    tl_cache_forget (self->name);
  if (tl_cache_make_room (self->name, tl_arena_get_footprint (self->arena)))
    return TRUE;
  g_set_error_literal (error, TL_ERROR, TL_ERROR_LIMIT, _ ("It would pass the cache’s size limit"));
  return FALSE;
}

void
tl_store_keep (TlStore *self, const guint8 *record, gsize record_size)
{
  g_autofree char *id = g_uuid_string_random ();
  g_autofree char *path = tl_cache_build_path (self->name);
  g_autoptr (GError) error = NULL;
  Header header = {
    /* Some file systems keep only even seconds. */
    .modified = (g_get_real_time () / G_USEC_PER_SEC - BACKDATING_SECONDS) / 2 * 2,
    .record_offset = record - self->arena->map,
    .record_size = record_size,
  };

  g_strlcpy (header.id, id, sizeof header.id);
  if (make_room (self, &error) && finish_file (self, header, &error) &&
      succeed (g_rename (self->draft, path) == 0, &error)) {
    self->id = g_steal_pointer (&id);
    g_clear_pointer (&self->draft, g_free);
  } else {
    tl_store_give_up (self, error);
  }
}

static gboolean
read_header (int fd, Header *header)
{
  struct stat status;

  return fstat (fd, &status) == 0 && pread (fd, header, sizeof *header, 0) == sizeof *header &&
         header->file_size == status.st_size && header->modified == status.st_mtim.tv_sec &&
         status.st_mtim.tv_nsec == 0 && header->record_offset <= (guint64) status.st_size &&
         header->record_size <= status.st_size - header->record_offset;
}

static TlStore *
open_file (const TlStore *parent, const char *name)
{
  g_autofree char *file_name = tl_store_name_file (parent, name);
  g_autofree char *path = tl_cache_build_path (file_name);
  int fd = g_open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK, 0);
  g_autoptr (TlStore) self = NULL;
  Header header;
  Header expected;

  if (fd < 0)
    return NULL;
  if (!read_header (fd, &header)) {
    close (fd);
    return NULL;
  }

  self = tl_store_new (file_name, TL_CACHE_ALWAYS, 0, NULL);
  g_free (self->name);
  self->name = g_steal_pointer (&file_name);
  self->is_sealed = TRUE;
  self->arena = tl_arena_new_for_reading (fd, header.file_size);
  if (self->arena == NULL)
    return NULL;
  self->record = self->arena->map + header.record_offset;
  self->record_size = header.record_size;
  expected = sign (header, self->name, self->record);
  if (memcmp (expected.digest, header.digest, sizeof header.digest) != 0)
    return NULL;

  self->id = g_strndup (header.id, sizeof header.id);
  /* The time of access tells which trace was used longest ago, however the disk is mounted. */
  futimens (fd, (struct timespec[]){ { .tv_nsec = UTIME_NOW }, { .tv_nsec = UTIME_OMIT } });
  return g_steal_pointer (&self);
}

TlStore *
tl_store_open (const char *key)
{
  return open_file (NULL, key);
}

TlStore *
tl_store_open_part (const TlStore *parent, const char *name)
{
  return name != NULL && tl_store_is_kept (parent) ? open_file (parent, name) : NULL;
}
