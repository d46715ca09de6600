/* What is gathered from the events. They come in any order, and names may come last, so the views
 * are made only when the file has ended. */
#pragma once

#include "ch-decoder.h"
#include "ch-details.h"
#include "ch-labels.h"
#include "rs-array.h"

#define CH_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

typedef struct {
  gint64 start;
  gint64 end;
  guint32 label;
  guint32 id : 31;
  guint32 open_ended : 1;
} ChSpan;

/* A “B” or an “E”. */
typedef struct {
  gint64 time;
  guint32 label; /* TL_NONE for an end */
  guint32 id;    /* 0 for an end without args */
} ChEdge;

/* In the order that they take at equal times. */
typedef enum {
  CH_FLOW_START,
  CH_FLOW_STEP,
  CH_FLOW_ARRIVAL, /* leaves the flow open for further arrivals */
  CH_FLOW_END,
} ChFlowRole;

typedef struct {
  guint64 flow; /* a hash of what identifies it */
  gint64 time;
  guint32 span; /* 0 until it is bound */
  guint32 row : 29;
  guint32 role : 2;
  guint32 binds_to_next : 1;
} ChFlowPoint;

/* A process or a thread. */
typedef struct {
  char *id;   /* as in ChEvent */
  char *name; /* (nullable) */
  gint64 sort_index;
} ChIdentity;

typedef struct {
  ChIdentity identity;
  char *labels;       /* (nullable) */
  GHashTable *tracks; /* id → ChTrack */
} ChProcess;

/* What becomes a row: a thread, the instants of a process or of the whole trace, or the async
 * spans of a category. */
typedef struct {
  ChIdentity identity;
  ChProcess *process; /* (nullable) */
  guint32 row;
  RsArray spans;       /* ChSpan */
  RsArray marks;       /* ChSpan */
  RsArray edges;       /* ChEdge */
  RsArray flow_points; /* ChFlowPoint */
} ChTrack;

typedef struct {
  guint64 operation; /* a hash of what identifies it */
  gint64 time;
  ChProcess *process;
  guint32 label;
  guint32 id : 31;
  guint32 has_args : 1;
  char phase; /* 'b', 'e' or 'n' */
} ChAsyncEvent;

typedef struct {
  gint64 time;
  double value;
} ChSample;

typedef struct {
  guint64 hash; /* first, as it is the key */
  ChProcess *process;
  char *name;
  RsArray samples; /* ChSample */
} ChSeries;

typedef struct {
  gulong n_invalid;
  gulong n_without_duration;
  gulong n_never_begun;
  gulong n_never_ended;
  gulong n_loose_flow_points;
  gulong n_skipped[128]; /* by phase */
} ChLosses;

typedef struct {
  TlTrace *trace;
  GCancellable *cancellable; /* (nullable) */
  ChLabels *labels;
  ChDetails *details;
  GHashTable *processes; /* id → ChProcess */
  GPtrArray *tracks;     /* owns those of the processes */
  ChTrack *global_track; /* (nullable) */
  ChTrack *last_thread;  /* (nullable) */
  RsArray async_events;  /* ChAsyncEvent */
  GHashTable *series;    /* a set of ChSeries */
  gulong n_events;
  gulong n_dagger_events; /* that are as Dagger.jl exports them */
  gint64 end;
  gboolean has_thread_spans;
  ChLosses losses;
} ChRecording;

/* Both must outlive the recording. Returns: (transfer full) */
ChRecording *ch_recording_new (TlTrace *trace, GCancellable *cancellable);
void ch_recording_free (ChRecording *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ChRecording, ch_recording_free)

/* These three find what they are asked for, or make it. Returns: (transfer none) */
ChProcess *ch_recording_get_process (ChRecording *self, const char *pid);
ChTrack *ch_recording_get_thread (ChRecording *self, const char *pid, const char *tid);

/* @process: (nullable): NULL for the instants of the whole trace */
ChTrack *ch_recording_get_instants (ChRecording *self, ChProcess *process);

gboolean ch_recording_is_from_dagger (const ChRecording *self);

/* @process: (nullable). Returns: (transfer full) */
ChTrack *ch_track_new (ChProcess *process, const char *id);
void ch_track_free (ChTrack *self);

/* Orders by sort index, then by id: numbers by value, and after them strings in natural order. */
int ch_identity_compare (const ChIdentity *a, const ChIdentity *b);

/* Returns: (transfer none): the id as the file has it */
const char *ch_identity_get_id (const ChIdentity *self);

/* Returns: (transfer full) */
char *ch_process_make_title (const ChProcess *self);
