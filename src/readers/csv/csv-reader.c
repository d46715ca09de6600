/* A complete Tracelane reader, for tables of spans as a spreadsheet saves them:
 *
 *     row,name,start (ms),end (ms),kind
 *     worker 1,load,0,2.5,input
 *
 * To build it outside Tracelane's source:
 *
 *     cc -shared -fPIC csv-reader.c -o csv.so $(pkg-config --cflags --libs tracelane-reader)
 */

#ifndef GETTEXT_PACKAGE
#define GETTEXT_PACKAGE "tracelane"
#endif

#include <glib/gi18n-lib.h>
#include <tracelane/reader.h>

#define UNIT_OPTION "csv-unit"
#define DECIMAL_OPTION "csv-decimal"
#define MAX_TITLE_LINES 100
#define MAX_FILE_MIB 1024

/* Splitting text into records */

typedef struct {
  const char *at; /* in text that ends in a NUL */
  char separator;
  guint next_line;
  guint line; /* where the last record starts */
  gboolean quote_left_open;
} Scanner;

static char
take_char (Scanner *self)
{
  char c = *self->at++;

  self->next_line += c == '\n' || (c == '\r' && *self->at != '\n');
  return c;
}

static char *
scan_cell (Scanner *self)
{
  GString *cell = g_string_new (NULL);

  self->at += strspn (self->at, " ");
  if (*self->at == '"') {
    /* Within quotes, two of them stand for one. */
    for (self->at++; *self->at != '\0' && (*self->at != '"' || *++self->at == '"');)
      g_string_append_c (cell, take_char (self));
    self->quote_left_open = *self->at == '\0' && self->at[-1] != '"';
  }
  while (*self->at != self->separator && strchr ("\r\n", *self->at) == NULL)
    g_string_append_c (cell, take_char (self));
  return g_strstrip (g_string_free (cell, FALSE));
}

/* Returns: (transfer full) (nullable): the next record that is not blank, less the empty cells at
 * its end */
static GPtrArray *
scan_record (Scanner *self)
{
  while (*self->at != '\0') {
    g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func (g_free);

    self->line = self->next_line;
    do
      g_ptr_array_add (cells, scan_cell (self));
    while (*self->at != '\0' && take_char (self) == self->separator);

    while (cells->len > 0 && *(char *) g_ptr_array_index (cells, cells->len - 1) == '\0')
      g_ptr_array_remove_index (cells, cells->len - 1);
    if (cells->len > 0)
      return g_steal_pointer (&cells);
  }
  return NULL;
}

/* Times */

