/* One view on the time axis. It keeps a scene in step with the state, doing what is slow in the
 * background; until that is done, the scene has the earlier times, colours or segments. */
#pragma once

#include "tl-activity.h"
#include "tl-job.h"
#include "tl-skew.h"
#include "tl-state.h"

/* Tells what a panel's background work has changed. */
typedef void (*TlPanelFunc) (gpointer data, TlChange change);

/* Which times a panel shows. All zeroes is as they were recorded. */
typedef struct {
  gboolean corrected;
  gboolean shifted;
  gint64 start;
} TlTiming;

typedef struct {
  TlTrace *trace;
  TlIndex *recorded;
  TlIndex *index; /* the same, or a copy with corrected clocks or another start */
  TlSkew *skew;   /* (nullable): once known, for messages between several clocks */
  char *problem;  /* (nullable): why the times could not be moved */
  TlScene scene;
  TlActivity *activity; /* (nullable): over the whole axis, for the overview */

  /*< private >*/
  const TlState *state;
  TlPanelFunc on_results;
  gpointer data;
  TlTiming timing;  /* the last that was asked for */
  TlIndex *sibling; /* (nullable): until the first of those is done */
  TlJob *timing_job;
  TlJob *shading_job;
  TlJob *segments_job;
  TlJob *activity_job;
} TlPanel;

/* What the state leaves open: how a panel stands among the others. All is borrowed. */
typedef struct {
  gboolean active;
  TlRowFlags rows; /* those of its run */
  TlIndex *model;  /* (nullable): the run that it starts with and takes its colours from */
} TlPanelRole;

/* @shading is the first to show. @state must outlive the panel, which is not usable before its
 * first update. Returns: (transfer full) */
TlPanel *tl_panel_new (TlTrace *trace, TlShading *shading, const TlState *state,
                       TlPanelFunc on_results, gpointer data);
void tl_panel_free (TlPanel *self);

/* Spares a new panel the work that @other, a view of the same rows, has done on their clocks. */
void tl_panel_inherit (TlPanel *self, const TlPanel *other);

void tl_panel_update (TlPanel *self, TlChange change, const TlPanelRole *role);

/* Returns: whether the scene's times, colours or segments are about to be replaced */
gboolean tl_panel_is_stale (const TlPanel *self);
