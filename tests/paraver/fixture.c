#include "fixture.h"

#include <glib/gstdio.h>

static char *folder;

static void
remove_folder (gpointer data)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;

  while ((name = g_dir_read_name (dir)) != NULL) {
    g_autofree char *path = g_build_filename (folder, name, NULL);

    g_assert_no_errno (g_remove (path));
  }
  g_assert_no_errno (g_rmdir (folder));
  g_clear_pointer (&folder, g_free);
}

/* Returns: (transfer none): a folder that lasts until the running test ends */
static const char *
ensure_folder (void)
{
  if (folder == NULL) {
    folder = g_dir_make_tmp ("tracelane-paraver-XXXXXX", NULL);
    g_assert_nonnull (folder);
    g_test_queue_destroy (remove_folder, folder);
  }
  return folder;
}

char *
write_bytes (const char *name, const void *data, gssize size)
{
  char *path = g_build_filename (ensure_folder (), name, NULL);
  g_autoptr (GError) error = NULL;

  /* Replacing a file would wait for the disk. */
  g_remove (path);
  g_file_set_contents (path, data, size, &error);
  g_assert_no_error (error);
  return path;
}

void
write_file (const char *name, const char *text)
{
  g_free (write_bytes (name, text, -1));
}

TlTrace *
try_open (const char *name, const char *xml, GError **error)
{
  g_autofree char *path = g_build_filename (ensure_folder (), name, NULL);
  g_autofree char *filter = xml != NULL ? write_bytes ("filter.xml", xml, -1) : NULL;
  g_autofree char *option = xml != NULL ? g_strconcat ("filter=", filter, NULL) : NULL;
  const char *options[] = { option, NULL };

  return tl_load_trace (path, NULL, &(TlInputContext){ .options = options }, error);
}

TlTrace *
load_with (const char *prv, const char *pcf, const char *xml)
{
  g_autoptr (GError) error = NULL;
  TlTrace *trace;

  write_file ("run.prv", prv);
  if (pcf != NULL)
    write_file ("run.pcf", pcf);
  trace = try_open ("run.prv", xml, &error);
  g_assert_no_error (error);
  return trace;
}

TlTrace *
load (const char *prv)
{
  return load_with (prv, PLAIN_PCF, NULL);
}

TlView *
load_view (const TlTrace *trace, const char *id)
{
  g_autoptr (GError) error = NULL;
  TlView *view = tl_trace_load_view (trace, id, NULL, &error);

  g_assert_no_error (error);
  return view;
}

static void
describe_lane (GString *text, const TlView *view, const TlLane *lane)
{
  for (guint32 i = 0; i < lane->n_spans; i++) {
    g_string_append_printf (text, " %" G_GINT64_FORMAT "-%" G_GINT64_FORMAT ":", lane->starts[i],
                            lane->ends[i]);
    if (view->info.measure != TL_MEASURE_NONE)
      g_string_append_printf (text, "%.10g", tl_lane_get_measure (lane, i));
    else
      g_string_append_printf (text, "%" G_GINT64_FORMAT,
                              view->kinds[view->labels[lane->labels[i]].kind].value);
  }
}

char *
describe_spans (const TlTrace *trace, const char *id)
{
  g_autoptr (TlView) view = load_view (trace, id);
  GString *text = g_string_new (NULL);

  for (guint32 row = 0; row < view->n_rows; row++) {
    g_string_append (text, row > 0 ? " |" : "");
    for (guint32 i = 0; i < view->rows[row].n_lanes; i++) {
      g_string_append (text, i > 0 ? " >" : "");
      describe_lane (text, view, &view->lanes[view->rows[row].first_lane + i]);
    }
  }
  return g_strchug (g_string_free (text, FALSE));
}

void
assert_spans (const TlTrace *trace, const char *id, const char *expected)
{
  g_autofree char *spans = describe_spans (trace, id);

  g_assert_cmpstr (spans, ==, expected);
}

void
assert_extent (const TlTrace *trace, gint64 from, gint64 to)
{
  g_autoptr (TlView) view = load_view (trace, "states");

  g_assert_cmpint (view->extent.from, ==, from);
  g_assert_cmpint (view->extent.to, ==, to);
}

void
assert_kinds (const TlTrace *trace, const char *id, const char *expected)
{
  g_autoptr (TlView) view = load_view (trace, id);
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint32 i = 0; i < view->n_kinds; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", view->kinds[i].name);
  g_assert_cmpstr (names->str, ==, expected);
  for (guint32 i = 0; i < view->n_labels; i++)
    g_assert_cmpstr (tl_view_get_name (view, view->labels[i].name), ==,
                     view->kinds[view->labels[i].kind].name);
}

void
assert_rows (const TlTrace *trace, const char *expected)
{
  g_autoptr (TlView) view = load_view (trace, "states");
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint32 i = 0; i < view->n_rows; i++) {
    gssize start = (gssize) g_string_append (names, i > 0 ? ", " : "")->len;

    g_string_append (names, view->rows[i].name);
    for (guint32 group = view->rows[i].group; group != TL_NONE; group = view->groups[group].parent)
      g_string_insert (g_string_insert_c (names, start, '/'), start, view->groups[group].name);
  }
  g_assert_cmpstr (names->str, ==, expected);
}

static void
assert_matches (const char *text, const char *pattern)
{
  if (!g_pattern_match_simple (pattern, text))
    g_assert_cmpstr (text, ==, pattern);
}

void
assert_warnings (const TlTrace *trace, const char *pattern)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < trace->warnings->len; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? "\n" : "",
                            (const char *) g_ptr_array_index (trace->warnings, i));
  assert_matches (text->str, pattern);
}

void
assert_refused (const char *prv, const char *xml, TlError code, const char *pattern)
{
  g_autoptr (GError) error = NULL;

  write_file ("run.prv", prv);
  g_assert_null (try_open ("run.prv", xml, &error));
  g_assert_error (error, TL_ERROR, (int) code);
  assert_matches (error->message, pattern);
}
