#include "tl-summary.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Every table has these, then one of its own. */
#define FIGURE_COLUMNS \
  { "name", N_ ("Name"), TL_CELL_TEXT }, { "spans", N_ ("Count"), TL_CELL_COUNT }, \
      { "total_ns", N_ ("Total"), TL_CELL_DURATION }, \
      { "self_ns", N_ ("Self"), TL_CELL_DURATION }, { "min_ns", N_ ("Min"), TL_CELL_DURATION }, \
      { "mean_ns", N_ ("Mean"), TL_CELL_DURATION }, { "max_ns", N_ ("Max"), TL_CELL_DURATION }, \
  { \
    "utilisation", N_ ("Utilisation"), TL_CELL_FRACTION \
  }

static const TlTableColumn group_columns[] = {
  FIGURE_COLUMNS,
  { "peak", N_ ("Peak"), TL_CELL_COUNT },
  { "busy_ns", N_ ("Busy"), TL_CELL_DURATION },
};

static const TlTableColumn row_columns[] = {
  FIGURE_COLUMNS,
  { "lanes", N_ ("Levels"), TL_CELL_COUNT },
  { "busy_ns", N_ ("Busy"), TL_CELL_DURATION },
};

/* Names use all but the last. */
static const TlTableColumn kind_columns[] = {
  FIGURE_COLUMNS,
  { "peak", N_ ("Peak"), TL_CELL_COUNT },
  { "value", N_ ("Value"), TL_CELL_ID },
};

static const TlTableColumn span_columns[] = {
  { "name", N_ ("Name"), TL_CELL_TEXT },      { "kind", N_ ("Kind"), TL_CELL_TEXT },
  { "row", N_ ("Row"), TL_CELL_TEXT },        { "level", N_ ("Level"), TL_CELL_COUNT },
  { "start_ns", N_ ("Start"), TL_CELL_TIME }, { "duration_ns", N_ ("Duration"), TL_CELL_DURATION },
};

/* Groups and rows are utilised by their useful time, kinds and names by their self time. */
static void
append_figures (TlTable *table, const TlSummary *summary, const char *name,
                const TlFigures *figures, gint64 first_extra, gint64 second_extra)
{
  gboolean has_rows = table->columns != kind_columns;
  double capacity = (double) tl_range_length (summary->window) *
                    (has_rows ? figures->n_rows : summary->all.n_rows);
  gboolean any = figures->spans > 0;
  TlCell cells[] = {
    { .text = name },
    { .integer = figures->spans },
    { .integer = figures->total },
    { .integer = figures->self },
    { .integer = any ? figures->shortest : TL_NO_INTEGER },
    { .integer = any ? figures->full / figures->spans +
                           (figures->full % figures->spans * 2 >= figures->spans)
                     : TL_NO_INTEGER },
    { .integer = any ? figures->longest : TL_NO_INTEGER },
    { .real = capacity > 0 ? (double) (has_rows ? figures->busy : figures->self) / capacity : NAN },
    { .integer = first_extra },
    { .integer = second_extra },
  };

  tl_table_append (table, cells);
}

static TlTable *
tabulate_groups (const TlSummary *self)
{
  const TlView *view = self->scope->view;
  TlTable *table = tl_table_new (group_columns, G_N_ELEMENTS (group_columns));

  for (guint32 i = 0; i < view->n_groups; i++)
    if (self->groups[i].n_rows > 0)
      append_figures (table, self, view->groups[i].name, &self->groups[i], self->groups[i].peak,
                      self->groups[i].busy);
  if (table->n_rows != 1)
    append_figures (table, self, _ ("All"), &self->all, self->all.peak, self->all.busy);
  return table;
}

static TlTable *
tabulate_rows (const TlSummary *self)
{
  const TlScope *scope = self->scope;
  TlTable *table = tl_table_new (row_columns, G_N_ELEMENTS (row_columns));

  for (guint32 i = 0; i < scope->n_rows; i++) {
    const TlFigures *figures = &self->rows[scope->rows[i]];
    TlSlice lanes = tl_scope_get_row_lanes (scope, i);
    gint64 n_lanes = 0;

    for (guint32 lane = lanes.first; lane < lanes.last; lane++) {
      TlSlice spans = tl_lane_find (tl_scope_get_lane (scope, lane), self->window);

      n_lanes += spans.first < spans.last;
    }
    append_figures (table, self, scope->view->rows[scope->rows[i]].name, figures, n_lanes,
                    figures->busy);
    tl_table_set_key (table, scope->rows[i]);
  }
  return table;
}

static TlTable *
tabulate_labels (const TlSummary *self, gboolean by_kind)
{
  const TlView *view = self->scope->view;
  const TlFigures *figures = by_kind ? self->kinds : self->names;
  guint32 count = by_kind ? view->n_kinds : view->names.n_keys;
  TlTable *table = tl_table_new (kind_columns, G_N_ELEMENTS (kind_columns) - !by_kind);
  g_auto (TlTally) order = tl_tally_new (count);

  for (guint32 i = 0; i < count; i++)
    if (figures[i].spans > 0)
      tl_tally_add (&order, i, figures[i].total);
  tl_tally_sort (&order);

  for (guint32 i = 0; i < order.n_used; i++) {
    guint32 id = order.used[i];

    append_figures (table, self, by_kind ? view->kinds[id].name : tl_view_get_name (view, id),
                    &figures[id], figures[id].peak,
                    by_kind && view->kinds[id].has_value ? view->kinds[id].value : TL_NO_INTEGER);
    tl_table_set_key (table, id);
  }
  return table;
}

TlTable *
tl_summary_make_table (const TlSummary *self, TlSummaryTable which)
{
  if (which == TL_SUMMARY_GROUPS)
    return tabulate_groups (self);
  return which == TL_SUMMARY_ROWS ? tabulate_rows (self)
                                  : tabulate_labels (self, which == TL_SUMMARY_KINDS);
}

TlTable *
tl_table_new_for_spans (const TlView *view, const GArray *spans)
{
  TlTable *table = tl_table_new (span_columns, G_N_ELEMENTS (span_columns));

  table->origin = view->extent.from;
  for (guint i = 0; i < spans->len; i++) {
    TlSpanRef span = g_array_index (spans, TlSpanRef, i);
    const TlLane *lane = &view->lanes[span.lane];
    TlLabel label = tl_view_get_span_label (view, span);
    TlCell cells[] = {
      { .text = tl_view_get_name (view, label.name) },
      { .text = view->kinds[label.kind].name },
      { .text = view->rows[lane->row].name },
      { .integer = lane->level },
      { .integer = lane->starts[span.index] },
      { .integer = tl_lane_get_duration (lane, span.index) },
    };

    tl_table_append (table, cells);
  }
  return table;
}
