#include "csv.h"

GRegex *
csv_find_notation (const CsvHeading *heading, GCancellable *cancellable, GError **error)
{
  g_autoptr (GRegex) point = csv_notation_new ('.');
  g_autoptr (GRegex) comma = csv_notation_new (',');
  g_autoptr (GError) doubt = NULL;
  CsvScanner scanner = heading->body;

  while (*scanner.at != '\0') {
    g_autoptr (GPtrArray) cells = csv_scan_record (&scanner);

    if (g_cancellable_set_error_if_cancelled (cancellable, error))
      return NULL;
    for (CsvColumn column = CSV_START; cells != NULL && column < CSV_N_COLUMNS; column++) {
      const char *cell = csv_heading_get_cell (heading, cells, column);
      const char *mark = strpbrk (cell, ".,");
      g_auto (GStrv) with_point = mark != NULL ? csv_split_time (point, cell) : NULL;
      g_auto (GStrv) with_comma = mark != NULL ? csv_split_time (comma, cell) : NULL;

      if ((with_point == NULL) != (with_comma == NULL))
        return g_regex_ref (with_point != NULL ? point : comma);
      /* Where commas separate cells, a point is a decimal point. */
      if (with_point != NULL && doubt == NULL && (*mark == ',' || scanner.separator != ','))
        g_set_error (
            &doubt, TL_ERROR, TL_ERROR_INVALID,
            _ ("Line %u: “%s” may have decimals or thousands. Set the option %s to point or comma"),
            scanner.line, cell, CSV_DECIMAL_OPTION);
    }
  }
  if (doubt == NULL)
    return g_steal_pointer (&point);
  g_propagate_error (error, g_steal_pointer (&doubt));
  return NULL;
}

typedef struct {
  CsvHeading heading;
  gint64 unit; /* from the option, or 0 */
  GRegex *notation;
  TlViewBuilder *view;
  GHashTable *rows;  /* name → id */
  GHashTable *kinds; /* name → id */
} Table;

/* Fails without an error if the cell is not a time, which spoils only its own line. */
static gboolean
get_time (const Table *self, const GPtrArray *cells, CsvColumn column, gint64 *time, GError **error)
{
  g_auto (GStrv) parts =
      csv_split_time (self->notation, csv_heading_get_cell (&self->heading, cells, column));
  gint64 unit = self->heading.units[column] != 0 ? self->heading.units[column] : self->unit;

  if (parts == NULL)
    return FALSE;
  if (*parts[5] != '\0') {
    unit = csv_find_unit (parts[5]);
  } else if (unit == 0 && g_str_equal (parts[0], "0")) {
    unit = 1;
  } else if (unit == 0) {
    g_set_error (
        error, TL_ERROR, TL_ERROR_INVALID,
        _ ("Line %u: “%s” has no unit. Add one to the heading, as in “%s (ms)”, or set the option %s"),
        self->heading.body.line, parts[0], csv_column_names[column], CSV_UNIT_OPTION);
  }
  return unit != 0 && csv_scale_time (parts, unit, time);
}

static guint32
get_row (Table *self, const char *name)
{
  TlRowInfo row = { .size = sizeof row, .name = name, .group = TL_NONE };

  if (!g_hash_table_contains (self->rows, name))
    g_hash_table_insert (self->rows, g_strdup (name),
                         GUINT_TO_POINTER (tl_view_builder_add_row (self->view, &row)));
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->rows, name));
}

static guint32
get_kind (Table *self, const char *name)
{
  TlKindInfo kind = { .size = sizeof kind, .name = *name ? name : "no kind", .useful = TRUE };

  if (!g_hash_table_contains (self->kinds, name))
    g_hash_table_insert (self->kinds, g_strdup (name),
                         GUINT_TO_POINTER (tl_view_builder_add_kind (self->view, &kind)));
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->kinds, name));
}

