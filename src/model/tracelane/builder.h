/* The builders that a reader fills. Readers include <tracelane/reader.h>, which includes this.
 *
 * Times are nanoseconds on the file's own clock. Strings and arrays are copied, so the caller
 * keeps what it passes. Every function is safe from any thread unless it says otherwise.
 *
 * A struct that starts with its own size only ever grows, by members for which 0 means what it did
 * without them. It must not end in padding, which an older reader does not clear: a member called
 * “reserved” fills that, and is left 0. Enums only grow too. */
#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

#define TL_API __attribute__ ((visibility ("default")))

/* No group, row, kind or colour. */
#define TL_NONE G_MAXUINT32

#define TL_MAX_TIME ((G_GINT64_CONSTANT (1) << 62) - 1)
#define TL_MAX_ROWS (1 << 22)
#define TL_MAX_SPAN_ID G_MAXINT32
#define TL_MAX_LEVELS (1 << 16)
#define TL_MAX_NAME_LENGTH (1 << 20)

#define TL_ERROR (tl_error_quark ())

typedef enum {
  TL_ERROR_INVALID, /* the file is not what its format says */
  TL_ERROR_LIMIT,   /* the file is past a stated limit, or memory ran out */
  TL_ERROR_USAGE,   /* an option or an id that the user gave is wrong */
} TlError;

TL_API GQuark tl_error_quark (void);

/* Columns: growing runs of bytes without pointers, which in a large trace lie in a mapped file. One
 * thread at a time may write to each. Growth fails if memory runs out or the work is cancelled. */

typedef struct _TlColumn TlColumn;

TL_API gboolean tl_column_append (TlColumn *self, const void *data, gsize size, GError **error);

/* Adds @size bytes, which the caller fills. */
TL_API gboolean tl_column_grow (TlColumn *self, gsize size, GError **error);

/* Only for a column from tl_view_builder_new_scratch(). */
TL_API void tl_column_free (TlColumn *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlColumn, tl_column_free)

/* @size: (out) (optional).
 * Returns: (transfer none) (nullable): the bytes, aligned as by malloc(), which move when the
 * column grows; NULL only if there are none */
TL_API void *tl_column_get_data (const TlColumn *self, gsize *size);

/* For what grows with the file but cannot be a column. Like g_try_realloc(), to a larger size. It
 * fails while some memory is still left, because the kernel would sooner kill the process than
 * refuse it. Returns: (transfer full) (nullable): for g_free(); on failure @data is untouched */
TL_API void *tl_memory_grow (void *data, gsize old_size, gsize size, GError **error);

/* Calls @destroy on @data, which holds @size bytes. Giving back much takes long, so that is left to
 * another thread, and neither cancelling nor closing waits for it. */
TL_API void tl_memory_dispose (GDestroyNotify destroy, gpointer data, guint64 size);

/* Threads */

/* @worker is below tl_parallel_get_n_workers(), and no two running calls share one. */
typedef void (*TlParallelFunc) (gsize item, guint worker, gpointer data);

TL_API guint tl_parallel_get_n_workers (void);

/* Calls @func for each item, started in order on all cores, and returns when all are done. */
TL_API void tl_parallel_for (gsize n_items, TlParallelFunc func, gpointer data);

/* Views */

/* The words in which a view's spans, rows and groups are counted. */
typedef enum {
  TL_NOUN_SPAN,
  TL_NOUN_ROW,
  TL_NOUN_GROUP,
  TL_NOUN_TASK,
  TL_NOUN_WORKER,
  TL_NOUN_EXECUTOR,
  TL_NOUN_BURST,
  TL_NOUN_CALL,
  TL_NOUN_THREAD,
  TL_NOUN_PROCESS,
  TL_NOUN_PROCESSOR,
} TlNoun;

/* What the number on each span of a view means. Views that have one are drawn on a gradient. */
typedef enum {
  TL_MEASURE_NONE,
  TL_MEASURE_DURATION, /* the span's own length: batches carry no values */
  TL_MEASURE_VALUE,    /* every batch carries values */
} TlMeasure;

typedef struct {
  gsize size;
  const char *id;
  const char *title;
  TlNoun span_noun;
  TlNoun row_noun; /* 0 is TL_NOUN_ROW here, and TL_NOUN_GROUP in the next */
  TlNoun group_noun;
  /* (nullable): a view made during read(), whose groups, rows, links, extent and useful time
   * this one shares. Its rows are numbered in their final order. */
  const char *base;
  TlMeasure measure;
  const char *unit; /* (nullable): of TL_MEASURE_VALUE */
  /* (nullable): a view that reads the same data another way, and the title of the switch to it */
  const char *alternative;
  const char *alternative_title;
  gboolean unlisted;         /* reached only by its id, or as an alternative */
  gboolean has_dependencies; /* its links join spans, rather than carry data */
  gboolean shows_balance;    /* its histogram by row tells how evenly work is shared */
  gboolean fit_rows; /* it opens with all rows in sight, because its colours say what names would */
  gboolean colour_by_name; /* its kinds tell too little to open on */
  guint32 reserved;
} TlViewInfo;

typedef struct {
  gsize size;
  const char *name;
  guint32 group; /* or TL_NONE */
  gint64 order;  /* rows are sorted by this, stably; it must keep each group's rows together */
  guint32 clock; /* 0 in a view that names no clocks */
  guint32 reserved;
} TlRowInfo;

/* How a clock errs: recorded = true × (1 + drift) + offset. It comes in arrays, so never grows. */
typedef struct {
  gint64 offset;
  double drift; /* between -0.5 and 0.5 */
} TlClockSkew;

/* Returns: the true time, to the nanosecond. Times keep their order, and stay within TL_MAX_TIME.
 */
