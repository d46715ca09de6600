#include "sds-timeline.h"

#include <glib/gi18n-lib.h>

#include "sds-instructions.h"

#define BEGIN_WORDS "BEGIN DML run "
#define END_WORDS "END DML run "
#define MAX_MARKS_PER_LEVEL 2000
#define MAX_MARK_CHARACTERS 160

typedef struct {
  gint64 start;
  gint64 end;
  guint block; /* the number of its statistics, or 0 */
  gboolean ended;
} Bar;

typedef struct {
  const char *level;
  guint32 colour;
} Severity;

static const Severity severities[] = {
  { "INFO", 0x9a9996 },
  { "WARN", 0xe5a50a },
  { "ERROR", 0xe01b24 },
  { "FATAL", 0xa51d2d },
};

typedef struct {
  gint64 time;
  const char *text;
} Mark;

struct _SdsTimeline {
  TlTrace *trace;
  SdsInstructions *instructions;
  GArray *bars;
  Bar *open;           /* (nullable): the last of them */
  guint blocks_before; /* the open bar */
  GArray *marks[G_N_ELEMENTS (severities)];
  GStringChunk *strings;
  unsigned long n_unmarked;
  unsigned long n_unended;
};

SdsTimeline *
sds_timeline_new (TlTrace *trace)
{
  SdsTimeline *self = g_new0 (SdsTimeline, 1);

  self->trace = trace;
  self->instructions = sds_instructions_new (trace);
  self->bars = g_array_new (FALSE, FALSE, sizeof (Bar));
  for (guint i = 0; i < G_N_ELEMENTS (severities); i++)
    self->marks[i] = g_array_new (FALSE, FALSE, sizeof (Mark));
  self->strings = g_string_chunk_new (4096);
  return self;
}

void
sds_timeline_free (SdsTimeline *self)
{
  sds_instructions_free (self->instructions);
  g_array_unref (self->bars);
  for (guint i = 0; i < G_N_ELEMENTS (severities); i++)
    g_array_unref (self->marks[i]);
  g_string_chunk_free (self->strings);
  g_free (self);
}

/* Without a usable @end, the bar stops at the last timestamp within it. */
static void
close_bar (SdsTimeline *self, gint64 end, guint n_blocks)
{
  Bar *bar = g_steal_pointer (&self->open);

  if (bar == NULL)
    return;
  bar->block = n_blocks > self->blocks_before ? self->blocks_before + 1 : 0;
  bar->ended = end >= bar->start;
  if (bar->ended)
    bar->end = end;
  else
    self->n_unended++;
}

gboolean
sds_timeline_read_boundary (SdsTimeline *self, const char *text, guint n_blocks)
{
  const char *words = strstr (text, END_WORDS);
  Bar bar = { 0 };

  if (words != NULL) {
    close_bar (self, sds_parse_run_time (words + strlen (END_WORDS)), n_blocks);
    return TRUE;
  }
  words = strstr (text, BEGIN_WORDS);
  if (words == NULL)
    return FALSE;

  close_bar (self, SDS_NO_TIME, n_blocks);
  bar.start = bar.end = sds_parse_run_time (words + strlen (BEGIN_WORDS));
  if (bar.start != SDS_NO_TIME) {
    g_array_append_val (self->bars, bar);
    self->open = &g_array_index (self->bars, Bar, self->bars->len - 1);
    self->blocks_before = n_blocks;
  }
  return TRUE;
}

static void
keep_mark (SdsTimeline *self, GArray *marks, const SdsRecord *record)
{
  char text[MAX_MARK_CHARACTERS * 4 + 1];
  Mark mark = { record->time };

  if (marks->len == MAX_MARKS_PER_LEVEL) {
    self->n_unmarked++;
    return;
  }
  g_utf8_strncpy (text, record->message, MAX_MARK_CHARACTERS);
  mark.text = g_string_chunk_insert_const (self->strings, text);
  g_array_append_val (marks, mark);
}

gboolean
sds_timeline_read_record (SdsTimeline *self, const SdsRecord *record, GError **error)
{
  if (self->open != NULL)
    self->open->end = MAX (self->open->end, record->time);
  for (guint i = 0; i < G_N_ELEMENTS (severities); i++)
    if (g_str_equal (record->level, severities[i].level))
      keep_mark (self, self->marks[i], record);
  return sds_instructions_read (self->instructions, record, error);
}

