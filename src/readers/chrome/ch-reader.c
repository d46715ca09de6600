/* The plugin's entry: reads Chrome's Trace Event JSON, and tells what was left out. */

#include "ch-stages.h"

#include <glib/gi18n-lib.h>

static void
warn_of_skipped_phases (TlTrace *trace, const ChLosses *losses)
{
  g_autoptr (GString) list = g_string_new (NULL);
  gulong total = 0;

  for (guint phase = 0; phase < G_N_ELEMENTS (losses->n_skipped); phase++) {
    if (losses->n_skipped[phase] > 0)
      g_string_append_printf (list, "%s%c: %lu", total > 0 ? ", " : "", phase,
                              losses->n_skipped[phase]);
    total += losses->n_skipped[phase];
  }
  if (total > 0)
    tl_trace_warn (trace,
                   /* Translators: %s is a list such as “N: 3, O: 12” */
                   g_dngettext (GETTEXT_PACKAGE, "%lu event has a phase that is not drawn (%s).",
                                "%lu events have phases that are not drawn (%s).", total),
                   total, list->str);
}

static void
warn_of_losses (TlTrace *trace, const ChLosses *losses)
{
  if (losses->n_never_ended > 0)
    tl_trace_warn (trace,
                   g_dngettext (GETTEXT_PACKAGE,
                                "%lu span never ended, and runs to the end of the trace.",
                                "%lu spans never ended, and run to the end of the trace.",
                                losses->n_never_ended),
                   losses->n_never_ended);
  if (losses->n_never_begun > 0)
    tl_trace_warn (trace,
                   g_dngettext (GETTEXT_PACKAGE,
                                "%lu end was left out, as its span has no beginning.",
                                "%lu ends were left out, as their spans have no beginning.",
                                losses->n_never_begun),
                   losses->n_never_begun);
  if (losses->n_without_duration > 0)
    tl_trace_warn (trace,
                   g_dngettext (GETTEXT_PACKAGE, "%lu span was left out, as it has no duration.",
                                "%lu spans were left out, as they have no duration.",
                                losses->n_without_duration),
                   losses->n_without_duration);
  if (losses->n_invalid > 0)
    tl_trace_warn (
        trace,
        g_dngettext (GETTEXT_PACKAGE,
                     "%lu event was left out, as it lacks a valid phase, time or value.",
                     "%lu events were left out, as they lack a valid phase, time or value.",
                     losses->n_invalid),
        losses->n_invalid);
  warn_of_skipped_phases (trace, losses);
}

static void
add_count (TlTrace *trace, const char *title, gulong count)
{
  g_autofree char *text = g_strdup_printf ("%lu", count);

  tl_trace_add_fact (trace, title, text);
}

static void
add_facts (TlTrace *trace, const ChRecording *recording)
{
  if (ch_recording_is_from_dagger (recording))
    tl_trace_add_fact (trace, _ ("Form"), _ ("Dagger.jl’s Chrome export"));
  add_count (trace, _ ("Events"), recording->n_events);
  /* Not a warning, since sound PyTorch traces are full of these. */
  if (recording->losses.n_loose_flow_points > 0)
    add_count (trace, _ ("Flow events without an arrow"), recording->losses.n_loose_flow_points);
}

static gboolean
read_trace (TlInput *input, TlTrace *trace, GError **error)
{
  g_autoptr (ChRecording) recording = ch_recording_new (trace, tl_input_get_cancellable (input));
  g_autoptr (GError) fault = NULL;

  if (!ch_decode (input, ch_collect, recording, &fault)) {
    if (recording->n_events == 0 || !g_error_matches (fault, TL_ERROR, TL_ERROR_INVALID)) {
      g_propagate_error (error, g_steal_pointer (&fault));
      return FALSE;
    }
    tl_trace_warn (trace,
                   /* Translators: %s is a sentence that says what is wrong, and where */
                   g_dngettext (GETTEXT_PACKAGE, "%s. Only the %lu event before that was read.",
                                "%s. Only the %lu events before that were read.",
                                recording->n_events),
                   fault->message, recording->n_events);
  }

  if (!ch_add_threads_view (recording, error) || !ch_add_async_view (recording, error))
    return FALSE;
  warn_of_losses (trace, &recording->losses);
  add_facts (trace, recording);
  return TRUE;
}

/* Ids are unique across both views and their marks. */
static GStrv
describe_span (const TlTrace *trace, const char *view, guint32 id)
{
  return ch_details_describe (trace, id);
}

const TlReader *
tl_reader_entry (void)
{
  static TlReader reader;

  reader = (TlReader){
    .size = sizeof reader,
    .abi = TL_READER_ABI,
    .id = "chrome",
    .version = "1.0",
    .title = _ ("Chrome Trace Event JSON"),
    .how_to_record = "clang -ftime-trace -c file.c",
    .probe = ch_probe,
    .read = read_trace,
    .describe_span = describe_span,
  };
  return &reader;
}
