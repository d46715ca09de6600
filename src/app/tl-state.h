/* How a trace is being looked at: the one state that every pane follows. */
#pragma once

#include "tl-figure-settings.h"

/* Which part of the state has changed. */
typedef enum {
  TL_CHANGE_PANELS = 1 << 0, /* the trace, its views on show, or which of them is active */
  TL_CHANGE_WINDOW = 1 << 1,
  TL_CHANGE_FILTER = 1 << 2,  /* the rows and levels that count */
  TL_CHANGE_LAYOUT = 1 << 3,  /* their order and height, pins, collapsed groups, arrows, markers */
  TL_CHANGE_SHADING = 1 << 4, /* what is coloured by, and the highlight */
  TL_CHANGE_PALETTE = 1 << 5,
  TL_CHANGE_DETAIL = 1 << 6,
  TL_CHANGE_CHARTS = 1 << 7,
  TL_CHANGE_SELECTION = 1 << 8,
  TL_CHANGE_HOVER = 1 << 9,
  TL_CHANGE_RESULTS = 1 << 10, /* a panel's background work has come in */
  TL_CHANGE_ALL = (1 << 11) - 1,
} TlChange;

/* What Back and Forward restore. */
typedef struct {
  TlRange window;
  GBytes *rows_outside; /* (nullable): a flag for each row that was zoomed past */
} TlZoom;

/* All that the state says about rows and levels. */
typedef struct {
  GBytes *outside;
  GBytes *hidden;
  GBytes *hidden_levels;
  GBytes *pinned;
  GBytes *collapsed;
} TlRowFlags;

/* Flags are NULL when none is set, and are about the rows of the active panel's run. */
typedef struct {
  TlRange extent; /* of the time axis; the session keeps it */
  gboolean correct_clocks;
  TlZoom zoom;
  double pivot;      /* how far along the window the pointer is, or the middle */
  gboolean pointing; /* the pointer is over the lanes */
  GBytes *hidden_rows;
  GBytes *hidden_levels;
  GBytes *pinned;
  GBytes *collapsed;
  gboolean by_load;
  TlLinkTimes link_times;
  double lane_height; /* or one of TL_LANES_… */
  TlColourBy colour_by;
  TlHighlight highlight; /* its ids and measures are the active panel's; the rest holds for all */
  const TlTheme *theme;
  TlColours *colours; /* (nullable) */
  TlDetail detail;
  guint limit;
  TlChartSettings charts;
  GArray *markers; /* (nullable): TlMarker */
  TlFigureSettings figure;
  TlSpanRef selection; /* these two are in the active panel */
  TlSpanRef hover;
} TlState;
