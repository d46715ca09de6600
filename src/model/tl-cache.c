#include "tl-cache.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <sys/statvfs.h>

#define DEFAULT_THRESHOLD ((guint64) 512 << 20)
#define DEFAULT_LIMIT ((guint64) 50 * 1000 * 1000 * 1000)
#define DRAFT_SUFFIX ".draft"
#define MAX_DRAFT_ATTEMPTS 100

typedef struct {
  char *name;
  guint64 size;
  gint64 used_at;
} Entry;

static guint64
get_setting (const char *variable, guint64 otherwise)
{
  const char *text = g_getenv (variable);
  guint64 value;

  return text != NULL && g_ascii_string_to_unsigned (text, 10, 0, G_MAXINT64, &value, NULL)
             ? value
             : otherwise;
}

guint64
tl_cache_get_threshold (void)
{
  return get_setting ("TRACELANE_CACHE_THRESHOLD", DEFAULT_THRESHOLD);
}

char *
tl_cache_build_path (const char *name)
{
  const char *folder = g_getenv ("TRACELANE_CACHE_DIR");

  if (folder != NULL && *folder != '\0')
    return g_build_filename (folder, name, NULL);
  return g_build_filename (g_get_user_cache_dir (), "tracelane", name, NULL);
}

static void
clear_entry (gpointer entry)
{
  g_free (((Entry *) entry)->name);
}

/* The user may have named a folder that holds other files. */
static gboolean
is_ours (const char *name, const char *suffix)
{
  return g_str_has_suffix (name, suffix) &&
         strspn (name, "0123456789abcdef") == TL_CACHE_KEY_LENGTH &&
         name[TL_CACHE_KEY_LENGTH] == '-';
}

/* Returns: (transfer full): an Entry for each file that ends in @suffix */
static GArray *
list_entries (const char *suffix)
{
  g_autofree char *folder = tl_cache_build_path (NULL);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  const char *name;

  g_array_set_clear_func (entries, clear_entry);
  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL) {
    g_autofree char *path = tl_cache_build_path (name);
    GStatBuf status;

    if (is_ours (name, suffix) && g_lstat (path, &status) == 0 && S_ISREG (status.st_mode))
      g_array_append_vals (
          entries,
          &(Entry){ g_strdup (name), (guint64) status.st_blocks * 512,
                    status.st_atim.tv_sec * G_USEC_PER_SEC + status.st_atim.tv_nsec / 1000 },
          1);
  }
  return entries;
}

static gboolean
belongs_to (const Entry *entry, const char *key)
{
  return key == NULL || strncmp (entry->name, key, TL_CACHE_KEY_LENGTH) == 0;
}

static guint64
add_sizes (const GArray *entries, const char *key)
{
  guint64 size = 0;

  for (guint i = 0; i < entries->len; i++)
    if (belongs_to (&g_array_index (entries, Entry, i), key))
      size += g_array_index (entries, Entry, i).size;
  return size;
}

static void
close_descriptor (gpointer fd)
{
  close (GPOINTER_TO_INT (fd));
}

/* While the file is open, removing its name takes no time. Returns: 0, or an errno */
static int
remove_entry (const Entry *entry)
{
  g_autofree char *path = tl_cache_build_path (entry->name);
  int fd = g_open (path, O_RDWR | O_CLOEXEC, 0);
  gboolean is_being_written =
      g_str_has_suffix (path, DRAFT_SUFFIX) && fd >= 0 && flock (fd, LOCK_EX | LOCK_NB) != 0;
  int code = is_being_written || g_unlink (path) == 0 || errno == ENOENT ? 0 : errno;

  if (fd >= 0)
    tl_memory_dispose (close_descriptor, GINT_TO_POINTER (fd), is_being_written ? 0 : entry->size);
  return code;
}

