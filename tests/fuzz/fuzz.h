/* Takes any bytes as far through Tracelane as they will go. A fault ends the process. */
#pragma once

#include "tl-loader.h"
#include "tl-scene.h"

/* Of the picture: small, because painting is most of a run. */
#define FUZZ_WIDTH 480
#define FUZZ_HEIGHT 240

/* One run on one input. */
typedef struct {
  TlPainter *painter;
  guint32 dice;      /* seeded by the input, so that a run can be repeated */
  gboolean thorough; /* take every step, where the fuzzer takes a few for the sake of speed */
} FuzzRun;

typedef struct _FuzzTarget FuzzTarget;

struct _FuzzTarget {
  const char *id; /* also its folder in seeds/ and findings/ */
  void (*run) (const FuzzTarget *self, FuzzRun *run, const guint8 *data, gsize size);
};

/* fuzz-targets.c */

/* It ends with a NULL id. */
extern const FuzzTarget fuzz_targets[];

/* Returns: (transfer none) (nullable) */
const FuzzTarget *fuzz_target_find (const char *id);

void fuzz_target_run (const FuzzTarget *self, const guint8 *data, gsize size, gboolean thorough);

/* fuzz-files.c */

/* Parts the files of an input that holds several. */
#define FUZZ_FILE_SEPARATOR '\f'

/* Writes the file @name in a folder that lasts until exit; for NULL @data, removes it.
 * Returns: (transfer none): its path */
const char *fuzz_write_file (const char *name, const void *data, gsize size);

/* Returns: (transfer none): the path of a folder for output, with nothing in it */
const char *fuzz_empty_folder (void);

/* Writes @data as run.prv, then run.pcf and run.row if it has separators for them.
 * Returns: (transfer none): the path of run.prv */
const char *fuzz_write_paraver (const guint8 *data, gsize size);

/* Returns: (transfer full) */
GBytes *fuzz_read_file (const char *path);

/* Returns: (transfer full): @bytes, gzipped */
GBytes *fuzz_compress (GBytes *bytes);

/* Adds the paths of all files below @top, if it exists, to @paths. */
void fuzz_list_files (const char *top, GPtrArray *paths);

/* For tests. Returns: (transfer full): the paths of a target's seeds and fixtures */
GPtrArray *fuzz_list_fixtures (const char *id);

/* fuzz-trace.c and fuzz-view.c: each checks its argument, and asks all questions of it. */

void fuzz_trace (FuzzRun *run, TlTrace *trace);
void fuzz_figures (FuzzRun *run, TlTrace *trace); /* its text, tables and plots */
void fuzz_table (FuzzRun *run, const TlTable *table);
void fuzz_view (FuzzRun *run, const TlTrace *trace, TlView *view);
void fuzz_index (FuzzRun *run, TlIndex *index);

/* fuzz-analysis.c: clock skew, critical path and comparison. */

void fuzz_analyse (FuzzRun *run, const TlTrace *trace, TlIndex *index);
void fuzz_compare_totals (FuzzRun *run, const TlTrace *trace);

/* fuzz-look.c */

/* Reads a saved view, applies it to a trace of its own and paints the figure. */
void fuzz_look (FuzzRun *run, const guint8 *data, gsize size);

/* Returns: a number below @limit, or 0 if there is none */
static inline guint32
fuzz_roll (FuzzRun *run, guint32 limit)
{
  run->dice = run->dice * 1664525 + 1013904223;
  return (guint32) ((guint64) run->dice * limit >> 32);
}

/* Returns: whether to take a step that the fuzzer takes once in @odds times */
static inline gboolean
fuzz_takes (FuzzRun *run, guint32 odds)
{
  return fuzz_roll (run, odds) == 0 || run->thorough;
}

/* Text for people must be UTF-8, or GTK and Pango refuse it. @text: (nullable) */
static inline void
fuzz_check_text (const char *text)
{
  g_assert_true (text == NULL || g_utf8_validate (text, -1, NULL));
}

/* @text: (transfer full) (nullable) */
static inline void
fuzz_take_text (char *text)
{
  fuzz_check_text (text);
  g_free (text);
}

/* A refusal must give its reason. */
static inline void
fuzz_check_outcome (gboolean succeeded, const GError *error)
{
  g_assert_true (succeeded ? error == NULL : error != NULL && *error->message != '\0');
  fuzz_check_text (error != NULL ? error->message : NULL);
}