/* Returns: the nanoseconds in the unit @name, or 0 if there is no such unit */
static gint64
find_unit (const char *name)
{
  static const struct {
    gint64 nanoseconds;
    const char *names[6];
  } units[] = {
    { 1, { "ns", "nsec", "nanoseconds" } },
    { 1000, { "us", "\u00b5s", "\u03bcs", "usec", "microseconds" } },
    { 1000000, { "ms", "msec", "milliseconds" } },
    { 1000000000, { "s", "sec", "seconds" } },
    { 60000000000, { "min", "minutes" } },
    { 3600000000000, { "h", "hours" } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (units); i++)
    if (g_strv_contains (units[i].names, name))
      return units[i].nanoseconds;
  return 0;
}

/* The parts are the sign, the whole number, the fraction, the exponent and the unit. */
#define TIME_PATTERN(decimal_mark, group_mark) \
  "^([-+]?)(?=" decimal_mark "?\\d)([1-9]\\d{0,2}(?:[" group_mark "'’\\h]\\d{3})+|\\d*)" \
  "(?:" decimal_mark "(\\d*))?([eE][-+]?\\d+|)\\h*(\\pL*)$"

/* Returns: (transfer full): an expression for times with @decimal_mark */
static GRegex *
new_notation (char decimal_mark)
{
  return g_regex_new (decimal_mark == ',' ? TIME_PATTERN (",", ".") : TIME_PATTERN ("\\.", ","),
                      G_REGEX_OPTIMIZE, 0, NULL);
}

/* Returns: (transfer full) (nullable): all of @text, then the parts of TIME_PATTERN */
static GStrv
split_time (const GRegex *notation, const char *text)
{
  g_autoptr (GMatchInfo) match = NULL;

  if (!g_utf8_validate (text, -1, NULL) || !g_regex_match (notation, text, 0, &match))
    return NULL;
  return g_match_info_fetch_all (match);
}

/* The whole number stays an integer where it can, since a double would round a Unix time. */
static gboolean
scale_time (GStrv parts, gint64 unit, gint64 *time)
{
  g_autoptr (GString) digits = g_string_new ("0");
  g_autofree char *rest_text = NULL;
  gboolean has_exponent = *parts[4] != '\0';
  guint64 whole;
  double rest;

  for (const char *c = parts[2]; *c != '\0'; c++)
    if (g_ascii_isdigit (*c))
      g_string_append_c (digits, *c);
  whole = has_exponent ? 0 : g_ascii_strtoull (digits->str, NULL, 10);
  rest_text = g_strconcat (has_exponent ? digits->str : "0", ".", parts[3], parts[4], NULL);
  rest = g_ascii_strtod (rest_text, NULL) * unit + 0.5;
  if (whole >= (guint64) (TL_MAX_TIME / unit) || rest >= (double) TL_MAX_TIME)
    return FALSE;

  *time = ((gint64) whole * unit + (gint64) rest) * (*parts[1] == '-' ? -1 : 1);
  return TRUE;
}

/* The heading */

typedef enum {
  ROW,
  NAME,
  KIND,
  START,
  END,
  DURATION,
  N_COLUMNS,
} Column;

static const char *const column_names[] = { "row", "name", "kind", "start", "end", "duration" };

typedef struct {
  Scanner body;
  guint n_cells;
  guint counts[N_COLUMNS];
  guint positions[N_COLUMNS];
  gint64 units[N_COLUMNS]; /* or 0 */
} Heading;

/* A time may be headed “Start”, “start_us” or “Start time (ms)”. */
static gboolean
is_heading_of (const char *cell, Column column, gint64 *unit)
{
  g_autofree char *lower = NULL;
  g_auto (GStrv) words = NULL;

  if (g_ascii_strncasecmp (cell, column_names[column], strlen (column_names[column])) != 0)
    return FALSE;
  lower = g_ascii_strdown (cell, -1);
  words = g_strsplit_set (lower, " _-/()[]\r\n", -1);
  if (!g_str_equal (words[0], column_names[column]))
    return FALSE;

  *unit = 0;
  for (char **word = words + 1; *word != NULL; word++) {
    if (**word == '\0' || (column >= START && g_str_equal (*word, "time")))
      continue;
    if (column < START || *unit != 0 || (*unit = find_unit (*word)) == 0)
      return FALSE;
  }
  return TRUE;
}

/* Returns: how many of the columns @cells name */
static guint
read_heading (Heading *self, const GPtrArray *cells)
{
  guint n_named = 0;
  gint64 unit;

  self->n_cells = cells->len;
  for (guint i = 0; i < cells->len; i++) {
    for (Column column = 0; column < N_COLUMNS; column++) {
      if (is_heading_of (cells->pdata[i], column, &unit)) {
        n_named += self->counts[column]++ == 0;
        self->positions[column] = i;
        self->units[column] = unit;
      }
    }
  }
  return n_named;
}

/* The heading is the line that names the most columns, under whichever separator.
 * Returns: how many it names */
static guint
find_heading (const char *text, Heading *heading)
{
  guint most = 0;

  if (g_str_has_prefix (text, "\ufeff"))
    text += strlen ("\ufeff");

  for (const char *separator = ",;\t"; *separator != '\0'; separator++) {
    Scanner scanner = { text, *separator, .next_line = 1 };

    while (scanner.line <= MAX_TITLE_LINES && *scanner.at != '\0') {
      g_autoptr (GPtrArray) cells = scan_record (&scanner);
      Heading candidate = { scanner };
      guint n_named = cells != NULL ? read_heading (&candidate, cells) : 0;

      if (n_named > most) {
        most = n_named;
        *heading = candidate;
      }
    }
  }
  return most;
}

static gboolean
check_heading (const Heading *self, GError **error)
{
  Column last_time = self->counts[END] == 0 && self->counts[DURATION] > 0 ? DURATION : END;

  for (Column column = 0; column < N_COLUMNS; column++) {
    gboolean needed = column == ROW || column == NAME || column == START || column == last_time;

    if (self->counts[column] > 1 || (needed && self->counts[column] == 0)) {
      g_set_error (
          error, TL_ERROR, TL_ERROR_INVALID,
          _ ("The heading needs exactly one column “%s”. The columns are row, name, start, end or duration, and optionally kind; times are in ns, us, ms, s, min or h"),
          column_names[column]);
      return FALSE;
    }
  }
  return TRUE;
}

/* Returns: (transfer none): the cell of @column, which is empty if there is none */
static const char *
get_cell (const Heading *self, const GPtrArray *cells, Column column)
{
  guint position = self->positions[column];

  return self->counts[column] > 0 && position < cells->len ? cells->pdata[position] : "";
}

/* Whether 1,234 is above a thousand shows only in other times, such as 0,5.
 * Returns: (transfer full) (nullable) */
static GRegex *
find_notation (const Heading *heading, GError **error)
{
  g_autoptr (GRegex) point = new_notation ('.');
  g_autoptr (GRegex) comma = new_notation (',');
  g_autoptr (GError) doubt = NULL;
  Scanner scanner = heading->body;

  while (*scanner.at != '\0') {
    g_autoptr (GPtrArray) cells = scan_record (&scanner);

    for (Column column = START; cells != NULL && column < N_COLUMNS; column++) {
      const char *cell = get_cell (heading, cells, column);
      const char *mark = strpbrk (cell, ".,");
      g_auto (GStrv) with_point = mark != NULL ? split_time (point, cell) : NULL;
      g_auto (GStrv) with_comma = mark != NULL ? split_time (comma, cell) : NULL;

      if ((with_point == NULL) != (with_comma == NULL))
        return g_regex_ref (with_point != NULL ? point : comma);
      /* Where commas separate cells, a point is a decimal point. */
      if (with_point != NULL && doubt == NULL && (*mark == ',' || scanner.separator != ','))
        g_set_error (
            &doubt, TL_ERROR, TL_ERROR_INVALID,
            _ ("Line %u: “%s” may have decimals or thousands. Set the option %s to point or comma"),
            scanner.line, cell, DECIMAL_OPTION);
    }
  }
  if (doubt == NULL)
    return g_steal_pointer (&point);
  g_propagate_error (error, g_steal_pointer (&doubt));
  return NULL;
}

/* Filling the view */

typedef struct {
  Heading heading;
  gint64 unit; /* from the option, or 0 */
  GRegex *notation;
  TlViewBuilder *view;
  GHashTable *rows;  /* name → id */
  GHashTable *kinds; /* name → id */
} Table;

/* Fails without an error if the cell is not a time, which spoils only its own line. */
static gboolean
get_time (const Table *self, const GPtrArray *cells, Column column, gint64 *time, GError **error)
{
  g_auto (GStrv) parts = split_time (self->notation, get_cell (&self->heading, cells, column));
  gint64 unit = self->heading.units[column] != 0 ? self->heading.units[column] : self->unit;

  if (parts == NULL)
    return FALSE;
  if (*parts[5] != '\0') {
    unit = find_unit (parts[5]);
  } else if (unit == 0 && g_str_equal (parts[0], "0")) {
    unit = 1;
  } else if (unit == 0) {
    g_set_error (
        error, TL_ERROR, TL_ERROR_INVALID,
        _ ("Line %u: “%s” has no unit. Add one to the heading, as in “%s (ms)”, or set the option %s"),
        self->heading.body.line, parts[0], column_names[column], UNIT_OPTION);
  }
  return unit != 0 && scale_time (parts, unit, time);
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
  TlKindInfo kind = { .size = sizeof kind, .name = *name ? name : _ ("no kind"), .useful = TRUE };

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
  const Heading *heading = &self->heading;
  const char *row = get_cell (heading, cells, ROW);
  const char *name = get_cell (heading, cells, NAME);
  Column last_time = *get_cell (heading, cells, END) != '\0' ? END : DURATION;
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
      !get_time (self, cells, START, &start, error) ||
      !get_time (self, cells, last_time, &end, error))
    return FALSE;
  end += last_time == DURATION ? start : 0;
  if (end < start)
    return FALSE;

  batch.row = get_row (self, row);
  label = tl_view_builder_intern_label (self->view, name, strlen (name),
                                        get_kind (self, get_cell (heading, cells, KIND)));
  return tl_view_builder_add_spans (self->view, &batch, error);
}

