#include "reader-checks.h"

#include <glib/gstdio.h>

#include "tl-registry.h"

TlTrace *
try_load (const char *text, const char *option, GError **error)
{
  g_autofree char *content = g_strdelimit (g_strdup (text), "`", '"');
  g_autofree char *path = NULL;
  const char *options[] = { option, NULL };
  int fd = g_file_open_tmp ("tracelane-XXXXXX", &path, NULL);
  TlTrace *trace;

  g_assert_cmpint (write (fd, content, strlen (content)), ==, strlen (content));
  g_close (fd, NULL);
  trace = tl_load_trace (path, NULL, &(TlInputContext){ options }, error);
  g_unlink (path);
  return trace;
}

TlTrace *
load_as (const char *format, const char *text)
{
  g_autoptr (GError) error = NULL;
  TlTrace *trace = try_load (text, NULL, &error);

  g_assert_no_error (error);
  g_assert_cmpstr (trace->format, ==, format);
  return trace;
}

const TlView *
get_view (const TlTrace *trace, const char *id)
{
  g_autoptr (TlView) view = tl_trace_load_view (trace, id, NULL, NULL);

  g_assert_nonnull (view);
  return view;
}

static const char *
get_name (const TlView *view, const TlLane *lane, guint32 index)
{
  return tl_view_get_name (view, view->labels[lane->labels[index]].name);
}

void
assert_spans (const TlView *view, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint32 l = 0; l < view->n_lanes; l++) {
    const TlLane *lane = &view->lanes[l];

    for (guint32 i = 0; i < lane->n_spans; i++) {
      g_string_append_printf (text, "%s/%u %" G_GINT64_FORMAT "-%" G_GINT64_FORMAT "%s %s:%s",
                              view->rows[lane->row].name, lane->level, lane->starts[i],
                              lane->ends[i], tl_lane_is_open_ended (lane, i) ? "…" : "",
                              view->kinds[view->labels[lane->labels[i]].kind].name,
                              get_name (view, lane, i));
      if (lane->values != NULL)
        g_string_append_printf (text, "=%g", lane->values[i]);
      g_string_append_c (text, '\n');
    }
  }
  g_assert_cmpstr (text->str, ==, expected);
}

void
assert_rows (const TlView *view, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint32 i = 0; i < view->n_rows; i++) {
    g_string_append (text, i > 0 ? "|" : "");
    if (view->rows[i].group != TL_NONE)
      g_string_append_printf (text, "%s/", view->groups[view->rows[i].group].name);
    g_string_append (text, view->rows[i].name);
  }
  g_assert_cmpstr (text->str, ==, expected);
}

static const char *
find_name (const TlView *view, guint32 row, guint32 id)
{
  for (guint32 l = 0; l < view->n_lanes; l++)
    for (guint32 i = 0; i < view->lanes[l].n_spans; i++)
      if (view->lanes[l].row == row && tl_lane_get_id (&view->lanes[l], i) == id)
        return get_name (view, &view->lanes[l], i);
  return "(no such span on that row)";
}

static int
compare_text (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

void
assert_links (const TlView *view, const char *expected)
{
  g_auto (GStrv) lines = g_new0 (char *, view->n_links + 1);
  g_autofree char *text = NULL;

  g_assert_true (view->info.has_dependencies);
  for (guint32 i = 0; i < view->n_links; i++) {
    const TlLink *link = &view->links[i];

    lines[i] =
        g_strdup_printf ("%s@%" G_GINT64_FORMAT " → %s@%" G_GINT64_FORMAT "\n",
                         find_name (view, link->from_row, link->from_span), link->physical_send,
                         find_name (view, link->to_row, link->to_span), link->physical_receive);
  }
  qsort (lines, view->n_links, sizeof *lines, compare_text);
  text = g_strjoinv ("", lines);
  g_assert_cmpstr (text, ==, expected);
}

static guint32
find_id (const TlView *view, const char *name)
{
  for (guint32 l = 0; l < view->n_lanes; l++)
    for (guint32 i = 0; i < view->lanes[l].n_spans; i++)
      if (g_str_equal (get_name (view, &view->lanes[l], i), name))
        return tl_lane_get_id (&view->lanes[l], i);
  g_error ("No span is called “%s”", name);
}

void
assert_details (const TlTrace *trace, const TlView *view, const char *name, const char *expected)
{
  g_auto (GStrv) lines =
      tl_registry_find (trace->format)->describe_span (trace, view->info.id, find_id (view, name));
  g_autofree char *text = lines != NULL ? g_strjoinv ("|", lines) : NULL;

  g_assert_cmpstr (text, ==, expected);
}

static void
assert_matches (const char *text, const char *pattern)
{
  if (!g_pattern_match_simple (pattern, text))
    g_error ("“%s” does not match “%s”", text, pattern);
}

void
assert_warnings (const TlTrace *trace, const char *pattern)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < trace->warnings->len; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? "|" : "", (char *) trace->warnings->pdata[i]);
  assert_matches (text->str, pattern);
}

void
assert_refused (const char *text, const char *option, TlError code, const char *pattern)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TlTrace) trace = try_load (text, option, &error);

  g_assert_null (trace);
  g_assert_error (error, TL_ERROR, (int) code);
  assert_matches (error->message, pattern);
}
