/* The plugin's entry. */

#include <glib/gi18n-lib.h>

#include "mad-extract.h"
#include "mad-overlap.h"
#include "mad-parser.h"
#include "mad-plots.h"
#include "mad-tables.h"

/* The columns kept for extraction: the benchmark's own lines, and a byte if they were legacy. */
#define KEPT_TRANSCRIPT "transcript"
#define KEPT_LEGACY "legacy"

typedef struct {
  MadParser *parser;
  TlColumn *transcript;
} Reading;

static int
probe_results (const TlProbe *probe)
{
  const char *head = (const char *) probe->head;

  if (strstr (head, "# MadMPI benchmark") != NULL || strstr (head, "# bench: " MAD_PREFIX) != NULL)
    return TL_PROBE_LIKELY;
  return TL_PROBE_NO;
}

static gboolean
read_line (const RsLine *line, gpointer data, GError **error)
{
  Reading *reading = data;
  const char *text = mad_parser_read (reading->parser, line);

  if (!mad_parser_check_limits (reading->parser, error))
    return FALSE;
  return text == NULL || (tl_column_append (reading->transcript, text, strlen (text), error) &&
                          tl_column_append (reading->transcript, "\n", 1, error));
}

static void
add_latency_fact (TlTrace *trace, const char *title, const char *microseconds)
{
  g_autofree char *value = NULL;

  if (microseconds == NULL)
    return;
  value = g_strdup_printf (_ ("%g µs"), g_ascii_strtod (microseconds, NULL));
  tl_trace_add_fact (trace, title, value);
}

static void
add_facts (TlTrace *trace, const MadResults *results)
{
  if (results->host != NULL)
    tl_trace_add_fact (trace, _ ("Host"), results->host);
  if (results->build_date != NULL)
    tl_trace_add_fact (trace, _ ("Benchmark Built"), results->build_date);
  add_latency_fact (trace, _ ("ACK Latency"), results->ack_latency);
  add_latency_fact (trace, _ ("Barrier Latency"), results->barrier_latency);
}

static gboolean
read_results (TlInput *input, TlTrace *trace, GError **error)
{
  g_autoptr (MadResults) results = mad_results_new ();
  g_autoptr (MadParser) parser = mad_parser_new (results, FALSE);
  g_autoptr (GArray) overlaps = NULL;
  Reading reading = { parser, tl_trace_keep (trace, KEPT_TRANSCRIPT) };

  if (!rs_read_lines (input, read_line, &reading, error) || !mad_parser_finish (parser, error))
    return FALSE;
  mad_parser_warn (parser, trace);

  overlaps = mad_list_overlaps (results);
  for (guint i = 0; i < overlaps->len; i++)
    mad_overlap_warn (&g_array_index (overlaps, MadOverlap, i), trace);

  add_facts (trace, results);
  mad_add_tables (trace, results, overlaps);
  mad_add_plots (trace, results, overlaps);
  return !results->legacy || tl_column_append (tl_trace_keep (trace, KEPT_LEGACY), "", 1, error);
}

static gboolean
write_extract (const TlTrace *trace, const TlWriteRequest *request, GOutputStream *stream,
               GCancellable *cancellable, GError **error)
{
  gsize size;
  gsize legacy;
  const char *transcript = tl_trace_get_kept (trace, KEPT_TRANSCRIPT, &size);

  tl_trace_get_kept (trace, KEPT_LEGACY, &legacy);
  return mad_extract (transcript, size, legacy > 0, request->folder, error);
}

const TlReader *
tl_reader_entry (void)
{
  static TlReaderOutput extract = { sizeof extract, TL_OUTPUT_EXTRACT };
  static const TlReaderOutput *const outputs[] = { &extract, NULL };
  static const TlReader reader = {
    .size = sizeof reader,
    .abi = TL_READER_ABI,
    .id = "madmpi",
    .version = "1.0",
    .title = "MadMPI",
    .how_to_record = "mpiexec -n 2 ./mpi_bench_overlap > run.dat",
    .probe = probe_results,
    .read = read_results,
    .outputs = outputs,
    .write = write_extract,
  };

  extract.title = _ ("Data Files for Gnuplot");
  return &reader;
}
