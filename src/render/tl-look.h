/* How a trace is looked at: all that decides a figure, or restores a window. The window, a saved
 * view and the command line each fill one in. It goes by names, so it outlasts the trace in memory;
 * a name that the trace lacks is passed over.
 *
 * A new member needs a line here, a row in the table of tl-look-members.c, and a line each way in
 * the window's tl-session-look.c. */
#pragma once

#include "tl-figure.h"

#define TL_MAX_STACKED_VIEWS 6

typedef struct {
  GStrv hidden; /* these four are from tl_look_name_flags() */
  GStrv outside;
  GStrv pinned;
  GStrv collapsed;
  GBytes *hidden_levels;
} TlLookRows;

/* Any pointer may be NULL. The look owns them all. */
typedef struct {
  char *trace;        /* paths are absolute, or from the current folder */
  GStrv options;      /* the reader's, as KEY=VALUE, */
  GStrv option_files; /* and those whose value is a path */
  GStrv side_files;   /* the trace's that are not beside it, or their folder */

  GStrv views; /* from the top; none for the trace's default view */
  guint active;
  char *compared; /* the path of a second run. Then the first view is the trace's, and the last is
                     its. */
  gboolean correct_clocks;
  gint64 from; /* both from the start of the trace, as on the ruler */
  gint64 to;

  TlLookRows rows;
  TlLookRows compared_rows;
  gboolean by_load;
  gboolean fit_rows;
  double lane_height; /* or 0 for what suits. A figure's rows always fill it. */

  guint colour_by; /* a TlColourBy, or TL_NONE for each view's own */
  TlColours *colours;
  char *search;
  struct {
    char *kind;
    char *name;
    char *whole_name;
    gboolean on_path;
    char *row;
    guint more_rows;
    guint chain;
    double low;
    double high;
  } highlight; /* a TlHighlight of the active view */

  TlDetail detail;
  guint limit;
  TlLinkTimes link_times;
  TlChartSettings charts;
  GArray *markers;

  char *plot;     /* the id of one, or TL_MOSAIC_ID, if plots are shown in place of the views */
  GStrv overlays; /* the paths of further logs */
  TlFigureSettings figure;
} TlLook;

/* Returns: (transfer full): all of the default view, as it first appears */
TlLook *tl_look_new (void);
void tl_look_free (TlLook *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlLook, tl_look_free)

/* Returns: (transfer full): all of the reader's options, then @overrides (nullable) in place of
 * those with the same keys */
GStrv tl_look_dup_options (const TlLook *self, GStrv overrides);

/* Checks that writing to @path would replace none of the look's traces. */
gboolean tl_look_check_spares (const TlLook *self, const char *path, GError **error);

/* Returns: (transfer none): the rows of the view at @position in the stack */
static inline TlLookRows *
tl_look_get_rows (const TlLook *self, guint position)
{
  return (TlLookRows *) (self->compared != NULL && position > 0 ? &self->compared_rows
                                                                : &self->rows);
}

typedef enum {
  TL_NAMES_OF_ROWS,
  TL_NAMES_OF_GROUPS,
} TlNamesOf;

/* The second row named “a” goes by “a #2”, and so on.
 * Returns: (transfer full) (nullable): the names of those that @flags (nullable) is set for */
GStrv tl_look_name_flags (const TlView *view, TlNamesOf what, GBytes *flags);

/* The reverse. Returns: (transfer full) (nullable) */
GBytes *tl_look_find_flags (const TlView *view, TlNamesOf what, GStrv names);

/* A window that reaches the end of @extent keeps doing so when the trace grows. */
void tl_look_set_window (TlLook *self, TlRange extent, TlRange window);
TlRange tl_look_get_window (const TlLook *self, TlRange extent);

/* Applies --from and --to, either of which may be NULL. */
gboolean tl_look_parse_window (TlLook *self, TlRange extent, const char *from, const char *to,
                               GError **error);

void tl_look_set_highlight (TlLook *self, const TlView *view, const TlHighlight *highlight);

/* Shades the view at @position in the stack. Blocks, unless @known (nullable) is right already.
 * The critical path is highlighted only if @context brings it. Returns: (transfer full) */
TlShading *tl_look_shade (const TlLook *self, guint position, TlIndex *index,
                          const TlShadingContext *context, TlShading *known,
                          GCancellable *cancellable, GError **error);

/* Returns: the time axis that @shadings share, one for each of the look's views */
TlRange tl_look_get_extent (const TlLook *self, const GPtrArray *shadings);

/* @shadings may be empty. Returns: (transfer full): a figure, which then still needs its plots */
TlFigure *tl_look_make_figure (const TlLook *self, const GPtrArray *shadings);
