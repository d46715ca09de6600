#include "ch-counters.h"

#include <math.h>

#include "rs-sort.h"
#include "rs-text.h"

/* Each of many curves repeats the names of its counter and its process, so those are cut to this.
 */
#define MAX_SHARED_LENGTH 1000

static char *
make_series_name (const ChEvent *event, const char *key, gsize key_length)
{
  const char *counter = event->texts[CH_TEXT_NAME]->str;
  const char *id = event->texts[CH_TEXT_ID]->str;
  g_autofree char *member = g_strndup (key, key_length);
  GString *name = g_string_new_len (counter, (gssize) strnlen (counter, MAX_SHARED_LENGTH));

  /* Node gives every counter an id of zero. */
  if (id[strspn (id, "0x")] != '\0')
    g_string_append_printf (name, " [%.*s]", MAX_SHARED_LENGTH, id);
  if (*member != '\0' && !g_str_equal (member, "value") && !g_str_equal (member, counter))
    g_string_append_printf (name, "%s%s", name->len > 0 ? ": " : "", member);
  return g_string_free (name, FALSE);
}

static guint64
hash_counter (const ChEvent *event)
{
  static const ChText members[] = { CH_TEXT_PID, CH_TEXT_NAME, CH_TEXT_ID };
  guint64 hash = 0;

  for (guint i = 0; i < G_N_ELEMENTS (members); i++)
    hash = rs_hash_text (hash, event->texts[members[i]]->str, event->texts[members[i]]->len);
  return hash;
}

static ChSeries *
get_series (ChRecording *recording, const ChEvent *event, guint64 counter, const char *key,
            gsize key_length)
{
  guint64 hash = rs_hash_text (counter, key, key_length);
  ChSeries *series = g_hash_table_lookup (recording->series, &hash);

  if (series == NULL) {
    series = g_new0 (ChSeries, 1);
    series->hash = hash;
    series->process = ch_recording_get_process (recording, event->texts[CH_TEXT_PID]->str);
    series->name = make_series_name (event, key, key_length);
    g_hash_table_add (recording->series, series);
  }
  return series;
}

gboolean
ch_counters_collect (ChRecording *recording, const ChEvent *event, GError **error)
{
  guint64 counter = hash_counter (event);
  const char *keys = event->args->keys;
  gboolean has_number = FALSE;

  for (guint i = 0; i < event->args->n_args; i++) {
    gsize key_length;
    gsize length;
    const char *key = ch_args_next_key (&keys, &key_length);
    const char *text = ch_args_get_value (event->args, i, &length);
    char *end;
    ChSample sample = { event->time, g_ascii_strtod (text, &end) };

    if (length > 0 && end == text + length && isfinite (sample.value)) {
      ChSeries *series = get_series (recording, event, counter, key, key_length);

      if (!rs_array_append (&series->samples, &sample, error))
        return FALSE;
      has_number = TRUE;
    }
  }
  recording->losses.n_invalid += !has_number;
  return TRUE;
}

static int
compare_samples (gconstpointer a, gconstpointer b)
{
  return CH_COMPARE (((const ChSample *) a)->time, ((const ChSample *) b)->time);
}

RS_DEFINE_SORT (sort_samples, ChSample, compare_samples)

static int
compare_series (gconstpointer a, gconstpointer b)
{
  const ChSeries *x = a;
  const ChSeries *y = b;

  if (x->process != y->process)
    return ch_identity_compare (&x->process->identity, &y->process->identity);
  return strverscmp (x->name, y->name);
}

static gboolean
add_curve (const ChRecording *recording, TlViewBuilder *counters, const char *name,
           RsArray *samples, GError **error)
{
  guint32 kind = tl_view_builder_add_kind (counters, &(TlKindInfo){ sizeof (TlKindInfo), name });
  guint32 label = tl_view_builder_intern_label (counters, name, strlen (name), kind);
  TlSpanBatch step = {
    .size = sizeof step,
    .row = tl_view_builder_add_row (counters, &(TlRowInfo){ sizeof (TlRowInfo), name, TL_NONE }),
    .n_spans = 1,
    .labels = &label,
  };

  if (!sort_samples (samples, recording->cancellable, error))
    return FALSE;
  for (guint i = 0; i < samples->len; i++) {
    const ChSample *sample = &rs_array_index (samples, ChSample, i);

    step.starts = &sample->time;
    step.ends = i + 1 < samples->len ? &sample[1].time : &recording->end;
    step.values = &sample->value;
    if (!tl_view_builder_add_spans (counters, &step, error))
      return FALSE;
  }
  rs_array_clear (samples);
  return TRUE;
}

gboolean
ch_counters_add (ChRecording *recording, TlViewBuilder *view, GError **error)
{
  g_autoptr (GList) all = g_list_sort (g_hash_table_get_keys (recording->series), compare_series);
  gboolean one_process = all == NULL || ((ChSeries *) all->data)->process ==
                                            ((ChSeries *) g_list_last (all)->data)->process;
  g_autofree char *title = NULL;

  for (const GList *item = all; item != NULL; item = item->next) {
    ChSeries *series = item->data;
    g_autofree char *long_name = NULL;

    if (item == all || series->process != ((const ChSeries *) item->prev->data)->process) {
      g_free (title);
      title = ch_process_make_title (series->process);
    }
    long_name = g_strdup_printf ("%s (%.*s)", series->name, MAX_SHARED_LENGTH, title);
    if (!add_curve (recording, tl_view_builder_get_counters (view),
                    one_process ? series->name : long_name, &series->samples, error))
      return FALSE;
  }
  return TRUE;
}
