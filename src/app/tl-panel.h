/* One view on the time axis. It keeps a scene in step with the state, doing what is slow in the
 * background; until that is done, the scene has the earlier colours or segments. */
#pragma once

#include "tl-activity.h"
#include "tl-job.h"
#include "tl-state.h"

typedef void (*TlPanelFunc) (gpointer data);

typedef struct {
  TlIndex *index;
  TlScene scene;
  TlActivity *activity; /* (nullable): over the whole view, for the overview */

  /*< private >*/
  const TlState *state;
  TlPanelFunc on_results;
  gpointer data;
  TlJob *shading_job;
  TlJob *segments_job;
  TlJob *activity_job;
} TlPanel;

/* @shading is the first to show. @state must outlive the panel, which is not usable before its
 * first update. Returns: (transfer full) */
TlPanel *tl_panel_new (TlShading *shading, const TlState *state, TlPanelFunc on_results,
                       gpointer data);
void tl_panel_free (TlPanel *self);

void tl_panel_update (TlPanel *self, TlChange change, gboolean active);

/* Returns: whether the scene's colours or segments are about to be replaced */
gboolean tl_panel_is_stale (const TlPanel *self);
