/* Taking and giving back memory by the gigabyte. */
#include "tracelane/builder.h"

#include <glib/gi18n-lib.h>
#include <stdatomic.h>
#include <sys/mman.h>

#define CHECK_INTERVAL ((gsize) 16 << 20)
#define HEADROOM ((gsize) 96 << 20)
#define SLOW_TO_FREE ((gsize) 16 << 20)
#define AVAILABLE_KEY "MemAvailable:"

typedef struct {
  GDestroyNotify destroy;
  gpointer data;
} Disposal;

static gboolean
system_has (gsize size)
{
  g_autofree char *text = NULL;
  const char *line = g_file_get_contents ("/proc/meminfo", &text, NULL, NULL)
                         ? strstr (text, AVAILABLE_KEY)
                         : NULL;

  return line == NULL || g_ascii_strtoull (line + strlen (AVAILABLE_KEY), NULL, 10) >= size / 1024;
}

static gboolean
limits_allow (gsize size)
{
  void *trial = mmap (NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

  return trial != MAP_FAILED && munmap (trial, size) == 0;
}

void *
tl_memory_grow (void *data, gsize old_size, gsize size, GError **error)
{
  static atomic_size_t n_taken;
  gsize more = size - old_size;
  gboolean is_due = atomic_fetch_add (&n_taken, more) % CHECK_INTERVAL + more >= CHECK_INTERVAL;
  void *grown = !is_due || (system_has (more + HEADROOM) && limits_allow (more + HEADROOM))
                    ? g_try_realloc (data, size)
                    : NULL;

  if (grown == NULL)
    g_set_error_literal (error, TL_ERROR, TL_ERROR_LIMIT,
                         _ ("There is not enough memory for this trace"));
  return grown;
}

static void
dispose (gpointer item, gpointer data)
{
  g_autofree Disposal *disposal = item;

  disposal->destroy (disposal->data);
}

static gpointer
start_disposing (gpointer data)
{
  return g_thread_pool_new (dispose, NULL, 1, FALSE, NULL);
}

void
tl_memory_dispose (GDestroyNotify destroy, gpointer data, guint64 size)
{
  static GOnce pool = G_ONCE_INIT;

  if (size < SLOW_TO_FREE)
    destroy (data);
  else
    g_thread_pool_push (g_once (&pool, start_disposing, NULL),
                        g_memdup2 (&(Disposal){ destroy, data }, sizeof (Disposal)), NULL);
}
