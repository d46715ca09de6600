#include "sds-blocks.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "sds-figure.h"
#include "sds-hitters.h"
#include "sds-text.h"

#define TABLE_HEADING "Heavy hitter instructions"

/* No release prints as many; past this, the lines are the program's own. */
#define MAX_UNKNOWN_IN_A_ROW 100

/* A block has about a hundred. */
#define MAX_FIGURES (1 << 22)

typedef enum {
  PLACE_OUTSIDE,
  PLACE_FIGURES,
  PLACE_HITTERS,
  PLACE_OTHER_TABLE,
} Place;

struct _SdsBlocks {
  GPtrArray *runs;
  GStringChunk *strings;
  SdsHitters *hitters;
  gsize n_figures; /* lines of heavy hitters, and the metrics of the closed blocks */

  Place place;
  SdsRun *run; /* NULL outside */
  /* Pasting adds empty lines, and other threads their output. So such a line only pauses a block,
   * which goes on if the next one is plainly a part of it. */
  gboolean paused;
  guint64 stray_line; /* the text that paused it, or 0 */
  guint n_unknown;
  const char *outer_label; /* of the last figure that is not indented, or of the other table */
  gsize outer_indent;

  RsLineTally unread;
  RsLineTally bare_titles;
  RsLineTally without_table;
};

SdsBlocks *
sds_blocks_new (void)
{
  SdsBlocks *self = g_new0 (SdsBlocks, 1);

  self->runs = g_ptr_array_new_with_free_func ((GDestroyNotify) sds_run_free);
  self->strings = g_string_chunk_new (4096);
  self->hitters = sds_hitters_new ();
  return self;
}

void
sds_blocks_free (SdsBlocks *self)
{
  g_ptr_array_unref (self->runs);
  g_string_chunk_free (self->strings);
  sds_hitters_free (self->hitters);
  g_free (self);
}

static void
go_on (SdsBlocks *self, Place place)
{
  if (self->stray_line != 0)
    rs_line_tally_add (&self->unread, self->stray_line);
  self->place = place;
  self->paused = FALSE;
  self->stray_line = 0;
}

void
sds_blocks_close (SdsBlocks *self)
{
  SdsRun *run = g_steal_pointer (&self->run);
  gboolean has_rows;

  self->place = PLACE_OUTSIDE;
  self->stray_line = 0;
  if (run == NULL)
    return;

  self->n_figures += run->metrics->len;
  has_rows = sds_hitters_has_rows (self->hitters);
  sds_hitters_finish (self->hitters, run, self->strings);
  if (run->metrics->len == 0 && run->hitters->len == 0) {
    rs_line_tally_add (&self->bare_titles, run->line);
    g_ptr_array_remove_index (self->runs, self->runs->len - 1);
  } else if (!has_rows && !isnan (run->totals[SDS_ELAPSED])) {
    rs_line_tally_add (&self->without_table, run->line);
  }
}

static void
open_block (SdsBlocks *self, const char *title, guint64 number)
{
  sds_blocks_close (self);
  self->run = sds_run_new (title, number);
  self->outer_label = NULL;
  self->n_unknown = 0;
  g_ptr_array_add (self->runs, self->run);
  go_on (self, PLACE_FIGURES);
}

gboolean
sds_blocks_read_title (SdsBlocks *self, const char *text, guint64 number)
{
  static const char *const titles[] = {
    "Federated Worker SystemDS Statistics",
    "SystemDS Federated Statistics",
    "SystemDS Statistics",
    "SystemML Statistics",
  };

  if (!g_str_has_suffix (text, " Statistics:"))
    return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (titles); i++)
    if (strstr (text, titles[i]) != NULL) {
      open_block (self, titles[i], number);
      return TRUE;
    }
  return FALSE;
}

/* Totals come first and in order, so one that is out of turn belongs to the next run. */
static gboolean
has_room_for_total (const SdsBlocks *self, SdsTotal total)
{
  if (self->place != PLACE_FIGURES || self->run->has_table)
    return FALSE;
  for (SdsTotal later = total; later < SDS_N_TOTALS; later++)
    if (!isnan (self->run->totals[later]))
      return FALSE;
  return TRUE;
}

