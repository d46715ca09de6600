/* The plugin's entry: hands each line of a log to the blocks or to the timeline. */

#include <glib/gi18n-lib.h>

#include "sds-blocks.h"
#include "sds-plots.h"
#include "sds-tables.h"
#include "sds-timeline.h"
#include "sds-totals.h"

/* Statistics come last, maybe after more of the program's output than probe() sees. So long text
 * that no other reader wants is worth a look. */
#define LAST_RESORT (TL_PROBE_NO + 1)

typedef struct {
  SdsBlocks *blocks;
  SdsTimeline *timeline;
} Reading;

static gboolean
head_contains (const TlProbe *probe, const char *words)
{
  return memmem (probe->head, probe->length, words, strlen (words)) != NULL;
}

static int
probe_log (const TlProbe *probe)
{
  static const char *const signs[] = {
    "SystemDS Statistics:",        "SystemML Statistics:",    "SystemDS Federated Statistics:",
    "Heavy hitter instructions",   "Total compilation time:", "BEGIN DML run ",
    "ProgramBlock: Instruction: ",
  };
  const char *head = (const char *) probe->head;
  const char *start = head + strspn (head, "\xef\xbb\xbf[ \t\r\n");

  /* JSON may quote a log, as a notebook does. */
  if (*start == '{')
    return TL_PROBE_NO;
  for (guint i = 0; i < G_N_ELEMENTS (signs); i++)
    if (head_contains (probe, signs[i]))
      return TL_PROBE_LIKELY;
  if ((head_contains (probe, "Total execution time:") && head_contains (probe, " sec.")) ||
      (head_contains (probe, " Instruction ") && head_contains (probe, " Time(s) ")))
    return TL_PROBE_MAYBE;
  return !probe->whole && strlen (head) == probe->length ? LAST_RESORT : TL_PROBE_NO;
}

static gboolean
read_line (const RsLine *line, gpointer data, GError **error)
{
  Reading *reading = data;
  guint n_blocks = sds_blocks_get_runs (reading->blocks)->len;
  SdsRecord record;

  if (sds_blocks_read_title (reading->blocks, line->text, line->number))
    return TRUE;
  if (sds_timeline_read_boundary (reading->timeline, line->text, n_blocks))
    sds_blocks_close (reading->blocks);
  else if (sds_parse_record (line->text, &record))
    return sds_timeline_read_record (reading->timeline, &record, error);
  else
    sds_blocks_read (reading->blocks, line);
  return sds_blocks_check_limit (reading->blocks, error);
}

static void
explain_emptiness (const SdsBlocks *blocks, GError **error)
{
  if (sds_blocks_get_bare_title (blocks) > 0)
    g_set_error (
        error, TL_ERROR, TL_ERROR_INVALID,
        _ ("Line %lu: no figures follow this heading. The log is cut short, or its lines have gained a prefix"),
        sds_blocks_get_bare_title (blocks));
  else
    g_set_error_literal (
        error, TL_ERROR, TL_ERROR_INVALID,
        _ ("The file is text without SystemDS statistics. If it is of another format, its start is damaged or unknown"));
}

static gboolean
read_log (TlInput *input, TlTrace *trace, GError **error)
{
  g_autoptr (SdsBlocks) blocks = sds_blocks_new ();
  g_autoptr (SdsTimeline) timeline = sds_timeline_new (trace);
  const GPtrArray *runs = sds_blocks_get_runs (blocks);

  if (!rs_read_lines (input, read_line, &(Reading){ blocks, timeline }, error))
    return FALSE;
  sds_blocks_close (blocks);

  if (runs->len == 0 && sds_timeline_is_empty (timeline)) {
    explain_emptiness (blocks, error);
    return FALSE;
  }
  if (runs->len == 0)
    tl_trace_warn (trace, _ ("The log has no statistics: the run failed or has not ended yet."));
  sds_blocks_warn (blocks, trace);

  sds_add_tables (trace, runs);
  sds_add_plots (trace, runs);
  sds_add_totals (trace, runs);
  return sds_timeline_finish (timeline, runs->len, error);
}

const TlReader *
tl_reader_entry (void)
{
  static const TlReader reader = {
    .size = sizeof reader,
    .abi = TL_READER_ABI,
    .id = "systemds",
    .version = "1.0",
    .title = "SystemDS",
    .how_to_record = "systemds script.dml -stats 20 > run.log 2>&1",
    .probe = probe_log,
    .read = read_log,
  };

  return &reader;
}
