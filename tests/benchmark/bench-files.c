/* What the suites do with their files. */
#include <errno.h>
#include <glib/gstdio.h>

#include "bench.h"

void
bench_empty_folder (const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL) {
    g_autofree char *path = g_build_filename (folder, name, NULL);

    g_unlink (path);
  }
}

/* Not tl_cache_clear(), which starts a thread. */
void
bench_empty_cache (void)
{
  g_autofree char *folder = tl_cache_build_path (NULL);

  bench_empty_folder (folder);
  g_rmdir (folder);
}

gboolean
bench_finish_file (FILE *file, const char *path, GError **error)
{
  gboolean written =
      file != NULL && fflush (file) == 0 && !ferror (file) && g_fsync (fileno (file)) == 0;

  if (file != NULL)
    written &= fclose (file) == 0;
  if (!written)
    g_set_error (error, G_IO_ERROR, g_io_error_from_errno (errno), "Cannot write %s: %s", path,
                 g_strerror (errno));
  return written;
}

gboolean
bench_has_corpus (const BenchOptions *options)
{
  return options->shared != NULL && g_file_test (options->shared, G_FILE_TEST_IS_DIR);
}
