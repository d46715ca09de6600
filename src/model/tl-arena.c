#include "tl-arena.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/fs.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

#include "tl-errno.h"

#define ALIGNMENT 16
#define PAGE ((gsize) 1 << 16) /* the largest that any processor has */
#define MAX_MAP_SIZE ((gsize) MIN ((guint64) 1 << 42, G_MAXSIZE / 4 + 1))
#define MAX_HOLE_RATIO 32
#define MAX_DISK_MARGIN ((guint64) 512 << 20)
#define MAX_PREFAULTED ((gsize) 256 << 20)
#define SYNC_STEP (2 * TL_ARENA_STEP)
#define UNMAP_STEP ((gsize) 64 << 20)

static gsize
round_up (gsize size, gsize unit)
{
  return (size + unit - 1) / unit * unit;
}

static guint64
get_soft_limit (int resource)
{
  struct rlimit limit;

  return getrlimit (resource, &limit) == 0 ? limit.rlim_cur : RLIM_INFINITY;
}

/* Returns: the free bytes, less some that are left for other programs */
static guint64
get_disk_room (int fd)
{
  struct statvfs disk = { 0 };
  guint64 available;

  fstatvfs (fd, &disk);
  available = (guint64) disk.f_bavail * disk.f_frsize;
  return available -
         MIN (available, MIN (MAX_DISK_MARGIN, (guint64) disk.f_blocks * disk.f_frsize / 20));
}

static TlArena *
wrap (int fd, void *map, gsize map_size, gsize end)
{
  TlArena *self;

  if (map == MAP_FAILED) {
    close (fd);
    return NULL;
  }
  self = g_new (TlArena, 1);
  *self = (TlArena){ fd, map, map_size, .end = end };
  g_mutex_init (&self->lock);
  return self;
}

TlArena *
tl_arena_new (int fd, GError **error)
{
  guint64 wanted = MIN (get_disk_room (fd), MAX_MAP_SIZE / MAX_HOLE_RATIO) * MAX_HOLE_RATIO;
  /* Growing a file past its limit would raise SIGXFSZ. */
  guint64 allowed = MIN (get_soft_limit (RLIMIT_FSIZE), get_soft_limit (RLIMIT_AS) / 4);
  gsize size = MIN (wanted, allowed) / PAGE * PAGE;
  void *map = MAP_FAILED;

  /* Where writing copies blocks, as on Btrfs, reserving them would promise nothing. */
  ioctl (fd, FS_IOC_SETFLAGS, &(int){ FS_NOCOW_FL });

  errno = ENOSPC;
  while (size > 0 &&
         (map = mmap (NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0)) == MAP_FAILED)
    size = size / 2 / PAGE * PAGE;
  if (map == MAP_FAILED)
    tl_fail_with_errno (error, errno);
  return wrap (fd, map, size, PAGE);
}

TlArena *
tl_arena_new_for_reading (int fd, gsize size)
{
  return wrap (fd, mmap (NULL, size, PROT_READ, MAP_SHARED, fd, 0), size, size);
}

guint64
tl_arena_get_footprint (const TlArena *self)
{
  struct stat status;

  return fstat (self->fd, &status) == 0 ? (guint64) status.st_blocks * 512 : 0;
}

void
tl_arena_trim (TlArena *self)
{
  if (self->end < self->map_size)
    munmap (self->map + self->end, self->map_size - self->end);
  self->map_size = self->end;
}

static void
destroy (gpointer data)
{
  TlArena *self = data;

  /* In steps, because no other thread can map anything meanwhile. */
  tl_arena_trim (self);
  for (gsize at = 0; at < self->map_size; at += UNMAP_STEP)
    munmap (self->map + at, MIN (UNMAP_STEP, self->map_size - at));
  close (self->fd);
  for (gsize i = 0; i < G_N_ELEMENTS (self->released); i++)
    g_clear_pointer (&self->released[i], g_ptr_array_unref);
  g_mutex_clear (&self->lock);
  g_free (self);
}

void
tl_arena_free (TlArena *self)
{
  tl_memory_dispose (destroy, self, tl_arena_get_footprint (self));
}

gboolean
tl_arena_reserve (TlArena *self, void *data, gsize size, TlFilling filling,
                  GCancellable *cancellable, GError **error)
{
  gsize first = (gsize) ((guint8 *) data - self->map) / PAGE * PAGE;
  gsize end = round_up ((guint8 *) data - self->map + size, PAGE);

  if (end - first > get_disk_room (self->fd))
    return tl_fail_with_errno (error, ENOSPC);

  for (gsize at = first; at < end; at += TL_ARENA_STEP) {
    gsize step = MIN (TL_ARENA_STEP, end - at);

    if (g_cancellable_set_error_if_cancelled (cancellable, error))
      return FALSE;
    if (TEMP_FAILURE_RETRY (fallocate (self->fd, 0, (off_t) at, (off_t) step)) != 0)
      return tl_fail_with_errno (error, errno);
    /* Several times faster than a fault for each page. Kernels before 5.14 only refuse it. */
    if (filling == TL_FILL_IN_PLACE && at - first < MAX_PREFAULTED &&
        madvise (self->map + at, step, MADV_POPULATE_WRITE) != 0 && errno == EFAULT)
      return tl_fail_with_errno (error, ENOSPC);
  }
  return TRUE;
}

