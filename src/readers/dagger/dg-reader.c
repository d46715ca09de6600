/* The plugin's entry: reads what Dagger.jl's fetch_logs!() returns, saved as JSON. */

#include <glib/gi18n-lib.h>

#include "dg-decoder.h"
#include "dg-details.h"
#include "dg-views.h"

#define SERIALIZATION_MAGIC "7JL"
#define SAVE_AS_JSON "JSON3.write(\"run.json\", Dagger.fetch_logs!())"

static int
probe_log (const TlProbe *probe)
{
  if (g_str_has_prefix ((const char *) probe->head, SERIALIZATION_MAGIC))
    return TL_PROBE_LIKELY;
  return dg_probe_json (probe);
}

/* Fetching empties a log, so the one in the file cannot be fetched again.
 * Returns: (transfer full): Julia code that saves it as JSON beside the file */
static char *
write_conversion (const char *path)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  GString *code = g_string_new ("using Dagger, JSON3, Serialization; jls = \"");

  for (const char *at = absolute; *at != '\0'; at++) {
    if (strchr ("\\\"$", *at) != NULL)
      g_string_append_c (code, '\\');
    g_string_append_c (code, *at);
  }
  g_string_append (code, "\"; JSON3.write(jls * \".json\", deserialize(jls))");
  return g_string_free (code, FALSE);
}

static gboolean
refuse_serialization (TlInput *input, GError **error)
{
  char magic[sizeof SERIALIZATION_MAGIC] = "";
  g_autofree char *conversion = NULL;

  if (tl_input_read (input, magic, strlen (SERIALIZATION_MAGIC), error) < 0)
    return FALSE;
  if (!g_str_equal (magic, SERIALIZATION_MAGIC))
    return tl_input_rewind (input, error);

  conversion = write_conversion (tl_input_get_path (input));
  g_set_error (
      error, TL_ERROR, TL_ERROR_INVALID,
      /* Translators: each %s is Julia code */
      _ ("The file is in Julia’s private binary form. Save a Dagger log as JSON instead: %s — or convert this one: %s"),
      "using Dagger, JSON3; " SAVE_AS_JSON, conversion);
  return FALSE;
}

static void
warn_of_tasks (TlTrace *trace, const DgLog *log)
{
  gulong n_unfinished = 0;
  gulong n_unnamed = 0;

  for (guint i = 0; i < log->n_tasks; i++) {
    const DgTask *task = dg_log_get_nth_task (log, i);

    /* The scheduler's own task never finishes, but is not submitted either. */
    n_unfinished += task->submitted && task->started && task->span == 0;
    n_unnamed += task->span != 0 && task->function == NULL && task->annotation == NULL;
  }

  if (n_unfinished > 0)
    tl_trace_warn (trace,
                   g_dngettext (GETTEXT_PACKAGE, "%lu task was left out, as the log lacks its end.",
                                "%lu tasks were left out, as the log lacks their ends.",
                                n_unfinished),
                   n_unfinished);
  if (n_unnamed > 0)
    tl_trace_warn (
        trace,
        g_dngettext (
            GETTEXT_PACKAGE,
            "%lu task has no name. Enable logging with all_task_deps=true before the first task.",
            "%lu tasks have no name. Enable logging with all_task_deps=true before the first task.",
            n_unnamed),
        n_unnamed);
}

static void
warn_of_events (TlTrace *trace, const DgLog *log)
{
  if (log->n_never_started > 0)
    tl_trace_warn (trace,
                   g_dngettext (GETTEXT_PACKAGE,
                                "%lu task was left out, as the log lacks its start.",
                                "%lu tasks were left out, as the log lacks their starts.",
                                log->n_never_started),
                   log->n_never_started);
  if (log->n_invalid > 0)
    tl_trace_warn (trace,
                   g_dngettext (GETTEXT_PACKAGE,
                                "%lu event was left out, as it lacks a valid time or kind.",
                                "%lu events were left out, as they lack a valid time or kind.",
                                log->n_invalid),
                   log->n_invalid);
}

static gboolean
read_log (TlInput *input, TlTrace *trace, GError **error)
{
  g_autoptr (DgLog) log = dg_log_new (tl_input_get_cancellable (input));
  g_autoptr (GError) fault = NULL;

  if (!refuse_serialization (input, error))
    return FALSE;

  if (!dg_decode (input, log, &fault)) {
    if (log->spans.len == 0 || !g_error_matches (fault, TL_ERROR, TL_ERROR_INVALID)) {
      g_propagate_error (error, g_steal_pointer (&fault));
      return FALSE;
    }
    tl_trace_warn (trace,
                   /* Translators: %s is a sentence that says what is wrong, and where */
                   g_dngettext (GETTEXT_PACKAGE, "%s. Only the %lu event before that was read.",
                                "%s. Only the %lu events before that were read.", log->n_events),
                   fault->message, log->n_events);
  } else if (log->n_workers == 0) {
    g_set_error_literal (error, TL_ERROR, TL_ERROR_INVALID,
                         _ ("The JSON has no workers, so it is not a Dagger log"));
    return FALSE;
  }

  if (!dg_log_finish (log, error) || !dg_add_views (trace, log, error) ||
      !dg_details_keep_tasks (trace, log, error))
    return FALSE;
  warn_of_tasks (trace, log);
  warn_of_events (trace, log);
  return TRUE;
}

const TlReader *
tl_reader_entry (void)
{
  static const TlReader reader = {
    .size = sizeof reader,
    .abi = TL_READER_ABI,
    .id = "dagger",
    .version = "1.0",
    .title = "Dagger.jl",
    .how_to_record = "Dagger.enable_logging!(all_task_deps=true); your_work(); " SAVE_AS_JSON,
    .probe = probe_log,
    .read = read_log,
    .describe_span = dg_details_describe,
  };

  return &reader;
}
