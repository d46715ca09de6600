/* The plugin's entry: finds the form of a profile from its content, and runs that decoder. */

#include "tf-forms.h"

#include <glib/gi18n-lib.h>

typedef enum {
  FORM_TFPX,
  FORM_TFPX_BLOCK,
  FORM_JSON,
  FORM_LEGACY,
} Form;

typedef struct {
  int score;
  Form form;
  TfDialect dialect; /* of FORM_JSON */
  TfLayout layout;   /* of FORM_LEGACY */
} Match;

static Match
identify (const TlProbe *probe)
{
  Match match = { .form = FORM_JSON };
  gsize magic_size = strlen (TF_TFPX_MAGIC);
  int block_score;

  if (probe->length >= magic_size && memcmp (probe->head, TF_TFPX_MAGIC, magic_size) == 0)
    return (Match){ TL_PROBE_SURE, FORM_TFPX };

  match.score = tf_json_probe (probe, &match.dialect);
  if (match.score > TL_PROBE_NO)
    return match;

  match.form = FORM_LEGACY;
  match.score = tf_legacy_probe (probe, &match.layout);
  block_score = tf_tfpx_probe_block (probe);
  return block_score > match.score ? (Match){ block_score, FORM_TFPX_BLOCK } : match;
}

static int
probe_profile (const TlProbe *probe)
{
  return identify (probe).score;
}

static gboolean
identify_stream (TfStream *stream, Match *match, GError **error)
{
  TlProbe probe = { .size = sizeof probe };

  if (!tf_stream_fill (stream, TL_PROBE_SIZE, error))
    return FALSE;
  probe.head = stream->at;
  probe.length = tf_stream_get_available (stream);
  probe.whole = stream->ended;

  *match = identify (&probe);
  if (match->score == TL_PROBE_NO)
    g_set_error_literal (error, TL_ERROR, TL_ERROR_INVALID,
                         _ ("The file does not start like any form of Taskflow profile"));
  return match->score != TL_PROBE_NO;
}

/* @table: stays NULL where the user chose no release, or the form has no need of one */
static gboolean
find_chosen_table (TlInput *input, Form form, const TfTypeTable **table, GError **error)
{
  const char *version = tl_input_get_option (input, TF_VERSION_OPTION);
  guint release;

  if (version == NULL)
    return TRUE;
  if (!tf_parse_release (version, &release, error))
    return FALSE;
  if (form != FORM_LEGACY)
    return TRUE;
  *table = tf_type_table_for_release (release, error);
  return *table != NULL;
}

static const char *
describe_form (const Match *match)
{
  if (match->form == FORM_TFPX)
    return _ ("TFPX binary");
  if (match->form == FORM_TFPX_BLOCK)
    return _ ("TFPX binary without a header");
  if (match->form == FORM_JSON)
    return match->dialect == TF_DIALECT_CHROME ? _ ("Chrome observer JSON") : _ ("Profiler JSON");
  if (match->layout.big_endian)
    return match->layout.count_size == 8 ? _ ("Legacy binary, big-endian")
                                         : _ ("Legacy binary, 32-bit big-endian");
  return match->layout.count_size == 8 ? _ ("Legacy binary") : _ ("Legacy binary, 32-bit");
}

static gboolean
decode (TfStream *stream, TfSink *sink, const Match *match, const TfTypeTable *table,
        GError **error)
{
  if (match->form == FORM_LEGACY)
    return tf_legacy_read (stream, sink, match->layout, table, error);
  if (match->form != FORM_JSON)
    return tf_tfpx_read (stream, sink, match->form == FORM_TFPX, error);
  if (match->dialect == TF_DIALECT_CHROME)
    return tf_chrome_read (stream, sink, error);
  return tf_profile_json_read (stream, sink, error);
}

/* @fault: (nullable): the cut or damage at which decoding stopped */
static void
warn_of_losses (const TfSink *sink, const GError *fault)
{
  unsigned long n_tasks = sink->n_tasks;
  unsigned long n_left_out = sink->n_left_out;

  if (fault != NULL)
    tl_trace_warn (sink->trace,
                   /* Translators: %s is a sentence that says what is wrong, and where */
                   g_dngettext (GETTEXT_PACKAGE, "%s. Only the %lu task before that was read.",
                                "%s. Only the %lu tasks before that were read.", n_tasks),
                   fault->message, n_tasks);
  if (n_left_out > 0)
    tl_trace_warn (
        sink->trace,
        g_dngettext (GETTEXT_PACKAGE, "%lu task was left out, as it lacks a worker or valid times.",
                     "%lu tasks were left out, as they lack a worker or valid times.", n_left_out),
        n_left_out);
}

static gboolean
read_profile (TlInput *input, TlTrace *trace, GError **error)
{
  g_auto (TfStream) stream = tf_stream_for_input (input);
  g_autoptr (TfSink) sink = tf_sink_new (trace);
  g_autoptr (GError) fault = NULL;
  const TfTypeTable *table = NULL;
  Match match;

  if (!identify_stream (&stream, &match, error) ||
      !find_chosen_table (input, match.form, &table, error))
    return FALSE;
  tl_trace_add_fact (trace, _ ("Form"), describe_form (&match));

  decode (&stream, sink, &match, table, &fault);
  if (!tf_sink_flush (sink, error))
    return FALSE;
  if (fault != NULL &&
      (sink->n_tasks == 0 || !g_error_matches (fault, TL_ERROR, TL_ERROR_INVALID))) {
    g_propagate_error (error, g_steal_pointer (&fault));
    return FALSE;
  }
  warn_of_losses (sink, fault);
  return TRUE;
}

static const TlReaderOption *
describe_version_option (void)
{
  static TlReaderChoice choices[TF_N_TYPE_TABLES];
  static const TlReaderChoice *choice_list[TF_N_TYPE_TABLES + 1];
  static TlReaderOption option;

  for (guint i = 0; i < TF_N_TYPE_TABLES; i++) {
    const TfTypeTable *table = &tf_type_tables[TF_N_TYPE_TABLES - 1 - i];

    choices[i] = (TlReaderChoice){ sizeof (TlReaderChoice), table->version, table->releases };
    choice_list[i] = &choices[i];
  }
  option = (TlReaderOption){
    .size = sizeof option,
    .key = TF_VERSION_OPTION,
    .title = _ ("Taskflow Version"),
    .description = _ (
        "The release that wrote a legacy binary profile, such as 3.7.0. It decides the names of the task types."),
    .choices = choice_list,
  };
  return &option;
}

const TlReader *
tl_reader_entry (void)
{
  static const TlReaderOption *options[2];
  static TlReader reader;

  options[0] = describe_version_option ();
  reader = (TlReader){
    .size = sizeof reader,
    .abi = TL_READER_ABI,
    .id = "taskflow",
    .version = "1.0",
    .title = "Taskflow",
    .how_to_record = "TF_ENABLE_PROFILER=run.tfp ./your-program",
    .options = options,
    .probe = probe_profile,
    .read = read_profile,
  };
  return &reader;
}