/* @key: NULL for all. Returns: 0, or an errno */
static int
remove_entries (const char *suffix, const char *key)
{
  g_autoptr (GArray) entries = list_entries (suffix);
  int code = 0;

  for (guint i = 0; i < entries->len; i++) {
    const Entry *entry = &g_array_index (entries, Entry, i);
    int fault = belongs_to (entry, key) ? remove_entry (entry) : 0;

    code = code != 0 ? code : fault;
  }
  return code;
}

guint64
tl_cache_get_size (void)
{
  g_autoptr (GArray) whole = list_entries (TL_CACHE_SUFFIX);
  g_autoptr (GArray) drafts = list_entries (DRAFT_SUFFIX);

  return add_sizes (whole, NULL) + add_sizes (drafts, NULL);
}

gboolean
tl_cache_clear (GError **error)
{
  int code = remove_entries (TL_CACHE_SUFFIX, NULL);

  if (code == 0)
    code = remove_entries (DRAFT_SUFFIX, NULL);
  if (code != 0)
    g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code),
                 _ ("The cache cannot be cleared: %s"), g_strerror (code));
  return code == 0;
}

void
tl_cache_forget (const char *key)
{
  remove_entries (TL_CACHE_SUFFIX, key);
}

/* Until it is locked, a new draft looks abandoned. Whoever removes one holds its lock meanwhile.
 * Returns: FALSE if another process came first */
static gboolean
claim_draft (int fd, const char *path)
{
  return (flock (fd, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) &&
         (g_access (path, F_OK) == 0 || errno != ENOENT);
}

int
tl_cache_create_draft (char **path)
{
  g_autofree char *name = g_strdup_printf ("%0*d-XXXXXX" DRAFT_SUFFIX, TL_CACHE_KEY_LENGTH, 0);
  g_autofree char *folder = tl_cache_build_path (NULL);

  remove_entries (DRAFT_SUFFIX, NULL);
  if (g_mkdir_with_parents (folder, 0700) != 0)
    return -1;

  for (guint i = 0; i < MAX_DRAFT_ATTEMPTS; i++) {
    g_autofree char *draft = tl_cache_build_path (name);
    int fd = g_mkstemp_full (draft, O_RDWR | O_CLOEXEC, 0600);

    if (fd < 0)
      return -1;
    if (claim_draft (fd, draft)) {
      *path = g_steal_pointer (&draft);
      return fd;
    }
    close (fd);
  }
  errno = EBUSY;
  return -1;
}

/* The cache leaves at least as much of the disk free as it takes. */
static guint64
get_limit (guint64 taken)
{
  g_autofree char *folder = tl_cache_build_path (NULL);
  struct statvfs disk = { 0 };

  statvfs (folder, &disk);
  return get_setting ("TRACELANE_CACHE_LIMIT",
                      MIN (DEFAULT_LIMIT, ((guint64) disk.f_bavail * disk.f_frsize + taken) / 2));
}

static int
compare_latest_first (gconstpointer a, gconstpointer b)
{
  const Entry *x = a;
  const Entry *y = b;

  return (x->used_at < y->used_at) - (x->used_at > y->used_at);
}

gboolean
tl_cache_make_room (const char *key, guint64 size)
{
  g_autoptr (GArray) entries = list_entries (TL_CACHE_SUFFIX);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint64 limit = get_limit (add_sizes (entries, NULL) + size);
  guint64 total = add_sizes (entries, key) + size;

  if (total > limit)
    return FALSE;

  /* A trace was last used when any of its files was. */
  g_array_sort (entries, compare_latest_first);
  for (guint i = 0; i < entries->len; i++) {
    const Entry *entry = &g_array_index (entries, Entry, i);

    if (belongs_to (entry, key) ||
        !g_hash_table_add (seen, g_strndup (entry->name, TL_CACHE_KEY_LENGTH)))
      continue;
    total += add_sizes (entries, entry->name);
    if (total > limit)
      tl_cache_forget (entry->name);
  }
  return TRUE;
}
