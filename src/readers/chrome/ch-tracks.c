#include "ch-tracks.h"

#include "rs-cancel.h"

#define BATCH_SIZE 1024

/* Categories tell little when one of them has this share of the spans. */
#define DOMINANT_SHARE 0.9

static gboolean
has_dominant_category (const ChRecording *recording, const GPtrArray *tracks)
{
  const ChLabels *labels = recording->labels;
  g_autofree gsize *counts = g_new0 (gsize, ch_labels_get_n_categories (labels));
  gsize total = 0;
  gsize most = 0;

  for (guint i = 0; i < tracks->len; i++) {
    const RsArray *spans = &((const ChTrack *) g_ptr_array_index (tracks, i))->spans;

    for (guint j = 0; j < spans->len && rs_check_step (recording->cancellable, j, NULL); j++) {
      gsize count =
          ++counts[ch_labels_get_category (labels, rs_array_index (spans, ChSpan, j).label)];

      most = MAX (most, count);
    }
    total += spans->len;
  }
  return most >= DOMINANT_SHARE * total;
}

static int
compare_tracks (gconstpointer a, gconstpointer b)
{
  const ChTrack *x = *(ChTrack *const *) a;
  const ChTrack *y = *(ChTrack *const *) b;

  if (x->process == y->process)
    return ch_identity_compare (&x->identity, &y->identity);
  if (x->process == NULL || y->process == NULL)
    return x->process == NULL ? -1 : 1;
  return ch_identity_compare (&x->process->identity, &y->process->identity);
}

static char *
make_row_title (const ChTrack *track, gboolean from_dagger)
{
  const char *id = ch_identity_get_id (&track->identity);

  if (track->identity.name != NULL)
    return g_strdup (track->identity.name);
  if (from_dagger)
    return g_strdup_printf ("W: %s, TID: %s", ch_identity_get_id (&track->process->identity), id);
  if (track->identity.id[0] == CH_NUMBER_PREFIX[0])
    return g_strdup_printf ("Thread %s", id);
  return g_strdup (*id != '\0' ? id : "Thread");
}

static char *
make_group_title (const ChProcess *process, gboolean from_dagger)
{
  if (from_dagger && process->identity.name == NULL)
    return g_strdup_printf ("Worker %s", ch_identity_get_id (&process->identity));
  return ch_process_make_title (process);
}

/* Adds its id to each title that another has too, as the threads of a pool do. */
static void
tell_apart (GPtrArray *titles, const GPtrArray *identities)
{
  g_autoptr (GHashTable) counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < titles->len; i++) {
    guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, titles->pdata[i]));

    g_hash_table_insert (counts, g_strdup (titles->pdata[i]), GUINT_TO_POINTER (count + 1));
  }
  for (guint i = 0; i < titles->len; i++) {
    char *title = titles->pdata[i];

    if (GPOINTER_TO_UINT (g_hash_table_lookup (counts, title)) > 1) {
      titles->pdata[i] =
          g_strdup_printf ("%s (%s)", title, ch_identity_get_id (identities->pdata[i]));
      g_free (title);
    }
  }
}

static void
add_groups (TlViewBuilder *view, const GPtrArray *tracks, gboolean from_dagger)
{
  g_autoptr (GPtrArray) titles = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) identities = g_ptr_array_new ();
  ChProcess *process = NULL;

  for (guint i = 0; i < tracks->len; i++) {
    const ChTrack *track = g_ptr_array_index (tracks, i);

    if (track->process != process) {
      process = track->process;
      g_ptr_array_add (titles, make_group_title (process, from_dagger));
      g_ptr_array_add (identities, &process->identity);
    }
  }
  tell_apart (titles, identities);
  for (guint i = 0; i < titles->len; i++)
    tl_view_builder_add_group (view, TL_NONE, titles->pdata[i]);
}

