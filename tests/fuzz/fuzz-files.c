#include <ftw.h>
#include <glib/gstdio.h>

#include "fuzz.h"

#define MAX_OPEN_FOLDERS 4

static char *folder;

static int
remove_entry (const char *path, const struct stat *status, int type, struct FTW *place)
{
  return remove (path);
}

static void
remove_tree (const char *path)
{
  nftw (path, remove_entry, MAX_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

static void
remove_folder (void)
{
  remove_tree (folder);
}

/* Returns: (transfer none) */
static const char *
get_path (const char *name)
{
  g_autofree char *path = NULL;

  if (folder == NULL) {
    folder = g_dir_make_tmp ("tracelane-fuzz-XXXXXX", NULL);
    g_assert_nonnull (folder);
    atexit (remove_folder);
  }
  path = g_build_filename (folder, name, NULL);
  return g_intern_string (path);
}

const char *
fuzz_empty_folder (void)
{
  const char *path = get_path ("output");

  remove_tree (path);
  return path;
}

const char *
fuzz_write_file (const char *name, const void *data, gsize size)
{
  const char *path = get_path (name);

  /* Replacing a file would wait for the disk. */
  g_unlink (path);
  if (data != NULL)
    g_assert_true (
        g_file_set_contents_full (path, data, (gssize) size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  return path;
}

const char *
fuzz_write_paraver (const guint8 *data, gsize size)
{
  static const char *const names[] = { "run.prv", "run.pcf", "run.row" };
  const char *paths[G_N_ELEMENTS (names)];

  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    const guint8 *end = data != NULL ? memchr (data, FUZZ_FILE_SEPARATOR, size) : NULL;
    gsize length = end != NULL ? (gsize) (end - data) : size;

    paths[i] = fuzz_write_file (names[i], data, length);
    data = end != NULL ? end + 1 : NULL;
    size -= MIN (length + 1, size);
  }
  return paths[0];
}

GBytes *
fuzz_read_file (const char *path)
{
  g_autoptr (GError) error = NULL;
  char *data;
  gsize size;

  g_file_get_contents (path, &data, &size, &error);
  g_assert_no_error (error);
  return g_bytes_new_take (data, size);
}

void
fuzz_list_files (const char *top, GPtrArray *paths)
{
  g_autoptr (GDir) dir = g_dir_open (top, 0, NULL);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL) {
    g_autofree char *path = g_build_filename (top, name, NULL);

    if (g_file_test (path, G_FILE_TEST_IS_DIR))
      fuzz_list_files (path, paths);
    else if (*name != '.' && !g_str_has_suffix (name, ".md"))
      g_ptr_array_add (paths, g_steal_pointer (&path));
  }
}

GPtrArray *
fuzz_list_fixtures (const char *id)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *seeds = g_test_build_filename (G_TEST_DIST, "fuzz", "seeds", id, NULL);
  g_autofree char *fixtures = g_test_build_filename (G_TEST_DIST, "fixtures", id, NULL);

  fuzz_list_files (seeds, paths);
  g_assert_cmpuint (paths->len, >, 0);
  fuzz_list_files (fixtures, paths);
  return paths;
}

GBytes *
fuzz_compress (GBytes *bytes)
{
  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();
  g_autoptr (GOutputStream) stream = g_converter_output_stream_new (memory, G_CONVERTER (gzip));

  g_assert_true (g_output_stream_write_all (stream, g_bytes_get_data (bytes, NULL),
                                            g_bytes_get_size (bytes), NULL, NULL, NULL));
  g_assert_true (g_output_stream_close (stream, NULL, NULL));
  return g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (memory));
}
