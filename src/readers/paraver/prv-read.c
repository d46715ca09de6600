#include "prv-read.h"

#include <glib/gi18n-lib.h>

#include "prv-catalogue.h"
#include "prv-defaults.h"
#include "prv-facts.h"
#include "prv-files.h"
#include "prv-filter-xml.h"
#include "prv-rows.h"

/* The names of a million values take 30. */
#define MAX_PCF_MIB 128

/* Returns: (transfer full): the text of the trace's .pcf file */
static char *
read_pcf_text (TlInput *records, GError **error)
{
  g_auto (PrvSource) source = { prv_open_beside (records, ".pcf", error) };
  g_autoptr (GString) text = g_string_new (NULL);
  char *line;

  while (source.input != NULL && prv_source_read_line (&source, &line, error)) {
    if (line == NULL)
      return g_string_free (g_steal_pointer (&text), FALSE);
    g_string_append (text, line);
    g_string_append_c (text, '\n');
    if (text->len >> 20 >= MAX_PCF_MIB) {
      g_set_error (error, TL_ERROR, TL_ERROR_LIMIT, _ ("The .pcf file is larger than %d MiB"),
                   MAX_PCF_MIB);
      break;
    }
  }
  return NULL;
}

/* Keeps the text, from which later views take their names. Returns: (transfer full) */
static PrvPcf *
load_pcf (TlInput *records, TlTrace *trace, GError **error)
{
  g_autoptr (GError) fault = NULL;
  g_autofree char *text = read_pcf_text (records, &fault);
  g_autoptr (PrvPcf) pcf = prv_pcf_parse (text != NULL ? text : "");

  if (g_error_matches (fault, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    tl_trace_ask_for_side_file (trace);
  if (text == NULL || !prv_pcf_has_sections (pcf)) {
    tl_trace_warn (
        trace, _ ("%s. States and MPI calls have the names that Extrae usually gives them."),
        fault != NULL ? fault->message : _ ("The .pcf file is empty, or not in the form of one"));
    g_free (text);
    prv_pcf_free (pcf);
    text = prv_make_default_pcf ();
    pcf = prv_pcf_parse (text);
  }
  if (!tl_column_append (tl_trace_keep (trace, PRV_KEPT_PCF), text, strlen (text) + 1, error))
    return NULL;
  return g_steal_pointer (&pcf);
}

static gboolean
load_rows (TlInput *records, TlTrace *trace, TlViewBuilder *builder, const PrvHeader *header,
           GError **error)
{
  g_auto (PrvRowNames) names = { 0 };
  g_autoptr (GError) fault = NULL;
  TlInput *file = prv_open_beside (records, ".row", &fault);

  if (file != NULL && prv_row_names_read (&names, file, &fault) && !names.has_blocks)
    g_set_error_literal (&fault, TL_ERROR, TL_ERROR_INVALID,
                         _ ("The .row file is empty, or not in the form of one"));
  if (fault != NULL && !g_error_matches (fault, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    tl_trace_warn (trace, _ ("%s. Rows are named by their numbers."), fault->message);
  return prv_add_rows (trace, builder, header, &names, error);
}

/* Leaves @filter NULL if the user has set none. */
static gboolean
load_filter (TlInput *input, TlTrace *trace, PrvHeader *header, const PrvPcf *pcf,
             PrvFilter **filter, GError **error)
{
  const char *path = tl_input_get_option (input, PRV_FILTER_OPTION);

  tl_trace_offer_option (trace, PRV_FILTER_OPTION);
  if (path == NULL || *path == '\0')
    return TRUE;
  *filter = prv_filter_load (input, path, header, pcf, trace, error);
  return *filter != NULL && prv_filter_choose_rows (*filter, header, error);
}

static gboolean
report_faults (TlTrace *trace, const PrvBody *body, GError **error)
{
  g_auto (GStrv) messages = prv_faults_describe (&body->tally.faults);

  if (body->tally.n_records == 0) {
    if (messages[0] == NULL)
      g_set_error_literal (error, TL_ERROR, TL_ERROR_INVALID,
                           _ ("The trace has a header but no records"));
    else
      g_set_error (error, TL_ERROR, TL_ERROR_INVALID, _ ("The trace has no valid record. %s"),
                   messages[0]);
    return FALSE;
  }

  for (guint i = 0; messages[i] != NULL; i++)
    tl_trace_warn (trace, "%s", messages[i]);
  if (body->seems_torn)
    tl_trace_warn (
        trace,
        _ ("The file may be cut short: it stops in line %llu, before the end that its header gives. The last number of that line may be incomplete."),
        (unsigned long long) body->tally.n_lines);
  return TRUE;
}

static gboolean
check_cut (TlTrace *trace, const PrvHeader *header, const PrvFilter *filter, const PrvTally *tally,
           GError **error)
{
  if (filter->from > 0 && filter->from >= MAX (header->duration, tally->latest)) {
    g_set_error_literal (error, TL_ERROR, TL_ERROR_USAGE,
                         _ ("The cutter’s time range starts after the end of the trace"));
    return FALSE;
  }
  if (tally->earliest_kept == G_MAXINT64)
    tl_trace_warn (trace, "%s", _ ("The filter keeps no record of this trace."));
  if (filter->by_percentage && tally->latest > header->duration)
    tl_trace_warn (
        trace, "%s",
        _ ("The cutter’s percentages are of the duration in the header, and the trace is longer than that."));
  return TRUE;
}

static PrvLayout
lay_out (const PrvHeader *header, const PrvFilter *filter, const PrvTally *tally)
{
  PrvLayout layout = {
    .unit = header->unit,
    .end = MAX (header->duration, tally->latest),
    .n_rows = header->n_rows,
  };

  for (guint i = 0; i < header->tasks->len; i++)
    layout.n_task_numbers = MAX (layout.n_task_numbers, prv_header_get_task (header, i)->number);
  if (filter == NULL)
    return layout;

  /* States that are left whole reach outside the cut. */
  layout.start = MIN (filter->from, tally->earliest_kept);
  layout.end = MAX (MIN (layout.end, filter->to), tally->latest_kept);
  layout.start_was_cut = filter->from > 0;
  if (filter->shifts) {
    layout.shift = layout.start;
    layout.end -= layout.shift;
    layout.start = 0;
  }
  return layout;
}

static gboolean
build_states (TlInput *input, TlTrace *trace, TlViewBuilder *builder, PrvBody *body,
              const PrvPcf *pcf, PrvLayout layout, GError **error)
{
  PrvBuild build = { trace, &layout, builder, tl_input_get_cancellable (input) };

  tl_view_builder_set_extent (builder, layout.start, layout.end);
  return tl_column_append (tl_trace_keep (trace, PRV_KEPT_LAYOUT), &layout, sizeof layout, error) &&
         prv_body_finish (body, layout.shift, error) &&
         prv_state_store_build_view (body->states, &build, pcf, error);
}

gboolean
prv_read (TlInput *input, TlTrace *trace, gsize chunk_size, GError **error)
{
  g_auto (PrvSource) source = { prv_open_records (input, error) };
  g_autoptr (PrvHeader) header = source.input != NULL ? prv_header_read (&source, error) : NULL;
  g_autoptr (PrvPcf) pcf = header != NULL ? load_pcf (source.input, trace, error) : NULL;
  g_autoptr (PrvFilter) filter = NULL;
  g_autoptr (PrvBody) body = NULL;
  TlViewBuilder *builder = prv_begin_states_view (trace);

  if (pcf == NULL || !load_filter (input, trace, header, pcf, &filter, error) ||
      !load_rows (source.input, trace, builder, header, error))
    return FALSE;

  body = prv_body_new (trace, builder, header, filter);
  if (!prv_body_read (body, &source, chunk_size, error) || !report_faults (trace, body, error) ||
      (filter != NULL && !check_cut (trace, header, filter, &body->tally, error)))
    return FALSE;

  prv_add_facts (trace, header, body->cuts);
  return build_states (input, trace, builder, body, pcf, lay_out (header, filter, &body->tally),
                       error) &&
         prv_declare_views (trace, header, pcf, body, error);
}
