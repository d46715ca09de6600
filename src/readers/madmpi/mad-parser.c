#include "mad-parser.h"

#include <glib/gi18n-lib.h>

#include "mad-layout.h"

#define BLANKS " \t"
#define MAX_FACT_LENGTH 1000

struct _MadParser {
  MadResults *results;
  gboolean keep_text;
  GString *current; /* the line in its current form */
  MadLayout layout;
  guint launch;
  guint n_rows;

  MadBenchmark *benchmark; /* (nullable): the open one */
  gint64 param;            /* of the open inner block */
  guint depth;             /* its begin lines that lack an end: each pair of ranks prints one */

  GPtrArray *unended; /* names */
  RsLineTally damaged;
  RsLineTally homeless;
  RsLineTally poor_headings;
  unsigned long n_repeated;
};

MadParser *
mad_parser_new (MadResults *results, gboolean keep_text)
{
  MadParser *self = g_new0 (MadParser, 1);

  self->results = results;
  self->keep_text = keep_text;
  self->current = g_string_new (NULL);
  self->param = MAD_NO_PARAM;
  self->unended = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
mad_parser_free (MadParser *self)
{
  g_string_free (self->current, TRUE);
  g_ptr_array_unref (self->unended);
  g_free (self);
}

static void
keep_line (MadParser *self, gint64 param)
{
  if (!self->keep_text || self->benchmark == NULL)
    return;
  g_string_append_printf (self->benchmark->text, "%s\n", self->current->str);
  if (param != MAD_NO_PARAM)
    g_string_append_printf (mad_benchmark_ensure_block (self->benchmark, param)->text, "%s\n",
                            self->current->str);
}

static void
close_benchmark (MadParser *self)
{
  if (self->benchmark != NULL && (self->depth > 0 || self->param != MAD_NO_PARAM))
    g_ptr_array_add (self->unended, g_strdup (self->benchmark->name));
  self->benchmark = NULL;
  self->param = MAD_NO_PARAM;
  self->depth = 0;
}

/* Cuts the parameter off @name. Returns: it, or MAD_NO_PARAM */
static gint64
split_param (MadParser *self, char *name)
{
  char *mark = strpbrk (name, "%/+");
  gint64 param;

  if (mark == NULL ||
      !g_ascii_string_to_signed (mark + 1, 10, -G_MAXINT64, G_MAXINT64, &param, NULL))
    return MAD_NO_PARAM;
  self->results->legacy |= *mark != '%';
  *mark = '\0';
  return param;
}

static gboolean
is_open (const MadParser *self, const char *name)
{
  return self->benchmark != NULL && g_str_equal (self->benchmark->name, name);
}

static void
begin_block (MadParser *self, const char *name, gint64 param)
{
  if (!is_open (self, name)) {
    close_benchmark (self);
    self->benchmark = mad_results_add (self->results, name, self->launch);
  }
  self->depth += param == MAD_NO_PARAM;
  self->param = param;
  keep_line (self, param);
}

static void
end_block (MadParser *self, const char *name, gint64 param)
{
  if (!is_open (self, name))
    return;
  keep_line (self, param);
  self->param = MAD_NO_PARAM;
  if (param == MAD_NO_PARAM && (self->depth == 0 || --self->depth == 0))
    close_benchmark (self);
}

/* @text is “NAME begin” or “NAME end”. */
static void
read_marker (MadParser *self, const char *text)
{
  gsize length = strcspn (text, BLANKS);
  const char *verb = text + length + strspn (text + length, BLANKS);
  g_autofree char *name = g_strndup (text, length);
  gint64 param = split_param (self, name);

  g_string_printf (self->current, "# bench: %s", name);
  if (param != MAD_NO_PARAM)
    g_string_append_printf (self->current, "%%%" G_GINT64_FORMAT, param);
  g_string_append_printf (self->current, " %s", verb);

  if (g_str_has_prefix (verb, "begin"))
    begin_block (self, name, param);
  else if (g_str_has_prefix (verb, "end"))
    end_block (self, name, param);
}

/* Returns: (transfer none) (nullable): what follows @words, if @text starts with them */
static const char *
after (const char *text, const char *words)
{
  if (!g_str_has_prefix (text, words))
    return NULL;
  text += strlen (words);
  return text + strspn (text, BLANKS);
}

/* Sets @fact to @value (nullable) up to any of @stops, unless it is already known. */
static void
note_fact (char **fact, const char *value, const char *stops)
{
  if (*fact == NULL && value != NULL)
    *fact = g_strndup (value, MIN (strcspn (value, stops), MAX_FACT_LENGTH));
}

static void
read_comment (MadParser *self, const char *comment, guint64 number)
{
  MadResults *results = self->results;
  const char *marker = after (comment, "bench:");
  const char *date = strstr (comment, "build date:");

  if (marker != NULL) {
    read_marker (self, marker);
    return;
  }
  if (g_str_has_prefix (comment, "MadMPI benchmark")) {
    close_benchmark (self);
    self->launch++;
  }

  if (mad_layout_read_heading (&self->layout, comment, results->other_headings) &&
      !(mad_layout_has_figure (&self->layout, MAD_MIN) &&
        mad_layout_has_figure (&self->layout, MAD_MEDIAN)))
    rs_line_tally_add (&self->poor_headings, number);
  note_fact (&results->host, after (comment, "running on host:"), ";");
  note_fact (&results->build_date, date != NULL ? after (date, "build date:") : NULL, ";");
  note_fact (&results->ack_latency, after (comment, "ACK latency:"), BLANKS);
  note_fact (&results->barrier_latency, after (comment, "Barrier latency:"), BLANKS);
  if (self->benchmark != NULL)
    note_fact (&self->benchmark->timing, after (comment, "measured time is:"), "");
  keep_line (self, self->param);
}

static void
join_fields (GString *joined, const char *text)
{
  g_string_truncate (joined, 0);
  for (; *text != '\0'; text++)
    if (!g_ascii_isspace (*text))
      g_string_append_c (joined, *text == ',' ? '.' : *text);
    else if (!g_ascii_isspace (text[1]))
      g_string_append_c (joined, '\t');
}

static gboolean
read_row (MadParser *self, const RsLine *line, const char *text)
{
  gint64 param = self->param;
  MadRow row = { 0 };
  MadRowResult result = mad_layout_read_row (&self->layout, text, &row, &param);

  if (result == MAD_ROW_FOREIGN)
    return FALSE;
  if (self->benchmark == NULL || self->layout.n_columns == 0) {
    rs_line_tally_add (&self->homeless, line->number);
    return FALSE;
  }
  /* A whole file ends with a comment, so a row that ends it may have lost digits. */
  if (result == MAD_ROW_DAMAGED || line->unterminated) {
    rs_line_tally_add (&self->damaged, line->number);
    return FALSE;
  }

  g_array_append_val (mad_benchmark_ensure_block (self->benchmark, param)->rows, row);
  self->n_rows++;
  join_fields (self->current, text);
  keep_line (self, param);
  return TRUE;
}

const char *
mad_parser_read (MadParser *self, const RsLine *line)
{
  const char *text = line->text + strspn (line->text, BLANKS);

  if (*text != '#')
    return read_row (self, line, text) ? self->current->str : NULL;

  g_string_assign (self->current, text);
  read_comment (self, text + 1 + strspn (text + 1, BLANKS), line->number);
  return self->current->str;
}

gboolean
mad_parser_check_limits (const MadParser *self, GError **error)
{
  const MadBenchmark *open = self->benchmark;

  if (self->results->benchmarks->len > MAD_MAX_BENCHMARKS || self->n_rows > MAD_MAX_ROWS)
    g_set_error (error, TL_ERROR, TL_ERROR_LIMIT,
                 _ ("The file has more than %d benchmarks or %d rows"), MAD_MAX_BENCHMARKS,
                 MAD_MAX_ROWS);
  else if (open != NULL && strlen (open->name) > MAD_MAX_NAME_LENGTH)
    g_set_error (error, TL_ERROR, TL_ERROR_LIMIT, _ ("A name is longer than %d bytes"),
                 MAD_MAX_NAME_LENGTH);
  else if (open != NULL && open->blocks->len > MAD_MAX_PARAMS)
    g_set_error (error, TL_ERROR, TL_ERROR_LIMIT, _ ("%s has more than %d values of its parameter"),
                 open->name, MAD_MAX_PARAMS);
  else
    return TRUE;
  return FALSE;
}

gboolean
mad_parser_finish (MadParser *self, GError **error)
{
  close_benchmark (self);
  self->n_repeated = mad_results_settle (self->results);
  if (self->results->benchmarks->len > 0)
    return TRUE;

  if (self->damaged.count > 0)
    g_set_error (error, TL_ERROR, TL_ERROR_INVALID,
                 _ ("Line %lu: the row is cut short or does not fit its heading"),
                 self->damaged.first);
  else if (self->homeless.count > 0)
    g_set_error (error, TL_ERROR, TL_ERROR_INVALID,
                 _ ("Line %lu: the row lacks a “# bench:” line or a “# size |” heading above it"),
                 self->homeless.first);
  else
    g_set_error_literal (
        error, TL_ERROR, TL_ERROR_INVALID,
        _ ("The file has no rows of numbers parted by tabs or blanks. The benchmark stopped early, or its lines were tagged or rewritten"));
  return FALSE;
}

void
mad_parser_warn (const MadParser *self, TlTrace *trace)
{
  for (guint i = 0; i < self->unended->len; i++)
    tl_trace_warn (trace,
                   _ ("%s has no end line: the run was interrupted or the file is cut short."),
                   (const char *) self->unended->pdata[i]);
  if (self->damaged.count > 0)
    tl_trace_warn (
        trace,
        g_dngettext (
            GETTEXT_PACKAGE,
            "%lu row was left out, as it is cut short or does not fit its heading: line %lu.",
            "%lu rows were left out, as they are cut short or do not fit their heading, from line %lu.",
            self->damaged.count),
        self->damaged.count, self->damaged.first);
  if (self->homeless.count > 0)
    tl_trace_warn (
        trace,
        g_dngettext (
            GETTEXT_PACKAGE,
            "%lu row was left out, as it is under no benchmark or heading: line %lu.",
            "%lu rows were left out, as they are under no benchmark or heading, from line %lu.",
            self->homeless.count),
        self->homeless.count, self->homeless.first);
  if (self->poor_headings.count > 0)
    tl_trace_warn (
        trace,
        _ ("The heading on line %lu lacks “latency” or “median”, which ratios and curves are made from."),
        self->poor_headings.first);
  if (self->n_repeated > 0)
    tl_trace_warn (
        trace,
        g_dngettext (
            GETTEXT_PACKAGE,
            "%lu row repeats a size, as with more than two ranks. The first for each size was kept.",
            "%lu rows repeat a size, as with more than two ranks. The first for each size was kept.",
            self->n_repeated),
        self->n_repeated);
}