static gboolean
has_room_for_table (const SdsBlocks *self)
{
  const SdsRun *run = self->run;

  if (run == NULL || run->has_table)
    return FALSE;
  /* A run without -stats gives its execution time and no other total, and has no table. */
  return !self->paused || isnan (run->totals[SDS_EXECUTION]) || !isnan (run->totals[SDS_COMPILE]);
}

static void
begin_hitters (SdsBlocks *self, guint64 number)
{
  if (!has_room_for_table (self))
    open_block (self, NULL, number);
  self->run->has_table = TRUE;
  go_on (self, PLACE_HITTERS);
}

static gboolean
is_other_heading (const char *text)
{
  return g_str_has_prefix (text, "Heavy hitter objects") ||
         g_str_has_prefix (text, "OOC heavy hitters") ||
         (g_str_has_prefix (text, "Most common ") && strstr (text, "-grams") != NULL);
}

static void
begin_other_table (SdsBlocks *self, const char *text)
{
  g_autofree char *heading =
      g_strndup (text, MIN (strlen (text) - g_str_has_suffix (text, ":"), SDS_MAX_LABEL_LENGTH));

  self->outer_label = g_string_chunk_insert_const (self->strings, heading);
  go_on (self, PLACE_OTHER_TABLE);
}

static gboolean
read_other_row (SdsBlocks *self, const char *text)
{
  SdsMetric metric = { .label = self->outer_label, .value = NAN };

  if (*text != '#' && !g_ascii_isdigit (*text))
    return FALSE;
  metric.text = g_string_chunk_insert (self->strings, text);
  g_array_append_val (self->run->metrics, metric);
  go_on (self, PLACE_OTHER_TABLE);
  return TRUE;
}

/* “HOST/DATE-TIME/BYTES.” has no label of its own, although its time has colons. */
static gboolean
read_transfer_row (SdsBlocks *self, const RsLine *line, const char *text)
{
  const char *slash = strrchr (text, '/');
  SdsMetric metric = { .label = self->outer_label, .unit = "Bytes" };
  g_autofree char *bytes = NULL;

  if (self->place != PLACE_FIGURES || self->outer_label == NULL ||
      !g_str_has_prefix (self->outer_label, "Transferred bytes") || slash == strchr (text, '/') ||
      sds_figure_is_known (text))
    return FALSE;
  bytes = g_strndup (slash + 1, strlen (slash + 1) - g_str_has_suffix (text, "."));
  metric.value = sds_parse_number (bytes);
  if (isnan (metric.value))
    return FALSE;

  go_on (self, PLACE_FIGURES);
  if (line->unterminated && !g_str_has_suffix (text, ".")) {
    rs_line_tally_add (&self->unread, line->number);
  } else {
    metric.text = g_string_chunk_insert_len (self->strings, text, slash - text);
    g_array_append_val (self->run->metrics, metric);
  }
  return TRUE;
}

static gboolean
read_hitter (SdsBlocks *self, const RsLine *line)
{
  SdsRowResult result = sds_hitters_read (self->hitters, line->text, line->unterminated);

  if (result == SDS_ROW_FOREIGN || (result == SDS_ROW_DAMAGED && self->paused))
    return FALSE;
  go_on (self, PLACE_HITTERS);
  self->n_figures++;
  if (result == SDS_ROW_DAMAGED)
    rs_line_tally_add (&self->unread, line->number);
  return TRUE;
}

