/* A window's trace, its panels and its state. It emits “changed” with a TlChange. */
#pragma once

#include "tl-history.h"
#include "tl-panel.h"
#include "tl-trace.h"

#define TL_TYPE_SESSION (tl_session_get_type ())
G_DECLARE_FINAL_TYPE (TlSession, tl_session, TL, SESSION, GObject)

/* Returns: (transfer none): the state. After changing it, call tl_session_commit(). */
TlState *tl_session_get_state (TlSession *self);
void tl_session_commit (TlSession *self, TlChange change);

/* Returns: (transfer none) (nullable): the trace; of two that are compared, the first */
TlTrace *tl_session_get_trace (TlSession *self);

/* Returns: whether a place in time and among the rows of @a is one in @b as well */
gboolean tl_views_are_alike (const TlView *a, const TlView *b);

/* Shows the view of @shading alone. Reading the same file again keeps zoom and filter. */
void tl_session_set_trace (TlSession *self, TlTrace *trace, TlShading *shading);

/* Lets go of the trace, as for a log that has no view. */
void tl_session_clear (TlSession *self);

guint tl_session_get_n_panels (TlSession *self);

/* Returns: (transfer none) (nullable) */
TlPanel *tl_session_get_panel (TlSession *self, guint position);

/* The active panel is the one that the overview, the charts and the selection are about.
 * Returns: (transfer none) (nullable): NULL without a trace */
TlPanel *tl_session_get_active (TlSession *self);
guint tl_session_get_active_position (TlSession *self);
void tl_session_set_active (TlSession *self, guint position);

/* Puts a view of @trace in place of the panel at @position, or below the last. It does nothing if
 * that place is no longer for that trace. */
void tl_session_put_panel (TlSession *self, guint position, TlTrace *trace, TlShading *shading);
void tl_session_remove_panel (TlSession *self, guint position);

/* The rest need a trace. */

/* Shows the active panel and, below it, the view of @shading from another run. Each of the two has
 * its own rows, and can change its view, but no more can be stacked. */
void tl_session_compare (TlSession *self, TlTrace *trace, TlShading *shading);
gboolean tl_session_is_comparing (TlSession *self);

/* Returns: (transfer none): the flags of the panel at @position, which the state has only while
 * its run is active */
TlRowFlags tl_session_get_rows (TlSession *self, guint position);

TlRange tl_session_get_extent (TlSession *self);

/* @window is brought within the extent. Returns: whether that was a change */
gboolean tl_session_zoom (TlSession *self, TlRange window, TlStep step);

/* Zooms to rows as well. @rows_outside: (nullable) (transfer full) */
void tl_session_zoom_rows (TlSession *self, TlRange window, GBytes *rows_outside);

gboolean tl_session_can_travel (TlSession *self, gboolean forward);
void tl_session_travel (TlSession *self, gboolean forward);

/* Selects @span, opens the groups around it, and has the timeline scroll to it. */
void tl_session_select (TlSession *self, TlSpanRef span);

/* Moves the window as little as it takes to show @range well. */
void tl_session_reveal (TlSession *self, TlRange range);

/* Selects and reveals the highlighted span after the selection, or before it. */
void tl_session_step (TlSession *self, gboolean forward);

/* Highlights the dependencies before and after the selection; without any, ends such a highlight.
 */
void tl_session_highlight_chain (TlSession *self);

/* Replaces the highlight, but keeps the search. */
void tl_session_set_highlight (TlSession *self, const TlHighlight *highlight);

/* The same, except that what is highlighted already is turned off. */
void tl_session_toggle_highlight (TlSession *self, const TlHighlight *highlight);
