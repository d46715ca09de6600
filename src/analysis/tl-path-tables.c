/* The critical path in words and tables. */
#include "tl-path.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static const TlTableColumn step_columns[] = {
  { "name", N_ ("Name"), TL_CELL_TEXT },
  { "row", N_ ("Row"), TL_CELL_TEXT },
  { "start_ns", N_ ("Start"), TL_CELL_TIME },
  { "duration_ns", N_ ("Duration"), TL_CELL_DURATION },
  { "wait_ns", N_ ("Wait Before"), TL_CELL_DURATION },
};

static const TlTableColumn name_columns[] = {
  { "name", N_ ("Name"), TL_CELL_TEXT },
  { "spans", N_ ("Count"), TL_CELL_COUNT },
  { "total_ns", N_ ("Total"), TL_CELL_DURATION },
  { "share", N_ ("Share"), TL_CELL_FRACTION },
};

TlTable *
tl_path_tabulate_steps (const TlPath *self, guint limit)
{
  const TlView *view = self->index->view;
  TlTable *table = tl_table_new (step_columns, G_N_ELEMENTS (step_columns));

  table->origin = view->extent.from;
  for (gsize i = 0; i < MIN (self->n_steps, limit); i++) {
    const TlPathStep *step = &self->steps[i];
    TlCell cells[] = {
      { .text = tl_view_get_name (view, tl_view_get_span_label (view, step->span).name) },
      { .text = view->rows[view->lanes[step->span.lane].row].name },
      { .integer = step->range.from },
      { .integer = tl_range_length (step->range) },
      { .integer = tl_path_get_wait (self, i) },
    };

    tl_table_append (table, cells);
  }
  return table;
}

static double
get_share (const TlPath *self, gint64 time)
{
  return self->length > 0 ? (double) time / (double) self->length : NAN;
}

TlTable *
tl_path_tabulate_names (const TlPath *self)
{
  const TlView *view = self->index->view;
  TlTable *table = tl_table_new (name_columns, G_N_ELEMENTS (name_columns));
  g_auto (TlTally) times = tl_tally_new (view->names.n_keys);
  g_autofree gint64 *counts = g_new0 (gint64, view->names.n_keys);
  gint64 taken_from = G_MAXINT64;

  /* A flow can leave a span that goes on. From then, the time belongs to the later step. */
  for (gsize i = self->n_steps; i-- > 0;) {
    TlRange range = self->steps[i].range;
    guint32 name = tl_view_get_span_label (view, self->steps[i].span).name;

    tl_tally_add (&times, name, MAX (MIN (range.to, taken_from) - range.from, 0));
    counts[name]++;
    taken_from = MIN (taken_from, range.from);
  }
  tl_tally_sort (&times);

  for (guint32 i = 0; i < times.n_used; i++) {
    guint32 name = times.used[i];
    gint64 time = tl_tally_get (&times, name);

    tl_table_append (table, (TlCell[]){ { .text = tl_view_get_name (view, name) },
                                        { .integer = counts[name] },
                                        { .integer = time },
                                        { .real = get_share (self, time) } });
  }
  return table;
}

char *
tl_path_describe (const TlPath *self)
{
  if (self->n_steps == 0)
    return g_strdup (
        _ ("There are no messages or dependencies here, so there is no critical path"));

  /* Translators: such as “The critical path takes 2.5 ms over 12 tasks, and 40 µs of that are waits
   * between them” */
  return g_strdup_printf (
      _ ("The critical path takes %s over %s, and %s of that are waits between them"),
      tl_format_duration (self->length).text,
      tl_format_noun (self->index->view->info.span_noun, self->n_steps).text,
      tl_format_duration (self->waits).text);
}

char *
tl_path_get_warning (const TlPath *self)
{
  const TlView *view = self->index->view;

  if (self->n_steps == 1 && tl_view_has_dependencies (view))
    return g_strdup (_ ("The last span to end depends on no other, so it is the whole path."));
  if (self->n_backwards == 0)
    return NULL;
  if (view->n_clocks <= 1 || view->recorded != NULL)
    return g_strdup_printf (
        g_dngettext (GETTEXT_PACKAGE, "%s message arrives before it leaves, and is not followed.",
                     "%s messages arrive before they leave, and are not followed.",
                     self->n_backwards),
        tl_format_count (self->n_backwards).text);
  return g_strdup_printf (
      g_dngettext (
          GETTEXT_PACKAGE,
          "%s message arrives before it leaves, and is not followed. Correct the clocks first.",
          "%s messages arrive before they leave, and are not followed. Correct the clocks first.",
          self->n_backwards),
      tl_format_count (self->n_backwards).text);
}