static gboolean
is_sum_line (const char *row, const char *name)
{
  return *name == '\0' && g_ascii_strcasecmp (row, "total") == 0;
}

/* Fails without an error if @cells are not a span. */
static gboolean
add_span (Table *self, const GPtrArray *cells, GError **error)
{
  const CsvHeading *heading = &self->heading;
  const char *row = csv_heading_get_cell (heading, cells, CSV_ROW);
  const char *name = csv_heading_get_cell (heading, cells, CSV_NAME);
  CsvColumn last_time =
      *csv_heading_get_cell (heading, cells, CSV_END) != '\0' ? CSV_END : CSV_DURATION;
  gint64 start;
  gint64 end;
  guint32 label;
  TlSpanBatch batch = {
    .size = sizeof batch,
    .level = TL_LEVEL_ANY,
    .n_spans = 1,
    .starts = &start,
    .ends = &end,
    .labels = &label,
  };

  /* More cells than headings mean a stray separator, which has shifted them. */
  if (cells->len > heading->n_cells || *row == '\0' || is_sum_line (row, name) ||
      !get_time (self, cells, CSV_START, &start, error) ||
      !get_time (self, cells, last_time, &end, error))
    return FALSE;
  end += last_time == CSV_DURATION ? start : 0;
  if (end < start)
    return FALSE;

  batch.row = get_row (self, row);
  label = tl_view_builder_intern_label (
      self->view, name, strlen (name),
      get_kind (self, csv_heading_get_cell (heading, cells, CSV_KIND)));
  return tl_view_builder_add_spans (self->view, &batch, error);
}

static gboolean
add_spans (Table *self, TlTrace *trace, GCancellable *cancellable, GError **error)
{
  CsvScanner *body = &self->heading.body;
  g_autoptr (GError) fault = NULL;
  guint n_left_out = 0;
  guint first_left_out = 0;

  while (*body->at != '\0' && fault == NULL &&
         !g_cancellable_set_error_if_cancelled (cancellable, &fault)) {
    g_autoptr (GPtrArray) cells = csv_scan_record (body);

    if (body->quote_left_open)
      g_set_error (&fault, TL_ERROR, TL_ERROR_INVALID, _ ("Line %u: a quote is never closed"),
                   body->line);
    else if (cells != NULL && !add_span (self, cells, &fault) && n_left_out++ == 0)
      first_left_out = body->line;
  }

  if (fault == NULL && n_left_out > 0 && g_hash_table_size (self->rows) == 0)
    g_set_error (
        &fault, TL_ERROR, TL_ERROR_INVALID,
        _ ("Line %u and all after it lack a row or valid times, such as 1.5 or 20 ms, or have too many cells"),
        first_left_out);
  if (fault != NULL) {
    g_propagate_error (error, g_steal_pointer (&fault));
    return FALSE;
  }
  if (n_left_out > 0)
    tl_trace_warn (
        trace,
        g_dngettext (
            GETTEXT_PACKAGE,
            "%u line (line %u) was left out: it is a total, lacks a row or valid times, or has too many cells.",
            "%u lines (from line %u) were left out: they are totals, lack a row or valid times, or have too many cells.",
            n_left_out),
        n_left_out, first_left_out);
  return TRUE;
}

gboolean
csv_add_view (TlTrace *trace, const CsvHeading *heading, GRegex *notation, gint64 unit,
              GCancellable *cancellable, GError **error)
{
  g_autoptr (GHashTable) rows = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) kinds = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  TlViewInfo view = {
    .size = sizeof view,
    .id = "spans",
    .title = _ ("Spans"),
    .row_noun = TL_NOUN_ROW,
    .group_noun = TL_NOUN_GROUP,
    .colour_by_name = heading->counts[CSV_KIND] == 0,
  };
  Table table = { *heading, unit, notation, tl_trace_begin_view (trace, &view), rows, kinds };

  return add_spans (&table, trace, cancellable, error);
}
