#include "sds-hitters.h"

#include "sds-text.h"

/* Where the log's encoding lacks the locale's group mark, “?” or U+FFFD stands for it. */
#define TIME_PATTERN "\\d+(?:[ .,'?\\x{fffd}]\\d{2,3}){0,9}[.,]\\d+"
/* The name cannot end in a blank, or a long gap would be scanned again for each of its lengths. */
#define NAME_PATTERN "\\S(?:.{0,998}?\\S)??"
#define ROW_PATTERN \
  "^\\s*+(?:--\\s*)?(\\d{1,9})\\)?\\s+(" NAME_PATTERN ")\\s++(" TIME_PATTERN ")(?:\\s+sec)?" \
  "\\s+(\\d{1,18})(?:\\s++(\\D.*))?$"

#define MAX_PADDING 32

enum {
  GROUP_RANK = 1,
  GROUP_NAME,
  GROUP_TIME,
  GROUP_COUNT,
  GROUP_TIMERS,
};

typedef struct {
  SdsHitter hitter;
  GPtrArray *slices; /* of the name, one from each line */
  GString *timers;
} Row;

struct _SdsHitters {
  GRegex *regex;
  GArray *rows;
  gboolean has_dash; /* which stands for no rows */
  guint last_rank;
  int name_start; /* columns of the last row; 0 if no line may continue it */
  int time_start;
  int count_end;
  guint n_aligned; /* the latest lines whose counts end in that column */
};

static void
clear_row (gpointer data)
{
  Row *row = data;

  g_ptr_array_unref (row->slices);
  g_string_free (row->timers, TRUE);
}

SdsHitters *
sds_hitters_new (void)
{
  SdsHitters *self = g_new0 (SdsHitters, 1);

  self->regex = g_regex_new (ROW_PATTERN, G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT, NULL);
  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  g_array_set_clear_func (self->rows, clear_row);
  return self;
}

void
sds_hitters_free (SdsHitters *self)
{
  g_regex_unref (self->regex);
  g_array_unref (self->rows);
  g_free (self);
}

gboolean
sds_hitters_is_heading_row (const char *text)
{
  return *text == '#' && g_str_has_prefix (sds_skip_blanks (text + 1), "Instruction") &&
         strstr (text, "Time(s)") != NULL;
}

gboolean
sds_hitters_has_rows (const SdsHitters *self)
{
  return self->rows->len > 0 || self->has_dash;
}

static double
fetch_number (const GMatchInfo *match, int group)
{
  g_autofree char *text = g_match_info_fetch (match, group);

  return sds_parse_number (text);
}

static void
note_count_end (SdsHitters *self, int column)
{
  self->n_aligned = column == self->count_end ? self->n_aligned + 1 : 1;
  self->count_end = column;
}

static SdsRowResult
add_row (SdsHitters *self, const GMatchInfo *match, gboolean unterminated)
{
  g_autofree char *timers = g_match_info_fetch (match, GROUP_TIMERS);
  Row row = { .hitter.rank = (guint) fetch_number (match, GROUP_RANK) };
  int count_end;

  if (row.hitter.rank <= self->last_rank)
    return SDS_ROW_FOREIGN;

  /* Counts are aligned on the right, so one that stops early has lost digits. */
  g_match_info_fetch_pos (match, GROUP_COUNT, NULL, &count_end);
  if (unterminated && self->n_aligned > 1 && count_end < self->count_end)
    return SDS_ROW_DAMAGED;
  note_count_end (self, count_end);
  g_match_info_fetch_pos (match, GROUP_NAME, &self->name_start, NULL);
  g_match_info_fetch_pos (match, GROUP_TIME, &self->time_start, NULL);
  self->last_rank = row.hitter.rank;

  row.hitter.time = fetch_number (match, GROUP_TIME);
  row.hitter.count = fetch_number (match, GROUP_COUNT);
  row.timers = g_string_new (timers);
  row.slices = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (row.slices, g_match_info_fetch (match, GROUP_NAME));
  g_array_append_val (self->rows, row);
  return SDS_ROW_TAKEN;
}