static void
add_rows (TlViewBuilder *view, ChTrack **tracks, guint n_tracks, guint32 group,
          gboolean from_dagger)
{
  g_autoptr (GPtrArray) titles = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) identities = g_ptr_array_new ();

  for (guint i = 0; i < n_tracks; i++) {
    g_ptr_array_add (titles, make_row_title (tracks[i], from_dagger));
    g_ptr_array_add (identities, &tracks[i]->identity);
  }
  tell_apart (titles, identities);
  for (guint i = 0; i < n_tracks; i++)
    tracks[i]->row =
        tl_view_builder_add_row (view, &(TlRowInfo){ sizeof (TlRowInfo), titles->pdata[i], group });
}

TlViewBuilder *
ch_tracks_begin_view (ChRecording *recording, GPtrArray *tracks, TlViewInfo info)
{
  gboolean from_dagger = ch_recording_is_from_dagger (recording);
  TlViewBuilder *view;
  ChTrack **sorted;
  guint32 n_groups = 0;

  info.colour_by_name = has_dominant_category (recording, tracks);
  view = tl_trace_begin_view (recording->trace, &info);

  g_ptr_array_sort (tracks, compare_tracks);
  sorted = (ChTrack **) tracks->pdata;
  add_groups (view, tracks, from_dagger);
  for (guint first = 0, end = 0; first < tracks->len; first = end) {
    const ChProcess *process = sorted[first]->process;

    while (end < tracks->len && sorted[end]->process == process)
      end++;
    add_rows (view, &sorted[first], end - first, process != NULL ? n_groups++ : TL_NONE,
              from_dagger);
  }
  return view;
}

/* @batch gives the row and the level. */
static gboolean
move_spans (RsArray *array, TlSpanBatch batch, TlViewBuilder *builder, ChLabelMap *map,
            GError **error)
{
  const ChSpan *spans = array->items;
  gint64 starts[BATCH_SIZE];
  gint64 ends[BATCH_SIZE];
  guint32 labels[BATCH_SIZE];
  guint32 ids[BATCH_SIZE];

  batch.starts = starts;
  batch.ends = ends;
  batch.labels = labels;
  batch.ids = ids;
  for (guint i = 0; i < array->len;) {
    gsize n = 0;

    batch.open_ended = spans[i].open_ended;
    for (; i < array->len && n < BATCH_SIZE && spans[i].open_ended == batch.open_ended; i++, n++) {
      starts[n] = spans[i].start;
      ends[n] = spans[i].end;
      labels[n] = ch_label_map_get (map, spans[i].label);
      ids[n] = spans[i].id;
    }
    batch.n_spans = n;
    if (!tl_view_builder_add_spans (builder, &batch, error))
      return FALSE;
  }
  rs_array_clear (array);
  return TRUE;
}

gboolean
ch_tracks_fill_view (ChRecording *recording, GPtrArray *tracks, TlViewBuilder *view, GError **error)
{
  const char *unnamed = ch_recording_is_from_dagger (recording) ? "unknown" : "";
  g_autoptr (ChLabelMap) span_labels = ch_label_map_new (recording->labels, view, unnamed);
  g_autoptr (ChLabelMap) mark_labels = NULL;

  for (guint i = 0; i < tracks->len; i++) {
    ChTrack *track = g_ptr_array_index (tracks, i);
    TlSpanBatch spans = { .size = sizeof spans, .row = track->row, .level = TL_LEVEL_ANY };
    TlSpanBatch marks = { .size = sizeof marks, .row = track->row, .level = 0 };

    if (!move_spans (&track->spans, spans, view, span_labels, error))
      return FALSE;
    if (track->marks.len == 0)
      continue;
    if (mark_labels == NULL)
      mark_labels = ch_label_map_new (recording->labels, tl_view_builder_get_marks (view), unnamed);
    if (!move_spans (&track->marks, marks, tl_view_builder_get_marks (view), mark_labels, error))
      return FALSE;
  }
  return TRUE;
}