TL_API gint64 tl_clock_skew_correct (const TlClockSkew *self, gint64 recorded);

typedef struct {
  gsize size;
  const char *name;
  gboolean useful;
  gboolean has_colour;
  guint32 colour; /* 0xRRGGBB */
  gboolean has_value;
  gint64 value; /* the file's own number for this kind */
} TlKindInfo;

/* Let the builder choose: each span goes to the first lane where it fits. */
#define TL_LEVEL_ANY TL_NONE

/* Spans of one row. Batches may come in any order; time order is fastest. A span that overlaps
 * another of its level moves to a further lane. No end may precede its start. */
typedef struct {
  gsize size;
  guint32 row;
  guint32 level;
  gsize n_spans;
  const gint64 *starts;
  const gint64 *ends;
  const guint32 *labels; /* from tl_view_builder_intern_label() of the same builder */
  const double *values;  /* finite; only with TL_MEASURE_VALUE */
  /* (nullable): the reader's own numbers for the spans, up to TL_MAX_SPAN_ID; 0 is none. Links and
   * describe_span() refer to them. They should be dense, because they index arrays. */
  const guint32 *ids;
  gboolean open_ended; /* these never ended, and run to the end of the trace */
  guint32 reserved;
} TlSpanBatch;

/* A message or a dependency. Logical times are when the program asked; physical ones are when
 * the data left and arrived. It may grow, since its size is passed with it. */
typedef struct {
  guint32 from_row;
  guint32 to_row;
  gint64 logical_send;
  gint64 logical_receive;
  gint64 physical_send;
  gint64 physical_receive;
  gint64 bytes;
  gint64 tag;
  guint32 from_span; /* the ids of the spans at its ends, or 0 */
  guint32 to_span;
} TlLink;

typedef struct _TlViewBuilder TlViewBuilder;

/* These five return ids that count from 0. Past a limit they return 0 and keep an error, which the
 * next tl_view_builder_add_spans() or the end of the read reports. Bytes that are not UTF-8 become
 * U+FFFD. Only labels are looked up: the others make a new entry on each call. */
TL_API guint32 tl_view_builder_add_clock (TlViewBuilder *self, const char *name);
TL_API guint32 tl_view_builder_add_group (TlViewBuilder *self, guint32 parent, const char *name);
TL_API guint32 tl_view_builder_add_row (TlViewBuilder *self, const TlRowInfo *info);
TL_API guint32 tl_view_builder_add_kind (TlViewBuilder *self, const TlKindInfo *info);
TL_API guint32 tl_view_builder_intern_label (TlViewBuilder *self, const char *name, gsize length,
                                             guint32 kind);

/* For a kind whose meaning is known only once the file has been read. */
TL_API void tl_view_builder_set_kind (TlViewBuilder *self, guint32 kind, const TlKindInfo *info);

/* Widens the view beyond its spans, to a start and end that the file declares. */
TL_API void tl_view_builder_set_extent (TlViewBuilder *self, gint64 from, gint64 to);

/* A batch that is refused adds nothing. */
TL_API gboolean tl_view_builder_add_spans (TlViewBuilder *self, const TlSpanBatch *batch,
                                           GError **error);

/* @link_size is sizeof (TlLink). */
TL_API gboolean tl_view_builder_add_links (TlViewBuilder *self, const TlLink *links, gsize n_links,
                                           gsize link_size, GError **error);

/* For working data that grows with the trace, and so may not fit in memory.
 * Returns: (transfer full): an empty column, for tl_column_free() */
TL_API TlColumn *tl_view_builder_new_scratch (TlViewBuilder *self);

/* Marks and counters are not spans, but are built like them, with kinds and labels of their own.
 * They do not widen the view. Both builders belong to @self, which must have no base. */

/* Its rows are those of @self, under the same ids. Each span is an instant, on level 0.
 * Returns: (transfer none) */
TL_API TlViewBuilder *tl_view_builder_get_marks (TlViewBuilder *self);

/* Each of its rows is a step curve, and each span, on level 0 and with a value, is a step.
 * Returns: (transfer none) */
TL_API TlViewBuilder *tl_view_builder_get_counters (TlViewBuilder *self);

/* Traces */

/* A reader writes to a trace during read(), and only looks at it afterwards. */
typedef struct _TlTrace TlTrace;

/* Adds a view that is filled now. The first view is the default.
 * Returns: (transfer none): its builder, valid until read() returns */
TL_API TlViewBuilder *tl_trace_begin_view (TlTrace *self, const TlViewInfo *info);

/* Adds a view that build_view() fills when it is asked for. */
TL_API void tl_trace_declare_view (TlTrace *self, const TlViewInfo *info);

TL_API void tl_trace_set_default_view (TlTrace *self, const char *id);

/* Tells the user what was left out or guessed. */
TL_API void tl_trace_warn (TlTrace *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Adds a line to the file's properties, such as its dialect or date. */
TL_API void tl_trace_add_fact (TlTrace *self, const char *title, const char *value);

/* Says that a reader's option matters to this file, so that the window offers it. */
TL_API void tl_trace_offer_option (TlTrace *self, const char *key);

/* Says that a side file was not found, so that the window offers to look in another folder. Warn as
 * well, of what is lost without it. */
TL_API void tl_trace_ask_for_side_file (TlTrace *self);

/* Makes or finds a column for data that later views need.
 * Returns: (transfer none): the column, which lives as long as the trace */
TL_API TlColumn *tl_trace_keep (TlTrace *self, const char *name);

/* Not while another thread may call tl_trace_keep(). @size: (out) (optional).
 * Returns: (transfer none) (nullable): the bytes kept under @name. After read() they last as long
 * as the trace, and must not be written to. */
TL_API const void *tl_trace_get_kept (const TlTrace *self, const char *name, gsize *size);

G_END_DECLS