static gboolean
add_spans (Table *self, TlTrace *trace, GCancellable *cancellable, GError **error)
{
  Scanner *body = &self->heading.body;
  g_autoptr (GError) fault = NULL;
  guint n_left_out = 0;
  guint first_left_out = 0;

  while (*body->at != '\0' && fault == NULL &&
         !g_cancellable_set_error_if_cancelled (cancellable, &fault)) {
    g_autoptr (GPtrArray) cells = scan_record (body);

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

/* The reader */

/* Returns: (transfer full) (nullable) */
static char *
read_text (TlInput *input, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  char block[16384];
  gssize length;

  while ((length = tl_input_read (input, block, sizeof block, error)) > 0) {
    g_string_append_len (text, block, length);
    if (text->len > (gsize) MAX_FILE_MIB << 20 || memchr (block, '\0', length) != NULL) {
      g_set_error (error, TL_ERROR, TL_ERROR_LIMIT,
                   _ ("The file has null bytes, or is larger than %d MiB"), MAX_FILE_MIB);
      return NULL;
    }
  }
  return length == 0 ? g_string_free (g_steal_pointer (&text), FALSE) : NULL;
}

static gboolean
read_table (TlInput *input, TlTrace *trace, GError **error)
{
  const char *unit = tl_input_get_option (input, UNIT_OPTION);
  const char *decimal = tl_input_get_option (input, DECIMAL_OPTION);
  g_autoptr (GHashTable) rows = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) kinds = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GRegex) notation = NULL;
  g_autofree char *text = NULL;
  Table table = { .unit = unit != NULL ? find_unit (unit) : 0, .rows = rows, .kinds = kinds };
  TlViewInfo view = { .size = sizeof view, .id = "spans", .title = _ ("Spans") };

  if ((unit != NULL && table.unit == 0) ||
      (decimal != NULL && !g_str_equal (decimal, "point") && !g_str_equal (decimal, "comma"))) {
    g_set_error (error, TL_ERROR, TL_ERROR_USAGE,
                 _ ("%s must be ns, us, ms, s, min or h, and %s point or comma"), UNIT_OPTION,
                 DECIMAL_OPTION);
    return FALSE;
  }
  tl_trace_offer_option (trace, UNIT_OPTION);
  tl_trace_offer_option (trace, DECIMAL_OPTION);

  text = read_text (input, error);
  if (text == NULL)
    return FALSE;
  find_heading (text, &table.heading);
  if (!check_heading (&table.heading, error))
    return FALSE;
  notation = decimal != NULL ? new_notation (g_str_equal (decimal, "comma") ? ',' : '.')
                             : find_notation (&table.heading, error);
  if (notation == NULL)
    return FALSE;

  view.row_noun = TL_NOUN_ROW;
  view.group_noun = TL_NOUN_GROUP;
  view.colour_by_name = table.heading.counts[KIND] == 0;
  table.notation = notation;
  table.view = tl_trace_begin_view (trace, &view);
  return add_spans (&table, trace, tl_input_get_cancellable (input), error);
}

