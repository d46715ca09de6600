#include "support.h"

#include <glib/gstdio.h>

GString *
read_fixture (const char *name)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "fixtures", "taskflow", name, NULL);
  g_autofree char *bytes = NULL;
  gsize size;

  g_assert_true (g_file_get_contents (path, &bytes, &size, NULL));
  return g_string_new_len (bytes, (gssize) size);
}

TlTrace *
try_load (const void *bytes, gsize size, const char *version, GError **error)
{
  g_autofree char *option = g_strconcat ("taskflow-version=", version, NULL);
  const char *options[] = { version != NULL ? option : NULL, NULL };
  g_autofree char *path = NULL;
  int fd = g_file_open_tmp ("tracelane-XXXXXX", &path, NULL);
  TlTrace *trace;

  g_assert_cmpint (write (fd, bytes, size), ==, size);
  g_close (fd, NULL);
  trace = tl_load_trace (path, NULL, &(TlInputContext){ options }, error);
  g_unlink (path);
  return trace;
}

TlTrace *
load (const GString *bytes, const char *version)
{
  g_autoptr (GError) error = NULL;
  TlTrace *trace = try_load (bytes->str, bytes->len, version, &error);

  g_assert_no_error (error);
  g_assert_cmpstr (trace->format, ==, "taskflow");
  return trace;
}

TlTrace *
load_text (const char *text)
{
  g_autoptr (GString) bytes = g_string_new (text);

  return load (bytes, NULL);
}

TlTrace *
load_fixture (const char *name, const char *version)
{
  g_autoptr (GString) bytes = read_fixture (name);

  return load (bytes, version);
}

const TlView *
get_view (const TlTrace *trace)
{
  /* The trace keeps its own reference to a view that was filled during the read. */
  g_autoptr (TlView) view = tl_trace_load_view (trace, "tasks", NULL, NULL);

  g_assert_nonnull (view);
  return view;
}

char *
describe_tasks (const TlTrace *trace)
{
  const TlView *view = get_view (trace);
  GString *text = g_string_new (NULL);

  for (guint32 l = 0; l < view->n_lanes; l++) {
    const TlLane *lane = &view->lanes[l];

    for (guint32 i = 0; i < lane->n_spans; i++) {
      TlLabel label = view->labels[lane->labels[i]];

      g_string_append_printf (text, "%s/%u %" G_GINT64_FORMAT "-%" G_GINT64_FORMAT " %s %s\n",
                              view->rows[lane->row].name, lane->level, lane->starts[i],
                              lane->ends[i], view->kinds[label.kind].name,
                              tl_view_get_name (view, label.name));
    }
  }
  return g_string_free (text, FALSE);
}

void
assert_tasks (const TlTrace *trace, const char *expected)
{
  g_autofree char *tasks = describe_tasks (trace);

  g_assert_cmpstr (tasks, ==, expected);
}

static int
compare_text (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

void
assert_kinds (const TlTrace *trace, const char *expected)
{
  const TlView *view = get_view (trace);
  g_autofree guint *counts = g_new0 (guint, view->n_kinds);
  g_auto (GStrv) items = g_new0 (char *, view->n_kinds + 1);
  g_autofree char *text = NULL;

  for (guint32 lane = 0; lane < view->n_lanes; lane++)
    for (guint32 i = 0; i < view->lanes[lane].n_spans; i++)
      counts[tl_view_get_span_label (view, (TlSpanRef){ lane, i }).kind]++;
  for (guint32 i = 0; i < view->n_kinds; i++) {
    g_assert_true (view->kinds[i].useful);
    items[i] = g_strdup_printf ("%s=%u", view->kinds[i].name, counts[i]);
  }
  qsort (items, view->n_kinds, sizeof (char *), compare_text);
  text = g_strjoinv (" ", items);
  g_assert_cmpstr (text, ==, expected);
}

void
assert_rows (const TlTrace *trace, const char *expected)
{
  const TlView *view = get_view (trace);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint32 i = 0; i < view->n_rows; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? " " : "", view->rows[i].name);
  g_assert_cmpstr (text->str, ==, expected);
}

void
assert_fact (const TlTrace *trace, const char *title, const char *expected)
{
  const char *value = NULL;

  for (guint i = 0; i < trace->facts->len; i++)
    if (g_str_equal (g_array_index (trace->facts, TlFact, i).title, title))
      value = g_array_index (trace->facts, TlFact, i).value;
  g_assert_cmpstr (value, ==, expected);
}

void
assert_contains (const char *text, const char *part)
{
  if (strstr (text, part) == NULL)
    g_error ("“%s” lacks “%s”", text, part);
}

void
assert_warning (const TlTrace *trace, const char *part)
{
  g_assert_cmpuint (trace->warnings->len, ==, part != NULL);
  if (part != NULL)
    assert_contains (g_ptr_array_index (trace->warnings, 0), part);
}

void
assert_refused (const void *bytes, gsize size, const char *version, TlError code, const char *part)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TlTrace) trace = try_load (bytes, size, version, &error);

  g_assert_null (trace);
  g_assert_error (error, TL_ERROR, (int) code);
  assert_contains (error->message, part);
}
