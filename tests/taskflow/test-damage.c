/* Every form, compressed, cut short or damaged; and binary files that are no profile. */

#include "support.h"

#include <archive.h>
#include <archive_entry.h>

#include "tl-registry.h"

static const char *const files[] = {
  "v3.11.0-executors.tfp", "v4.1.0-executors.tfp",      "v4.1.0-static.observer.tfp",
  "v3.11.0-names.json",    "v3.11.0-names.chrome.json",
};

static la_ssize_t
append_output (struct archive *archive, void *output, const void *bytes, size_t size)
{
  g_string_append_len (output, bytes, (gssize) size);
  return (la_ssize_t) size;
}

/* Returns: (transfer full) */
static GString *
compress (const GString *bytes, const char *filter)
{
  GString *output = g_string_new (NULL);
  struct archive *archive = archive_write_new ();
  struct archive_entry *entry = archive_entry_new ();

  archive_entry_set_filetype (entry, AE_IFREG);
  g_assert_cmpint (archive_write_add_filter_by_name (archive, filter), ==, ARCHIVE_OK);
  archive_write_set_format_raw (archive);
  archive_write_set_bytes_in_last_block (archive, 1);
  archive_write_open (archive, output, NULL, append_output, NULL);
  archive_write_header (archive, entry);
  g_assert_cmpint (archive_write_data (archive, bytes->str, bytes->len), ==, bytes->len);
  archive_write_free (archive);
  archive_entry_free (entry);
  return output;
}

static void
test_compressed (gconstpointer filter)
{
  for (gsize i = 0; i < G_N_ELEMENTS (files); i++) {
    g_autoptr (GString) plain = read_fixture (files[i]);
    g_autoptr (GString) packed = compress (plain, filter);
    g_autoptr (TlTrace) original = load (plain, NULL);
    g_autoptr (TlTrace) trace = load (packed, NULL);
    g_autofree char *expected = describe_tasks (original);

    g_assert_cmpuint (packed->len, <, plain->len);
    assert_tasks (trace, expected);
    assert_warning (trace, NULL);
  }
}

static void
test_compressed_cut (void)
{
  g_autoptr (GString) json = g_string_new ("{\"executor\":0,\"data\":[{\"worker\":0,\"data\":[");
  g_autoptr (GString) packed = NULL;
  g_autoptr (TlTrace) trace = NULL;

  for (guint i = 0; i < 100000; i++)
    g_string_append_printf (json, "{\"span\":[%u,%u]},", i, i + 1);
  packed = compress (json, "gzip");
  trace = load (g_string_truncate (packed, packed->len / 2), NULL);

  g_assert_cmpuint (get_view (trace)->n_spans, >, 30000);
  g_assert_cmpuint (get_view (trace)->n_spans, <, 60000);
  g_assert_cmpuint (trace->warnings->len, ==, 2);
  assert_contains (g_ptr_array_index (trace->warnings, 1), "compressed data");
}

static void
test_every_cut (gconstpointer file)
{
  g_autoptr (GString) bytes = read_fixture (file);
  g_autoptr (TlTrace) whole = load (bytes, NULL);
  g_autofree char *all_tasks = describe_tasks (whole);
  guint64 n_tasks = 0;

  /* The last byte of a JSON file is a line break. */
  for (gsize size = 1; size < bytes->len - 1; size++) {
    g_autoptr (GError) error = NULL;
    g_autoptr (TlTrace) trace = try_load (bytes->str, size, "3.11", &error);
    g_autofree char *tasks = NULL;

    if (trace == NULL) {
      g_assert_error (error, TL_ERROR, TL_ERROR_INVALID);
      g_assert_cmpuint (n_tasks, ==, 0);
      if (size >= 48)
        assert_contains (error->message, "cut short at byte");
      continue;
    }
    tasks = describe_tasks (trace);
    g_assert_true (g_str_has_prefix (all_tasks, tasks));
    assert_warning (trace, "at byte");
    g_assert_cmpuint (get_view (trace)->n_spans, >=, MAX (n_tasks, 1));
    n_tasks = get_view (trace)->n_spans;
  }
  g_assert_cmpuint (n_tasks + 1, >=, get_view (whole)->n_spans);
}

static void
test_changed_bytes (gconstpointer file)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) bytes = read_fixture (file);
  g_autoptr (TlTrace) whole = load (bytes, NULL);
  guint n_opened = 0;

  for (guint round = 0; round < 300; round++) {
    char *byte = &bytes->str[g_rand_int_range (random, 0, (int) bytes->len)];
    char original = *byte;
    g_autoptr (GError) error = NULL;
    g_autoptr (TlTrace) trace = NULL;

    *byte = (char) g_rand_int (random);
    trace = try_load (bytes->str, bytes->len, NULL, &error);
    *byte = original;

    g_assert_true ((trace == NULL) == (error != NULL));
    if (trace != NULL && g_str_has_suffix (file, ".tfp") && trace->warnings->len == 0)
      g_assert_cmpuint (get_view (trace)->n_spans, ==, get_view (whole)->n_spans);
    n_opened += trace != NULL;
  }
  g_assert_cmpuint (n_opened, >, 200);
}

/* Random bytes, zeroes, and tables of small integers, which are the likeliest to pass for counts.
 */
static void
test_foreign_binary (void)
{
  const TlReader *reader = tl_registry_find ("taskflow");
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  guint32 words[257] = { 0 };

  for (guint round = 0; round < 20000; round++) {
    gsize n_words = g_rand_int_range (random, 32, 256);
    TlProbe probe = { sizeof probe, "other", (const guint8 *) words, n_words * 4, TRUE };

    for (gsize i = 0; i < n_words; i++) {
      guint32 any = g_rand_int (random);
      guint32 choices[] = { any, 0, i % 2 == 0 ? any % 1000 : 0, i % 2 == 0 ? any % 4 : 0 };

      words[i] = choices[round % G_N_ELEMENTS (choices)];
    }
    words[n_words] = 0;
    g_assert_cmpint (reader->probe (&probe), ==, TL_PROBE_NO);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/taskflow/compressed/gzip", "gzip", test_compressed);
  g_test_add_data_func ("/taskflow/compressed/zstd", "zstd", test_compressed);
  g_test_add_data_func ("/taskflow/compressed/xz", "xz", test_compressed);
  g_test_add_data_func ("/taskflow/compressed/bzip2", "bzip2", test_compressed);
  g_test_add_func ("/taskflow/compressed/cut", test_compressed_cut);
  for (gsize i = 0; i < G_N_ELEMENTS (files); i++) {
    g_autofree char *cut = g_strconcat ("/taskflow/every-cut/", files[i], NULL);
    g_autofree char *changed = g_strconcat ("/taskflow/changed-bytes/", files[i], NULL);

    g_test_add_data_func (cut, files[i], test_every_cut);
    g_test_add_data_func (changed, files[i], test_changed_bytes);
  }
  g_test_add_func ("/taskflow/foreign-binary", test_foreign_binary);
  return g_test_run ();
}
