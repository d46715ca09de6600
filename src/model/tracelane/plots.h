/* Tables and plots, for logs that hold figures rather than times. Readers include
 * <tracelane/reader.h>, which includes this.
 *
 * A reader describes them during read(), and Tracelane lays them out and paints them. The rules of
 * builder.h hold: everything is copied, and structs start with their size and only grow. One thread
 * at a time may fill each table or plot. Text for people is already translated, and is never
 * markup. */
#pragma once

#include <tracelane/builder.h>

G_BEGIN_DECLS

/* Tables */

typedef enum {
  TL_CELL_TEXT,
  TL_CELL_COUNT,
  TL_CELL_ID,       /* an integer that is no amount, so its digits are not grouped */
  TL_CELL_DURATION, /* integer nanoseconds */
  TL_CELL_TIME,     /* integer nanoseconds on the file's clock, shown from the table's origin */
  TL_CELL_FRACTION, /* real, shown as a percentage */
  TL_CELL_REAL,     /* JSON and CSV get the fewest digits that read back as the same number */
} TlCellType;

/* An integer cell with nothing to say. For text that is NULL, and for a real NAN or an infinity. */
#define TL_NO_INTEGER G_MININT64

/* It comes in arrays, so never grows. */
typedef union {
  const char *text;
  gint64 integer;
  double real;
} TlCell;

typedef struct {
  gsize size;
  const char *id;
  const char *title;
} TlTableInfo;

typedef struct {
  gsize size;
  const char *id;    /* for JSON and CSV, such as “time_s” */
  const char *title; /* for people, such as “Time (s)” */
  TlCellType type;
  guint32 reserved;
} TlTableColumnInfo;

typedef struct _TlTable TlTable;

/* An id that is taken, here and for columns and plots, gets a suffix: “-2”, “-3” and so on.
 * Returns: (transfer none): an empty table, to fill before read() returns */
TL_API TlTable *tl_trace_add_table (TlTrace *self, const TlTableInfo *info);

/* All columns come before the first row. */
TL_API void tl_table_add_column (TlTable *self, const TlTableColumnInfo *info);

/* Adds a row: one cell per column. */
TL_API void tl_table_append (TlTable *self, const TlCell *cells);

/* Totals: what two logs are compared by, in place of spans. */

/* Neither number is negative. Calls with the same name add up. */
TL_API void tl_trace_add_total (TlTrace *self, const char *name, gint64 count, gint64 nanoseconds);

/* @nanoseconds: or TL_NO_INTEGER. A reader with totals calls this once, even if there are none. */
TL_API void tl_trace_set_wall_time (TlTrace *self, gint64 nanoseconds);

/* Plots */

/* Each says which arrays of a series it reads. */
typedef enum {
  TL_PLOT_LINES,     /* x, y, and optionally low and high: points joined in the order given */
  TL_PLOT_BARS,      /* labels, y, and optionally low and high: series share a label's place */
  TL_PLOT_SCATTER,   /* x, y, and optionally labels, low and high */
  TL_PLOT_HISTOGRAM, /* x: samples, which Tracelane sorts into bins and counts along y */
  TL_PLOT_HEAT_MAP,  /* x, y, values: a cell per point, reaching half way to the next x and y */
} TlPlotType;

/* An axis fits the points that are drawn, unless it has limits. Points beyond the limits of x or y
 * are not drawn and do not stretch the other axis. Values beyond those of a colour scale take the
 * colour of its end, and hovering still gives them exactly. */
typedef struct {
  gsize size;
  const char *title; /* (nullable): “Latency” */
  const char *unit;  /* (nullable): “µs” */
  gboolean log;      /* what is not above 0 is left out, and the plot says so */
  gboolean bytes;    /* ticks are powers of two, written as 64 KiB; it needs no unit */
  gboolean integer;  /* no ticks between whole numbers */
  gboolean has_min;
  gboolean has_max;
  double min;
  double max;
} TlAxisInfo;

typedef struct {
  gsize size;
  /* The same measurement should have the same id in every file, because files are overlaid by id.
   * “mosaic” is taken. */
  const char *id;
  const char *title;
  const char *note;  /* (nullable): a sentence under the title, on how to read the plot */
  const char *group; /* (nullable): the heading over its family, in lists and in the mosaic */
  TlPlotType type;
  const TlAxisInfo *x;      /* (nullable); for bars, only the title of their labels */
  const TlAxisInfo *y;      /* (nullable); for bars, their length, whichever way they lie */
  const TlAxisInfo *colour; /* (nullable): a heat map's scale */
  const char *range_title;  /* (nullable): what low and high are, such as “1st to 9th decile” */
  gboolean horizontal;      /* bars lie down, which leaves room for long labels */
  gboolean stacked;         /* bars of one label are parts of a whole: never times that overlap */
  gboolean not_in_mosaic;   /* a detail that would crowd out the plots that matter */
  gboolean ranked;          /* labels go by their longest bar, also when files are overlaid */
} TlPlotInfo;

/* Arrays hold @n_points each, and those that the plot does not read may be NULL. NAN is a value
 * that the log does not give: a gap in a line, an empty cell, a point without a range. */
typedef struct {
  gsize size;
  const char *name; /* (nullable): for the legend */
  gsize n_points;
  const double *x;
  const double *y;
  const double *low; /* the range around y */
  const double *high;
  const double *values;
  const char *const *labels;
  const char *const *hints; /* (nullable), as is each: lines to add to a point's hover text */
  /* A line of x and y to compare with, on any plot but bars. On a heat map it stretches no axis. */
  gboolean reference;
  guint32 reserved;
} TlSeriesInfo;

typedef struct _TlPlot TlPlot;

/* Plots are listed in the order in which they are added, each group together.
 * Returns: (transfer none): an empty plot, to fill before read() returns */
TL_API TlPlot *tl_trace_add_plot (TlTrace *self, const TlPlotInfo *info);

/* A heat map with several series of cells is drawn as one panel for each, on the same scales. A
 * reference line belongs to the cells that were added before it. */
TL_API void tl_plot_add_series (TlPlot *self, const TlSeriesInfo *info);

G_END_DECLS