static gboolean
read_figure (SdsBlocks *self, const RsLine *line, const char *text)
{
  g_autofree char *name = sds_figure_get_label (text);
  gsize indent = text - line->text;
  gboolean inner = self->outer_label != NULL && indent > self->outer_indent;
  const char *label;

  if (name == NULL)
    return FALSE;
  if (sds_figure_is_known (text))
    self->n_unknown = 0;
  else if ((self->paused && !inner) || self->place != PLACE_FIGURES ||
           ++self->n_unknown > MAX_UNKNOWN_IN_A_ROW)
    return FALSE;

  inner = inner && self->place == PLACE_FIGURES;
  label = g_string_chunk_insert_const (self->strings, name);
  go_on (self, PLACE_FIGURES);
  if ((line->unterminated && !sds_figure_is_whole (text)) ||
      !sds_figure_add (self->run, self->strings, text, label, inner ? self->outer_label : NULL))
    rs_line_tally_add (&self->unread, line->number);
  if (!inner) {
    self->outer_label = label;
    self->outer_indent = indent;
  }
  return TRUE;
}

static gboolean
read_in_block (SdsBlocks *self, const RsLine *line, const char *text)
{
  if (is_other_heading (text)) {
    begin_other_table (self, text);
    return TRUE;
  }
  if (self->place == PLACE_HITTERS)
    return read_hitter (self, line);
  if (self->place == PLACE_OTHER_TABLE && read_other_row (self, text))
    return TRUE;
  return !self->run->has_table &&
         (read_transfer_row (self, line, text) || read_figure (self, line, text));
}

void
sds_blocks_read (SdsBlocks *self, const RsLine *line)
{
  const char *text = sds_skip_blanks (line->text);
  SdsTotal total = sds_figure_get_total (text);

  if (*text == '\0') {
    self->paused = TRUE;
    return;
  }
  if (g_str_has_prefix (text, TABLE_HEADING)) {
    begin_hitters (self, line->number);
    return;
  }

  if (total != SDS_N_TOTALS && !has_room_for_total (self, total)) {
    /* Scripts print their own timings under the same words, in other units. */
    if (strstr (text, " sec") == NULL)
      return;
    open_block (self, NULL, line->number);
  } else if (sds_hitters_is_heading_row (text) && self->place != PLACE_OTHER_TABLE &&
             (self->place != PLACE_HITTERS || sds_hitters_has_rows (self->hitters))) {
    begin_hitters (self, line->number);
  }
  if (self->place == PLACE_OUTSIDE || read_in_block (self, line, text))
    return;

  if (self->stray_line != 0) {
    sds_blocks_close (self);
  } else {
    self->paused = TRUE;
    self->stray_line = line->number;
  }
}

gboolean
sds_blocks_check_limit (const SdsBlocks *self, GError **error)
{
  if (self->n_figures + (self->run != NULL ? self->run->metrics->len : 0) <= MAX_FIGURES)
    return TRUE;
  g_set_error (error, TL_ERROR, TL_ERROR_LIMIT, _ ("The log has more than %d figures"),
               MAX_FIGURES);
  return FALSE;
}

const GPtrArray *
sds_blocks_get_runs (const SdsBlocks *self)
{
  return self->runs;
}

unsigned long
sds_blocks_get_bare_title (const SdsBlocks *self)
{
  return self->bare_titles.first;
}

void
sds_blocks_warn (const SdsBlocks *self, TlTrace *trace)
{
  if (self->unread.count > 0)
    tl_trace_warn (trace,
                   g_dngettext (GETTEXT_PACKAGE,
                                "%lu line of statistics is damaged or cut short: line %lu.",
                                "%lu lines of statistics are damaged or cut short, from line %lu.",
                                self->unread.count),
                   self->unread.count, self->unread.first);
  if (self->bare_titles.count > 0)
    tl_trace_warn (trace,
                   g_dngettext (GETTEXT_PACKAGE, "%lu heading has no figures under it: line %lu.",
                                "%lu headings have no figures under them, from line %lu.",
                                self->bare_titles.count),
                   self->bare_titles.count, self->bare_titles.first);
  if (self->without_table.count > 0)
    tl_trace_warn (
        trace,
        g_dngettext (GETTEXT_PACKAGE,
                     "%lu block is cut short before its heavy hitters: the one at line %lu.",
                     "%lu blocks are cut short before their heavy hitters, from line %lu.",
                     self->without_table.count),
        self->without_table.count, self->without_table.first);
}