/* Takes a line that holds more of the last row's name or timers. */
static gboolean
continue_row (SdsHitters *self, const char *line)
{
  Row *row = &g_array_index (self->rows, Row, self->rows->len - 1);
  int length = (int) strlen (line);
  int indent = (int) strspn (line, " ");
  gboolean has_name = indent <= self->name_start + 1;
  gboolean has_timers = length > self->time_start;

  if (indent < self->name_start || (has_timers ? row->timers->len == 0 : !has_name))
    return FALSE;
  if (has_name)
    g_ptr_array_add (row->slices,
                     g_strchomp (g_strndup (line + self->name_start,
                                            MIN (self->time_start, length) - self->name_start)));
  if (has_timers)
    g_string_append (row->timers, line + self->time_start);
  return TRUE;
}

static gboolean
starts_with_next_rank (const SdsHitters *self, const char *text)
{
  const char *digits = text + strspn (text, "- ");
  char *end;

  return g_ascii_strtoull (digits, &end, 10) == self->last_rank + 1 &&
         (*end == '\0' || *end == ')' || g_ascii_isspace (*end));
}

SdsRowResult
sds_hitters_read (SdsHitters *self, const char *line, gboolean unterminated)
{
  const char *text = sds_skip_blanks (line);
  g_autoptr (GMatchInfo) match = NULL;

  if (self->rows->len == 0 && sds_hitters_is_heading_row (text)) {
    note_count_end (self, (int) strlen (line));
    return SDS_ROW_TAKEN;
  }
  if (self->rows->len == 0 && g_str_equal (text, "-")) {
    self->has_dash = TRUE;
    return SDS_ROW_TAKEN;
  }
  if (g_regex_match (self->regex, line, G_REGEX_MATCH_DEFAULT, &match))
    return add_row (self, match, unterminated);
  if (self->name_start > 0 && continue_row (self, line))
    return SDS_ROW_TAKEN;

  self->name_start = 0;
  if (!starts_with_next_rank (self, text))
    return SDS_ROW_FOREIGN;
  self->last_rank++;
  return SDS_ROW_DAMAGED;
}

/* The log does not state the width at which it wraps, but no slice is wider. */
static gsize
find_wrap_width (const SdsHitters *self)
{
  gsize width = 0;

  for (guint r = 0; r < self->rows->len; r++) {
    const GPtrArray *slices = g_array_index (self->rows, Row, r).slices;

    for (guint i = 0; slices->len > 1 && i < slices->len; i++)
      width = MAX (width, strlen (slices->pdata[i]));
  }
  return width;
}

/* Returns: (transfer full): the slices as one name. Padding restores a blank at the end of one. */
static char *
join_slices (const GPtrArray *slices, gsize width)
{
  GString *name = g_string_new (NULL);

  for (guint i = 0; i < slices->len; i++) {
    const char *slice = slices->pdata[i];

    g_string_append_printf (name, "%-*s", (int) MIN (width, strlen (slice) + MAX_PADDING), slice);
  }
  return g_strchomp (g_string_free (name, FALSE));
}

/* Returns: (transfer full): @timers with a blank between each two, and no others */
static char *
space_timers (const char *timers)
{
  GString *spaced = g_string_new (NULL);

  for (const char *at = timers; *at != '\0'; at++) {
    gboolean ends_one = *at == ',' && spaced->len > 0 && spaced->str[spaced->len - 1] == ']';

    if (*at != ' ')
      g_string_append_c (spaced, *at);
    if (ends_one)
      g_string_append_c (spaced, ' ');
  }
  return g_string_free (spaced, FALSE);
}

void
sds_hitters_finish (SdsHitters *self, SdsRun *run, GStringChunk *strings)
{
  gsize width = find_wrap_width (self);

  for (guint r = 0; r < self->rows->len; r++) {
    Row *row = &g_array_index (self->rows, Row, r);
    g_autofree char *name = join_slices (row->slices, width);
    g_autofree char *timers = space_timers (row->timers->str);

    row->hitter.name = g_string_chunk_insert_const (strings, name);
    if (*timers != '\0')
      row->hitter.timers = g_string_chunk_insert (strings, timers);
    g_array_append_val (run->hitters, row->hitter);
  }
  *self = (SdsHitters){ self->regex, g_array_set_size (self->rows, 0) };
}
