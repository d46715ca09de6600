#include "sds-instructions.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define PREFIX "Instruction: "
#define DURATION_WORDS " (executed in "
#define BATCH_SIZE 1024
#define MAX_SECONDS 3e7

typedef struct {
  const char *id;
  const char *prefix; /* that the heavy hitters give its opcodes */
} BackEnd;

static const BackEnd back_ends[] = {
  { "CP", "" }, { "SPARK", "sp_" }, { "GPU", "gpu_" }, { "FED", "fed_" }, { "OOC", "ooc_" },
};

struct _SdsInstructions {
  TlTrace *trace;
  TlViewBuilder *view; /* NULL before the first instruction */
  GHashTable *kinds;   /* name → id */
  gint64 cursor;       /* where the last instruction ended */
  gint64 resolution;
  unsigned long n_unread;

  gsize n_spans;
  gint64 starts[BATCH_SIZE];
  gint64 ends[BATCH_SIZE];
  guint32 labels[BATCH_SIZE];
};

SdsInstructions *
sds_instructions_new (TlTrace *trace)
{
  SdsInstructions *self = g_new0 (SdsInstructions, 1);

  self->trace = trace;
  self->kinds = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return self;
}

void
sds_instructions_free (SdsInstructions *self)
{
  g_hash_table_unref (self->kinds);
  g_free (self);
}

static void
begin_view (SdsInstructions *self)
{
  TlViewInfo info = { sizeof info,  "instructions", _ ("Instructions"),
                      TL_NOUN_SPAN, TL_NOUN_ROW,    TL_NOUN_GROUP };
  TlRowInfo row = { sizeof row, "Instructions", TL_NONE };

  self->view = tl_trace_begin_view (self->trace, &info);
  tl_view_builder_add_row (self->view, &row);
}

static gboolean
flush (SdsInstructions *self, GError **error)
{
  TlSpanBatch batch = { sizeof batch, 0,          TL_LEVEL_ANY, self->n_spans,
                        self->starts, self->ends, self->labels };

  self->n_spans = 0;
  return tl_view_builder_add_spans (self->view, &batch, error);
}

static guint32
intern_label (SdsInstructions *self, const char *name, const char *kind_name)
{
  gpointer kind;

  if (!g_hash_table_lookup_extended (self->kinds, kind_name, NULL, &kind)) {
    TlKindInfo info = { sizeof info, kind_name, TRUE };

    kind = GUINT_TO_POINTER (tl_view_builder_add_kind (self->view, &info));
    g_hash_table_insert (self->kinds, g_strdup (kind_name), kind);
  }
  return tl_view_builder_intern_label (self->view, name, strlen (name), GPOINTER_TO_UINT (kind));
}

/* Fields are parted by “°”, or by whatever the log's encoding has made of it.
 * Returns: (transfer full): the field at @text, which moves on to the next */
static char *
take_field (const char **text)
{
  const char *start = *text;
  const char *at = start;
  char *field;

  while (g_ascii_isgraph (*at) && *at != '?')
    at++;
  field = g_strndup (start, at - start);
  while (*at == '?' || (guchar) *at >= 0x80)
    at++;
  *text = at;
  return field;
}

/* Names the instruction as the heavy hitters do. */
static guint32
label_instruction (SdsInstructions *self, const char *text, gboolean *is_call)
{
  g_autofree char *back_end = take_field (&text);
  g_autofree char *opcode = take_field (&text);
  g_autofree char *name = NULL;
  const char *prefix = "";

  *is_call = g_str_equal (opcode, "fcall") || g_str_equal (opcode, "extfunct");
  if (*is_call) {
    g_free (take_field (&text)); /* the namespace */
    name = take_field (&text);
    return intern_label (self, name, "Function");
  }

  for (guint i = 0; i < G_N_ELEMENTS (back_ends); i++)
    if (g_str_equal (back_end, back_ends[i].id))
      prefix = back_ends[i].prefix;
  name = g_strconcat (prefix, opcode, NULL);
  return intern_label (self, name, back_end);
}

/* The instruction ended within the tick of its timestamp. It follows the one before it if that
 * fits; otherwise it ran around or beside that one, as a function or another thread does. */
static gint64
place_end (const SdsInstructions *self, const SdsRecord *record, gint64 duration, gboolean is_call)
{
  gint64 tick_end = record->time + record->resolution;

  if (self->cursor > tick_end)
    return record->time;
  if (!is_call && self->cursor + duration <= tick_end)
    return MAX (self->cursor + duration, record->time);
  return MAX (self->cursor, record->time);
}

/* Returns: the seconds, or NAN */
static double
parse_duration (const char *message)
{
  const char *words = g_strrstr (message, DURATION_WORDS);
  const char *unit = words != NULL ? strstr (words, "s)") : NULL;
  g_autofree char *number = NULL;

  if (unit == NULL)
    return NAN;
  words += strlen (DURATION_WORDS);
  number = g_strndup (words, unit - words);
  return sds_parse_number (number);
}

gboolean
sds_instructions_read (SdsInstructions *self, const SdsRecord *record, GError **error)
{
  gboolean is_call;
  gint64 duration;
  double seconds;

  if (!g_str_equal (record->level, "TRACE") || !g_str_has_prefix (record->message, PREFIX))
    return TRUE;
  seconds = parse_duration (record->message);
  if (!(seconds >= 0 && seconds < MAX_SECONDS)) {
    self->n_unread++;
    return TRUE;
  }
  if (self->view == NULL)
    begin_view (self);

  duration = llround (seconds * SDS_SECOND);
  self->labels[self->n_spans] =
      label_instruction (self, record->message + strlen (PREFIX), &is_call);
  self->cursor = place_end (self, record, duration, is_call);
  self->resolution = MAX (self->resolution, record->resolution);
  self->starts[self->n_spans] = self->cursor - duration;
  self->ends[self->n_spans] = self->cursor;
  return ++self->n_spans < BATCH_SIZE || flush (self, error);
}

gboolean
sds_instructions_is_empty (const SdsInstructions *self)
{
  return self->view == NULL;
}

gboolean
sds_instructions_finish (SdsInstructions *self, GError **error)
{
  g_autofree char *accuracy = NULL;

  if (self->n_unread > 0)
    tl_trace_warn (
        self->trace,
        g_dngettext (GETTEXT_PACKAGE,
                     "%lu traced instruction was left out, as its line has no duration.",
                     "%lu traced instructions were left out, as their lines have no duration.",
                     self->n_unread),
        self->n_unread);
  if (self->view == NULL)
    return TRUE;

  accuracy = g_strdup_printf (
      _ ("Order and durations are as logged; positions and gaps may be off by up to %g s"),
      (double) self->resolution / SDS_SECOND);
  tl_trace_add_fact (self->trace, _ ("Instruction Times"), accuracy);
  return flush (self, error);
}
