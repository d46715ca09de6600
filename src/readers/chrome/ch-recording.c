#include "ch-recording.h"

/* No thread has this id, and it sorts before theirs. */
#define INSTANTS_ID "!"

static void
clear_identity (ChIdentity *self)
{
  g_free (self->id);
  g_free (self->name);
}

static void
free_process (gpointer data)
{
  ChProcess *self = data;

  clear_identity (&self->identity);
  g_free (self->labels);
  g_hash_table_unref (self->tracks);
  g_free (self);
}

static void
free_series (gpointer data)
{
  ChSeries *self = data;

  g_free (self->name);
  rs_array_clear (&self->samples);
  g_free (self);
}

ChTrack *
ch_track_new (ChProcess *process, const char *id)
{
  ChTrack *self = g_new0 (ChTrack, 1);

  self->identity.id = g_strdup (id);
  self->process = process;
  return self;
}

void
ch_track_free (ChTrack *self)
{
  clear_identity (&self->identity);
  rs_array_clear (&self->spans);
  rs_array_clear (&self->marks);
  rs_array_clear (&self->edges);
  rs_array_clear (&self->flow_points);
  g_free (self);
}

ChRecording *
ch_recording_new (TlTrace *trace, GCancellable *cancellable)
{
  ChRecording *self = g_new0 (ChRecording, 1);

  self->trace = trace;
  self->cancellable = cancellable;
  self->labels = ch_labels_new ();
  self->details = ch_details_new (trace);
  self->processes = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_process);
  self->tracks = g_ptr_array_new_with_free_func ((GDestroyNotify) ch_track_free);
  self->series = g_hash_table_new_full (g_int64_hash, g_int64_equal, free_series, NULL);
  self->end = CH_NO_TIME;
  return self;
}

void
ch_recording_free (ChRecording *self)
{
  ch_labels_free (self->labels);
  g_free (self->details);
  g_hash_table_unref (self->processes);
  g_ptr_array_unref (self->tracks);
  rs_array_clear (&self->async_events);
  g_hash_table_unref (self->series);
  g_free (self);
}

ChProcess *
ch_recording_get_process (ChRecording *self, const char *pid)
{
  ChProcess *process = g_hash_table_lookup (self->processes, pid);

  if (process == NULL) {
    process = g_new0 (ChProcess, 1);
    process->identity.id = g_strdup (pid);
    process->tracks = g_hash_table_new (g_str_hash, g_str_equal);
    g_hash_table_insert (self->processes, process->identity.id, process);
  }
  return process;
}

static ChTrack *
add_track (ChRecording *self, ChProcess *process, const char *id)
{
  ChTrack *track = ch_track_new (process, id);

  g_ptr_array_add (self->tracks, track);
  if (process != NULL)
    g_hash_table_insert (process->tracks, track->identity.id, track);
  return track;
}

ChTrack *
ch_recording_get_thread (ChRecording *self, const char *pid, const char *tid)
{
  ChTrack *track = self->last_thread;

  if (track == NULL || !g_str_equal (track->identity.id, tid) ||
      !g_str_equal (track->process->identity.id, pid)) {
    ChProcess *process = ch_recording_get_process (self, pid);

    track = g_hash_table_lookup (process->tracks, tid);
    self->last_thread = track != NULL ? track : add_track (self, process, tid);
  }
  return self->last_thread;
}

ChTrack *
ch_recording_get_instants (ChRecording *self, ChProcess *process)
{
  ChTrack *track =
      process != NULL ? g_hash_table_lookup (process->tracks, INSTANTS_ID) : self->global_track;

  if (track == NULL) {
    track = add_track (self, process, INSTANTS_ID);
    track->identity.name = g_strdup (process != NULL ? "Process marks" : "Global marks");
    track->identity.sort_index = G_MININT64;
  }
  if (process == NULL)
    self->global_track = track;
  return track;
}

gboolean
ch_recording_is_from_dagger (const ChRecording *self)
{
  return self->n_events > 0 && self->n_dagger_events == self->n_events;
}

int
ch_identity_compare (const ChIdentity *a, const ChIdentity *b)
{
  int order = CH_COMPARE (a->sort_index, b->sort_index);

  if (order == 0 && a->id[0] == CH_NUMBER_PREFIX[0] && b->id[0] == CH_NUMBER_PREFIX[0])
    order = CH_COMPARE (g_ascii_strtod (a->id + 1, NULL), g_ascii_strtod (b->id + 1, NULL));
  return order != 0 ? order : strverscmp (a->id, b->id);
}

const char *
ch_identity_get_id (const ChIdentity *self)
{
  return self->id[0] != '\0' ? self->id + 1 : "";
}

char *
ch_process_make_title (const ChProcess *self)
{
  const ChIdentity *identity = &self->identity;
  const char *id = ch_identity_get_id (identity);
  g_autofree char *name = NULL;

  if (identity->name != NULL)
    name = g_strdup (identity->name);
  else if (identity->id[0] == CH_NUMBER_PREFIX[0])
    name = g_strdup_printf ("Process %s", id);
  else
    name = g_strdup (*id != '\0' ? id : "Process");
  return self->labels != NULL ? g_strdup_printf ("%s · %s", name, self->labels)
                              : g_steal_pointer (&name);
}
