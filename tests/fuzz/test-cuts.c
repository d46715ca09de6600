/* Cuts files at each 1 % of their length, as a killed job or a broken download does.
 * Usage: test-cuts [CORPUS]    with the corpus's smaller files in place of the fixtures */
#include "fuzz.h"

#define MAX_CORPUS_FILE_SIZE (32 * 1024)

typedef struct {
  const char *id;
  /* Whether the first @size bytes of @text could be a whole file, so that no warning is due. */
  gboolean (*may_be_whole) (const char *text, gsize size);
} Format;

static const char *corpus;

static gboolean
never (const char *text, gsize size)
{
  return FALSE;
}

/* Nothing marks the end of a table, or of a log that has a program's own output in it. */
static gboolean
always (const char *text, gsize size)
{
  return TRUE;
}

static const char *
find_last_line (const char *text, gsize size)
{
  const char *newline = memrchr (text, '\n', size);

  return newline != NULL ? newline + 1 : text;
}

static gboolean
ends_in_bare_list (const char *text, gsize size)
{
  while (size > 0 && strchr (", \t\r\n", text[size - 1]) != NULL)
    size--;
  return text[strspn (text, " \t\r\n")] == '[' && strchr ("[}", text[size - 1]) != NULL;
}

static gboolean
ends_between_benchmarks (const char *text, gsize size)
{
  const char *marker = g_strrstr_len (text, find_last_line (text, size) - text, "# bench:");
  const char *line = find_last_line (text, size);

  return (marker != NULL && g_strstr_len (marker, (gssize) strcspn (marker, "\n"), " end")) ||
         g_strstr_len (line, text + size - line, " end");
}

/* Only a torn state, event or message can be misread. */
static gboolean
ends_outside_record (const char *text, gsize size)
{
  const char *line = find_last_line (text, size);

  return line == text + size || strchr ("123", *line) == NULL;
}

static const Format formats[] = {
  { "chrome", ends_in_bare_list },
  { "csv", always },
  { "dagger", never },
  { "madmpi", ends_between_benchmarks },
  { "paraver", ends_outside_record },
  { "systemds", always },
  { "taskflow", never },
};

/* Returns: (transfer full) (nullable): NULL if it is refused, with a reason */
static TlTrace *
open_cut (GBytes *bytes, gsize size)
{
  const char *path = fuzz_write_file ("run.prv", g_bytes_get_data (bytes, NULL), size);
  g_autoptr (GError) error = NULL;
  TlTrace *trace = tl_load_trace (path, NULL, &(TlInputContext){ NULL }, &error);

  fuzz_check_outcome (trace != NULL, error);
  if (trace == NULL)
    g_assert_error (error, TL_ERROR, TL_ERROR_INVALID);
  return trace;
}

static gboolean
has_new_warning (const TlTrace *cut, const TlTrace *whole)
{
  for (guint i = 0; i < cut->warnings->len; i++)
    if (!g_ptr_array_find_with_equal_func (whole->warnings, g_ptr_array_index (cut->warnings, i),
                                           g_str_equal, NULL))
      return TRUE;
  return FALSE;
}

/* Returns: the spans of the first view, or else the rows of the first table */
static guint64
count_content (const TlTrace *trace)
{
  g_autoptr (TlView) view = NULL;

  if (trace->tables->len > 0)
    return ((const TlTable *) g_ptr_array_index (trace->tables, 0))->n_rows;
  view = tl_trace_load_view (trace, g_array_index (trace->views, TlViewInfo, 0).id, NULL, NULL);
  g_assert_nonnull (view);
  return view->n_spans;
}

/* @may_be_whole: as in Format. Returns: the content of the longest cut that opened */
static guint64
check_cuts (const char *name, GBytes *bytes, gboolean (*may_be_whole) (const char *, gsize))
{
  gsize size;
  const char *text = g_bytes_get_data (bytes, &size);
  g_autoptr (TlTrace) whole = open_cut (bytes, size);
  guint64 content = 0;

  for (guint percent = 0; percent < 100 && whole != NULL; percent++) {
    gsize kept = size * percent / 100;
    g_autoptr (TlTrace) cut = open_cut (bytes, kept);
    gsize end = kept;

    if (cut == NULL)
      continue;
    while (end < size && g_ascii_isspace (text[end]))
      end++;
    if (end < size && !has_new_warning (cut, whole) && !may_be_whole (text, kept))
      g_test_fail_printf ("%s opens without a warning when cut at byte %zu", name, kept);
    if (count_content (cut) < content || count_content (cut) > count_content (whole))
      g_test_fail_printf ("%s has too little or too much when cut at byte %zu", name, kept);
    content = count_content (cut);
  }
  return content;
}

static void
check_file (const Format *format, const char *path)
{
  g_autoptr (GBytes) bytes = fuzz_read_file (path);
  g_autoptr (GBytes) gzipped = NULL;
  gsize size;
  const guint8 *data = g_bytes_get_data (bytes, &size);

  if (size == 0 || size > MAX_CORPUS_FILE_SIZE)
    return;
  /* A seed may hold the side files too, which stay whole. */
  if (g_str_equal (format->id, "paraver")) {
    const char *records = fuzz_write_paraver (data, size);

    g_bytes_unref (bytes);
    bytes = fuzz_read_file (records);
  }
  gzipped = fuzz_compress (bytes);
  check_cuts (path, bytes, format->may_be_whole);
  check_cuts (path, gzipped, never);
}

static void
test_format (gconstpointer data)
{
  const Format *format = data;
  g_autoptr (GPtrArray) paths = NULL;

  if (corpus == NULL) {
    paths = fuzz_list_fixtures (format->id);
  } else {
    g_autofree char *folder = g_build_filename (corpus, format->id, "data", NULL);

    paths = g_ptr_array_new_with_free_func (g_free);
    fuzz_list_files (folder, paths);
  }
  if (paths->len == 0)
    g_test_skip ("The corpus has no files of this format");
  for (guint i = 0; i < paths->len; i++)
    check_file (format, g_ptr_array_index (paths, i));
}

/* The fixtures are shorter than one block of the decompressor, so their cuts are all refused. */
static void
test_long_compressed (void)
{
  const guint n_events = 10000;
  g_autoptr (GString) text = g_string_new ("[");
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GBytes) gzipped = NULL;

  for (guint i = 0; i < n_events; i++)
    g_string_append_printf (text, "{\"ph\":\"X\",\"name\":\"a\",\"ts\":%u,\"dur\":1},\n", i);
  bytes = g_bytes_new (text->str, text->len);
  gzipped = fuzz_compress (bytes);
  g_assert_cmpuint (check_cuts ("A long trace", gzipped, never), >, n_events * 2 / 3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  corpus = argv[1];
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++) {
    g_autofree char *name = g_strconcat ("/cuts/", formats[i].id, NULL);

    g_test_add_data_func (name, &formats[i], test_format);
  }
  if (corpus == NULL)
    g_test_add_func ("/cuts/long-compressed", test_long_compressed);
  return g_test_run ();
}
