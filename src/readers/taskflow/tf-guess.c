#include "tf-guess.h"

#include <glib/gi18n-lib.h>

#include "tf-stream.h"

#define RULED_OUT G_MAXUINT64

/* A lane, kept while the one below it is read. For each task it holds a byte for the code, and
 * varints for the gap before it and its duration: about 5 bytes. */
typedef struct {
  GString *bytes;
  guint64 clock; /* the end of the last task written or read */
} PackedLane;

struct _TfEvidence {
  /* Counts of tasks, by code */
  guint64 tasks[TF_N_CODES];
  guint64 parents[TF_N_CODES];
  guint64 named_cond[TF_N_CODES];
  guint64 named_nprt;

  gboolean deepest;
  PackedLane current;
  PackedLane above;
  gsize above_position;
  struct {
    gint64 start;
    gint64 end;
    guint code;
    gboolean uncounted;
  } candidate; /* the task of the lane above that may enclose the next one */
};

TfEvidence *
tf_evidence_new (void)
{
  TfEvidence *self = g_new0 (TfEvidence, 1);

  self->current.bytes = g_string_new (NULL);
  self->above.bytes = g_string_new (NULL);
  return self;
}

void
tf_evidence_free (TfEvidence *self)
{
  g_string_free (self->current.bytes, TRUE);
  g_string_free (self->above.bytes, TRUE);
  g_free (self);
}

void
tf_evidence_begin_lane (TfEvidence *self, gboolean deepest)
{
  GString *spare = g_string_truncate (self->above.bytes, 0);

  self->above = (PackedLane){ self->current.bytes };
  self->current = (PackedLane){ spare };
  self->above_position = 0;
  self->candidate.end = G_MININT64;
  self->candidate.uncounted = FALSE;
  self->deepest = deepest;
}

static inline void
append_varint (GString *bytes, guint64 value)
{
  for (; value >= 0x80; value >>= 7)
    g_string_append_c (bytes, (char) (value | 0x80));
  g_string_append_c (bytes, (char) value);
}

static void
pack_task (PackedLane *lane, guint code, guint64 start, guint64 end)
{
  g_string_append_c (lane->bytes, (char) code);
  append_varint (lane->bytes, start - lane->clock);
  append_varint (lane->bytes, end - start);
  lane->clock = end;
}

static void
count_parent (TfEvidence *self, gint64 start, gint64 end)
{
  const guint8 *bytes = (const guint8 *) self->above.bytes->str;
  const guint8 *at = bytes + self->above_position;
  const guint8 *limit = bytes + self->above.bytes->len;

  while (self->candidate.end < end && at < limit) {
    guint64 gap;
    guint64 duration;

    self->candidate.code = *at++;
    tf_load_varint (&at, limit, &gap);
    tf_load_varint (&at, limit, &duration);
    self->candidate.start = (gint64) (self->above.clock + gap);
    self->above.clock += gap + duration;
    self->candidate.end = (gint64) self->above.clock;
    self->candidate.uncounted = TRUE;
  }
  self->above_position = at - bytes;

  if (self->candidate.uncounted && self->candidate.start <= start && end <= self->candidate.end) {
    self->parents[self->candidate.code]++;
    self->candidate.uncounted = FALSE;
  }
}

void
tf_evidence_add_task (TfEvidence *self, const guint8 *name, gsize length, guint code, gint64 start,
                      gint64 end)
{
  self->tasks[code]++;

  /* Taskflow gives these names to the tasks of a pipeline. */
  if (length == 4 && memcmp (name, "cond", 4) == 0)
    self->named_cond[code]++;
  else if (length >= 5 && memcmp (name, "nprt-", 5) == 0)
    self->named_nprt++;

  if (self->above.bytes->len > 0)
    count_parent (self, start, end);
  if (!self->deepest)
    pack_task (&self->current, code, start, end);
}

static gboolean
is_either (const char *word, const char *one, const char *other)
{
  return g_str_equal (word, one) || g_str_equal (word, other);
}

/* Returns: how many tasks would be odd if @table applied, or RULED_OUT */
static guint64
count_odd_tasks (const TfEvidence *self, const TfTypeTable *table)
{
  guint64 n_odd = table == &tf_type_tables[TF_N_TYPE_TABLES - 1] ? 0 : self->named_nprt;

  for (guint code = 0; code < TF_N_CODES; code++) {
    const char *word = table->words[code];

    if (self->tasks[code] == 0)
      continue;
    /* The highest code can only be the “undefined” that follows the longest table. */
    if (code == TF_N_CODES - 1 && table->words[code - 1] != NULL)
      continue;
    if (word == NULL || (table->unwritten_codes & 1U << code) != 0)
      return RULED_OUT;

    if (is_either (word, "cudaflow", "syclflow"))
      n_odd += self->tasks[code];
    if (!is_either (word, "subflow", "module") && !g_str_equal (word, "runtime"))
      n_odd += self->parents[code];
    if (!is_either (word, "condition", "multi_condition"))
      n_odd += self->named_cond[code];
  }
  return n_odd;
}

static guint64
count_runtime_parents (const TfEvidence *self, const TfTypeTable *table)
{
  for (guint code = 0; code < TF_N_CODES; code++)
    if (g_strcmp0 (table->words[code], "runtime") == 0)
      return self->parents[code];
  return 0;
}

/* Adds to @rivals how @rival would rename the types in this file, if it would. */
static void
describe_rival (const TfEvidence *self, const TfTypeTable *best, const TfTypeTable *rival,
                GString *rivals)
{
  g_autoptr (GString) changes = g_string_new (NULL);

  for (guint code = 0; code < TF_N_CODES; code++)
    if (self->tasks[code] > 0 && g_strcmp0 (best->words[code], rival->words[code]) != 0)
      g_string_append_printf (changes, "%s%s → %s", changes->len > 0 ? ", " : "", best->words[code],
                              rival->words[code]);
  if (changes->len > 0)
    g_string_append_printf (rivals, "%s%s (%s)", rivals->len > 0 ? "; " : "", rival->releases,
                            changes->str);
}

const TfTypeTable *
tf_evidence_guess (const TfEvidence *self, TlTrace *trace)
{
  const TfTypeTable *tables = tf_type_tables;
  g_autoptr (GString) rivals = g_string_new (NULL);
  guint64 n_odd[TF_N_TYPE_TABLES];
  guint best = 0;

  for (guint i = 0; i < TF_N_TYPE_TABLES; i++) {
    n_odd[i] = count_odd_tasks (self, &tables[i]);
    if (n_odd[i] < n_odd[best] ||
        (n_odd[i] == n_odd[best] &&
         count_runtime_parents (self, &tables[i]) <= count_runtime_parents (self, &tables[best])))
      best = i;
  }

  for (guint i = 0; i < TF_N_TYPE_TABLES; i++)
    if (n_odd[i] == n_odd[best])
      describe_rival (self, &tables[best], &tables[i], rivals);
  if (rivals->len > 0)
    tl_trace_warn (
        trace,
        _ ("Task types are a guess, as the file does not say which Taskflow wrote it. They are named as in %s, but it also fits %s. To be sure, choose the Taskflow version (option “%s”)."),
        tables[best].releases, rivals->str, TF_VERSION_OPTION);
  return &tables[best];
}
