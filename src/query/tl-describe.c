#include "tl-describe.h"

#include <glib/gi18n-lib.h>
#include <math.h>

char *
tl_describe_window (const TlView *view, TlRange window)
{
  gint64 from = window.from - view->extent.from;
  gint64 to = window.to - view->extent.from;
  gint64 resolution = (to - from) / 100;

  return g_strdup_printf (_ ("%s – %s (%s)"), tl_format_time (from, to, resolution).text,
                          tl_format_time (to, to, resolution).text,
                          tl_format_duration (to - from).text);
}

char *
tl_describe_counts (const TlScope *scope, TlRange window)
{
  const TlViewInfo *info = &scope->view->info;
  TlShortText groups = tl_format_noun (info->group_noun, scope->n_groups);
  gboolean groups_have_a_name = info->group_noun != TL_NOUN_GROUP && scope->n_groups > 0;

  return g_strjoin (" · ",
                    tl_format_noun (info->span_noun, tl_scope_count_spans (scope, window)).text,
                    tl_format_noun (info->row_noun, scope->n_rows).text,
                    groups_have_a_name ? groups.text : NULL, NULL);
}

TlShortText
tl_describe_measure (const TlView *view, double measure)
{
  if (view->info.measure != TL_MEASURE_VALUE)
    return tl_format_duration (llround (MIN (measure, (double) TL_MAX_TIME)));
  return tl_short_text ("%s%s", tl_format_real (measure).text,
                        view->info.unit != NULL ? view->info.unit : "");
}

static void
add_line (GStrvBuilder *lines, const char *title, const char *value)
{
  g_autofree char *printable = tl_format_name (value);

  g_strv_builder_add_many (lines, title, printable, NULL);
}

GStrv
tl_describe_span (const TlView *view, TlSpanRef span)
{
  g_autoptr (GStrvBuilder) lines = g_strv_builder_new ();
  const TlLane *lane = &view->lanes[span.lane];
  TlLabel label = tl_view_get_span_label (view, span);
  TlRange range = tl_view_get_span_range (view, span);
  const TlKindInfo *kind = &view->kinds[label.kind];
  const char *name = tl_view_get_name (view, label.name);

  add_line (lines, _ ("Name"), name);
  if (!g_str_equal (kind->name, name))
    add_line (lines, _ ("Kind"), kind->name);
  if (lane->values != NULL)
    add_line (lines, _ ("Value"), tl_describe_measure (view, lane->values[span.index]).text);
  else if (kind->has_value)
    add_line (lines, _ ("Value"), tl_short_text ("%" G_GINT64_FORMAT, kind->value).text);
  add_line (lines, _ ("Row"), view->rows[lane->row].name);
  if (view->n_levels > 1)
    add_line (lines, _ ("Level"), tl_format_count (lane->level).text);
  add_line (lines, _ ("Start"), tl_format_exact_time (range.from - view->extent.from).text);
  add_line (lines, _ ("End"),
            tl_lane_is_open_ended (lane, span.index)
                ? _ ("not recorded")
                : tl_format_exact_time (range.to - view->extent.from).text);
  add_line (lines, _ ("Duration"), tl_format_exact_time (tl_range_length (range)).text);
  return g_strv_builder_end (lines);
}

char *
tl_describe_span_briefly (const TlView *view, TlSpanRef span)
{
  g_auto (GStrv) lines = tl_describe_span (view, span);
  g_autofree char *name = tl_format_brief_name (lines[1]);
  GString *text = g_string_new (name);

  for (guint i = 2; lines[i] != NULL; i += 2) {
    g_autofree char *value = tl_format_brief_name (lines[i + 1]);

    g_string_append_c (text, '\n');
    g_string_append_printf (text, _ ("%s: %s"), lines[i], value);
  }
  return g_string_free (text, FALSE);
}

char *
tl_describe_run (const char *path, const TlView *view, gboolean is_second)
{
  g_autofree char *file = g_filename_display_basename (path);
  /* Translators: a file's name, and the title of its view */
  g_autofree char *text = g_strdup_printf (is_second ? _ ("After: %s · %s") : _ ("Before: %s · %s"),
                                           file, view->info.title);

  return tl_format_printable (text);
}
