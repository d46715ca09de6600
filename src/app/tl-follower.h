/* Keeps a query's result in step with the active panel, in the background, for as long as a widget
 * is on show. Meanwhile the widget has the last result, marked as stale. */
#pragma once

#include "tl-session-widget.h"

typedef struct _TlFollower TlFollower;

/* Only the query and free of @chart are used. @on_result is called with @widget whenever the result
 * is replaced. Returns: (transfer full) */
TlFollower *tl_follower_new (TlSessionWidget *widget, const TlChart *chart,
                             void (*on_result) (gpointer widget));

/* What an analysis is about, whatever the zoom and the filter. Each part may be NULL. */
typedef struct {
  TlIndex *indexes[2];
  TlSkew *skew;
} TlTopic;

typedef struct {
  TlTopic (*choose) (TlSession *session); /* borrows */
  /* Runs on another thread. Returns: (transfer full) (nullable) */
  gpointer (*run) (const TlTopic *topic, GCancellable *cancellable);
  GDestroyNotify free;
} TlAnalysis;

/* The same for @analysis, which runs again only when its topic changes. */
TlFollower *tl_follower_new_for_analysis (TlSessionWidget *widget, const TlAnalysis *analysis,
                                          void (*on_result) (gpointer widget));
void tl_follower_free (TlFollower *self);

/* The widget passes on its session's changes. */
void tl_follower_update (TlFollower *self, TlChange change);

/* Returns: (transfer none) (nullable): a result for the active panel's view */
gconstpointer tl_follower_get_result (const TlFollower *self);
