/* The panes below the timeline. Each is a query, a painter and a way to point at the result, so the
 * window and figures need to know nothing more about it. */
#pragma once

#include "tl-scene.h"

#define TL_DEFAULT_RANKS 20
#define TL_MAX_RANKS 500

typedef enum {
  TL_PANE_TIMELINE,
  TL_PANE_OVERVIEW,
  TL_PANE_LOAD,
  TL_PANE_RANK, /* this and the rest are charts */
  TL_PANE_DURATIONS,
  TL_PANE_SPREAD,
  TL_PANE_PARALLELISM,
  TL_PANE_MESSAGES,
  TL_PANE_COUNTERS,
  TL_N_PANES,
} TlPane;

/* By TlPane, then NULL. */
extern const char *const tl_pane_ids[];

/* Returns: (transfer none) */
const char *tl_pane_get_title (TlPane pane);

/* Returns: whether @view has data for @pane */
gboolean tl_pane_suits (TlPane pane, const TlView *view);

typedef struct {
  guint n_ranks;
  gboolean in_bytes; /* messages are weighed rather than counted */
  gboolean profile;  /* the summary shows the profile, rather than its other tables */
} TlChartSettings;

/* What lies under a point, and what a click there leads to. */
typedef struct {
  TlRect rect;
  char *text; /* plain; the caller frees it */
  TlSpanRef span;
  TlHighlight highlight;
} TlChartPick;

#define TL_NO_CHART_PICK ((TlChartPick){ .span = TL_NO_SPAN, .highlight = TL_NO_HIGHLIGHT })

/* Equal cells. Pointing at the middle of each finds all that a chart has to tell. */
typedef struct {
  TlRect rect;
  guint n_columns;
  guint n_rows;
} TlChartCells;

typedef struct {
  /* May scan the window. Returns: (transfer full) (nullable): NULL if cancelled */
  gpointer (*query) (TlScope *scope, TlRange window, const TlChartSettings *settings,
                     GCancellable *cancellable);
  GDestroyNotify free;

  /* Paints title and axes too, all within @rect. */
  void (*paint) (gconstpointer result, TlPainter *painter, TlRect rect, const TlPalette *palette);

  /* Leaves @pick as it is if there is nothing at the point. */
  void (*pick) (gconstpointer result, const TlView *view, TlRect rect, double x, double y,
                TlChartPick *pick);

  TlChartCells (*divide) (gconstpointer result, TlRect rect);
} TlChart;

/* Returns: (transfer none) (nullable): NULL for a pane that is not a chart */
const TlChart *tl_chart_get (TlPane pane);