/* A heading with only two of the columns is worth an error that names the others. */
static int
probe_table (const TlProbe *probe)
{
  Heading heading;
  guint n_named = find_heading ((const char *) probe->head, &heading);

  return n_named >= 4 ? TL_PROBE_LIKELY : n_named >= 2 ? TL_PROBE_MAYBE - 1 : TL_PROBE_NO;
}

#define CHOICE(value, title) (&(TlReaderChoice){ sizeof (TlReaderChoice), value, title })

static const TlReaderChoice *const unit_choices[] = {
  CHOICE ("ns", "ns"), CHOICE ("us", "µs"), CHOICE ("ms", "ms"), CHOICE ("s", "s"), NULL,
};

static const TlReaderChoice *const decimal_choices[] = {
  CHOICE ("point", "1,234.5"),
  CHOICE ("comma", "1.234,5"),
  NULL,
};

const TlReader *
tl_reader_entry (void)
{
  static TlReaderOption unit = { sizeof unit, UNIT_OPTION, .choices = unit_choices };
  static TlReaderOption decimal = { sizeof decimal, DECIMAL_OPTION, .choices = decimal_choices };
  static const TlReaderOption *const options[] = { &unit, &decimal, NULL };
  static const TlReader reader = {
    .size = sizeof reader,
    .abi = TL_READER_ABI,
    .id = "csv",
    .version = "1.0",
    .title = "CSV",
    .options = options,
    .probe = probe_table,
    .read = read_table,
  };

  unit.title = _ ("Time Unit");
  unit.description =
      _ ("The unit of times for which the file gives none: ns, us, ms, s, min or h.");
  decimal.title = _ ("Decimal Mark");
  decimal.description = _ ("What precedes the decimals of a time: point or comma.");
  return &reader;
}