gboolean
sds_timeline_is_empty (const SdsTimeline *self)
{
  return self->bars->len == 0 && sds_instructions_is_empty (self->instructions);
}

static gboolean
add_span (TlViewBuilder *builder, guint32 level, gint64 start, gint64 end, const char *name,
          guint32 kind, GError **error)
{
  guint32 label = tl_view_builder_intern_label (builder, name, strlen (name), kind);
  TlSpanBatch batch = { sizeof batch, 0, level, 1, &start, &end, &label };

  return tl_view_builder_add_spans (builder, &batch, error);
}

static gboolean
add_marks (const SdsTimeline *self, TlViewBuilder *view, GError **error)
{
  for (guint s = 0; s < G_N_ELEMENTS (severities); s++) {
    TlKindInfo info = { sizeof info, severities[s].level, FALSE, TRUE, severities[s].colour };
    TlViewBuilder *builder;
    guint32 kind;

    if (self->marks[s]->len == 0)
      continue;
    builder = tl_view_builder_get_marks (view);
    kind = tl_view_builder_add_kind (builder, &info);
    for (guint i = 0; i < self->marks[s]->len; i++) {
      const Mark *mark = &g_array_index (self->marks[s], Mark, i);

      if (!add_span (builder, 0, mark->time, mark->time, mark->text, kind, error))
        return FALSE;
    }
  }
  return TRUE;
}

static gboolean
add_runs_view (const SdsTimeline *self, GError **error)
{
  TlViewInfo info = { sizeof info, "runs", _ ("Runs"), TL_NOUN_SPAN, TL_NOUN_ROW, TL_NOUN_GROUP };
  TlViewBuilder *view = tl_trace_begin_view (self->trace, &info);
  guint32 ended =
      tl_view_builder_add_kind (view, &(TlKindInfo){ sizeof (TlKindInfo), "Run", TRUE });
  guint32 unended = ended;

  if (self->n_unended > 0)
    unended = tl_view_builder_add_kind (
        view, &(TlKindInfo){ sizeof (TlKindInfo), "Run without an end", TRUE });
  tl_view_builder_add_row (view, &(TlRowInfo){ sizeof (TlRowInfo), "Runs", TL_NONE });

  for (guint i = 0; i < self->bars->len; i++) {
    const Bar *bar = &g_array_index (self->bars, Bar, i);
    g_autofree char *name = bar->block > 0 ? g_strdup_printf ("Run %u", bar->block)
                                           : g_strdup ("Run without statistics");

    if (!add_span (view, TL_LEVEL_ANY, bar->start, bar->end, name, bar->ended ? ended : unended,
                   error))
      return FALSE;
  }
  return add_marks (self, view, error);
}

static void
explain_runs_view (const SdsTimeline *self)
{
  tl_trace_add_fact (self->trace, _ ("Run Times"),
                     _ ("Whole seconds, so each end of a run may be up to 1 s early"));
  if (self->n_unended > 0)
    tl_trace_warn (
        self->trace,
        g_dngettext (
            GETTEXT_PACKAGE,
            "%lu run has no END line after its start, and is drawn to its last message.",
            "%lu runs have no END line after their start, and are drawn to their last message.",
            self->n_unended),
        self->n_unended);
  if (self->n_unmarked > 0)
    tl_trace_warn (
        self->trace,
        g_dngettext (GETTEXT_PACKAGE,
                     "%lu message has no mark: only the first %d of each level get one.",
                     "%lu messages have no mark: only the first %d of each level get one.",
                     self->n_unmarked),
        self->n_unmarked, MAX_MARKS_PER_LEVEL);
}

gboolean
sds_timeline_finish (SdsTimeline *self, guint n_blocks, GError **error)
{
  close_bar (self, SDS_NO_TIME, n_blocks);
  if (!sds_instructions_finish (self->instructions, error))
    return FALSE;
  if (self->bars->len == 0)
    return TRUE;
  explain_runs_view (self);
  return add_runs_view (self, error);
}