gboolean
tl_arena_write (TlArena *self, void *to, const void *data, gsize size, GError **error)
{
  gssize written = TEMP_FAILURE_RETRY (pwrite (self->fd, data, size, (guint8 *) to - self->map));

  return written == (gssize) size || tl_fail_with_errno (error, written < 0 ? errno : ENOSPC);
}

static guint8 *
allocate_large (TlArena *self, gsize size, GError **error)
{
  guint8 *data = self->map + self->end;

  if (size > self->map_size - self->end) {
    tl_fail_with_errno (error, ENOSPC);
    return NULL;
  }
  self->end += round_up (size, PAGE);
  return data;
}

static gboolean
add_slab (TlArena *self, gsize needed, GError **error)
{
  gsize size = round_up (CLAMP (self->slabs_size, needed, TL_ARENA_STEP), PAGE);
  guint8 *slab = allocate_large (self, size, error);

  if (slab == NULL || !tl_arena_reserve (self, slab, size, TL_FILL_IN_PLACE, NULL, error))
    return FALSE;
  self->slab_at = slab - self->map;
  self->slab_end = self->slab_at + size;
  self->slabs_size += size;
  return TRUE;
}

void *
tl_arena_allocate (TlArena *self, gsize size, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  GPtrArray *released;

  if (size > TL_ARENA_SMALL)
    return allocate_large (self, size, error);

  size = round_up (size, ALIGNMENT);
  released = self->released[g_bit_storage (size - 1)];
  if (released != NULL && released->len > 0)
    return g_ptr_array_steal_index_fast (released, released->len - 1);
  if (size > self->slab_end - self->slab_at && !add_slab (self, size, error))
    return NULL;
  self->slab_at += size;
  return self->map + self->slab_at - size;
}

void
tl_arena_release (TlArena *self, void *data, gsize size, gsize reserved, GCancellable *cancellable)
{
  gsize first = (guint8 *) data - self->map;
  gsize end = first + round_up (reserved, PAGE);

  if (size <= TL_ARENA_SMALL) {
    g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
    GPtrArray **released = &self->released[g_bit_storage (round_up (size, ALIGNMENT)) - 1];

    if (*released == NULL)
      *released = g_ptr_array_new ();
    g_ptr_array_add (*released, data);
    return;
  }
  for (gsize at = first; at < end && !g_cancellable_is_cancelled (cancellable); at += SYNC_STEP)
    fallocate (self->fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, (off_t) at,
               (off_t) MIN (SYNC_STEP, end - at));
}

void
tl_arena_write_behind (TlArena *self, const void *end)
{
  gsize whole = (gsize) ((const guint8 *) end - self->map) / TL_ARENA_STEP * TL_ARENA_STEP;

  sync_file_range (self->fd, (off_t) (whole - SYNC_STEP), SYNC_STEP, SYNC_FILE_RANGE_WRITE);
}

/* It may outlive the arena. */
typedef struct {
  int fd;
  gsize size;
} Sync;

static void
free_sync (gpointer data)
{
  close (((Sync *) data)->fd);
  g_free (data);
}

/* In steps, so that a cancel stops the writing. The disk gets each while the last is awaited. */
static gboolean
sync_file (const Sync *self, GCancellable *cancellable, GError **error)
{
  for (gsize at = 0; at < self->size; at += SYNC_STEP) {
    if (g_cancellable_set_error_if_cancelled (cancellable, error))
      return FALSE;
    if (sync_file_range (self->fd, (off_t) at, 2 * SYNC_STEP, SYNC_FILE_RANGE_WRITE) != 0 ||
        sync_file_range (self->fd, (off_t) at, SYNC_STEP, SYNC_FILE_RANGE_WAIT_BEFORE) != 0)
      return tl_fail_with_errno (error, errno);
  }
  return fdatasync (self->fd) == 0 || tl_fail_with_errno (error, errno);
}

static void
run_sync (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  g_autoptr (GError) error = NULL;
  gboolean done = sync_file (data, cancellable, &error);

  /* After a cancel, the task has its result already. */
  if (!g_task_set_return_on_cancel (task, FALSE))
    return;
  if (done)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, g_steal_pointer (&error));
}

/* On another thread, because one wait for a busy disk can outlast what a cancel may take. */
gboolean
tl_arena_sync (TlArena *self, GCancellable *cancellable, GError **error)
{
  Sync job = { fcntl (self->fd, F_DUPFD_CLOEXEC, 0), self->end };
  g_autoptr (GTask) task = NULL;

  if (job.fd < 0)
    return tl_fail_with_errno (error, errno);
  task = g_task_new (NULL, cancellable, NULL, NULL);
  g_task_set_task_data (task, g_memdup2 (&job, sizeof job), free_sync);
  g_task_set_return_on_cancel (task, TRUE);
  g_task_run_in_thread_sync (task, run_sync);
  return g_task_propagate_boolean (task, error);
}
