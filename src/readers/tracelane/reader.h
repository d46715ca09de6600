/* The interface between Tracelane and its readers.
 *
 * A reader is a shared module that defines tl_reader_entry(). It links to no library of
 * Tracelane's: the program that loads it provides the tl_ functions.
 *
 * What the host passes to one of a reader's functions is the host's, and is valid until that
 * returns. A struct of an older host may be shorter: check its size before reading a later member.
 */
#pragma once

#include <tracelane/builder.h>
#include <tracelane/plots.h>

G_BEGIN_DECLS

/* Changes only when an existing reader would break. */
#define TL_READER_ABI 1

/* How much of a file probe() sees. */
#define TL_PROBE_SIZE (256 * 1024)

/* Input: a file's bytes in order, decompressed. One thread at a time may use each. */

typedef struct _TlInput TlInput;

/* Fills @buffer; less than @size means that the file has ended. A compressed file that is cut
 * short ends at its last whole block, and the host warns of it. Cancelling is an error, and
 * progress is reported from here. Returns: the bytes read, or -1 on an error */
TL_API gssize tl_input_read (TlInput *self, void *buffer, gsize size, GError **error);

/* Starts again from the first byte. */
TL_API gboolean tl_input_rewind (TlInput *self, GError **error);

/* Returns: (transfer none): the path that was opened */
TL_API const char *tl_input_get_path (TlInput *self);

/* Returns: (transfer none) (nullable): what the user set for one of the reader's options */
TL_API const char *tl_input_get_option (TlInput *self, const char *key);

/* Returns: (transfer none) (nullable): to check during long work that does not read */
TL_API GCancellable *tl_input_get_cancellable (TlInput *self);

/* Opens another file of the same trace. If there is none, the error is G_IO_ERROR_NOT_FOUND. For a
 * @path beside the input, a file of that name that the user gave from elsewhere comes first.
 * Returns: (transfer none): its input, valid as long as @self */
TL_API TlInput *tl_input_open_side (TlInput *self, const char *path, GError **error);

/* Folders: where an output of several files goes. */

typedef struct _TlFolder TlFolder;

/* Writes a whole file, into @subfolder unless that is NULL. Both names must be plain: with no
 * slash, and no dot at the start. It replaces any file of that name except the trace. */
TL_API gboolean tl_folder_write (TlFolder *self, const char *subfolder, const char *name,
                                 const void *data, gsize size, GError **error);

/* Copies: a trace that is written again. Its files appear only once all are whole. */

typedef struct _TlCopy TlCopy;

/* Says that @original is one of the trace's files. It is TL_ERROR_USAGE if the copy would replace
 * it. */
TL_API gboolean tl_copy_spare (TlCopy *self, TlInput *original, GError **error);

/* Spares @original, and copies it to the copy's name with @suffix in place of its own. For NULL,
 * an older file of that name goes, since it would be taken for part of the copy. */
TL_API gboolean tl_copy_add_side (TlCopy *self, const char *suffix, TlInput *original,
                                  GError **error);

/* Readers */

typedef struct {
  gsize size;
  const char *path;
  const guint8 *head; /* the first bytes, decompressed, then a NUL */
  gsize length;
  gboolean whole; /* the head is all of the file */
  guint32 reserved;
} TlProbe;

/* Scores for probe(). The highest reads the file. */
enum {
  TL_PROBE_NO = 0,
  TL_PROBE_MAYBE = 25,
  TL_PROBE_LIKELY = 50,
  TL_PROBE_SURE = 100,
};

typedef struct {
  gsize size;
  const char *value;
  const char *title;
} TlReaderChoice;

/* Lists end in NULL. Text for people is already translated. */
typedef struct {
  gsize size;
  const char *key;
  const char *title;
  const char *description;
  /* (nullable): what the window's menu offers; without any, the value is a file's path */
  const TlReaderChoice *const *choices;
} TlReaderOption;

/* A kind of file that a reader can write about a trace that it has read. */
typedef struct {
  gsize size;
  const char *id;
  const char *title;
  const char *suffix; /* of the file's name, with its dot; NULL for a folder of files */
} TlReaderOutput;

/* The id of the folder of files that “tracelane-cli tables --extract” asks for. */
#define TL_OUTPUT_EXTRACT "extract"

/* The id of the whole trace on corrected clocks, which “tracelane-cli skew --write” asks for. */
#define TL_OUTPUT_RETIMED "retimed"

typedef struct {
  gsize size;
  const char *output; /* the id of one of the reader's outputs */
  gint64 from;        /* the time to cover, on the clock of the base view */
  gint64 to;
  const guint32 *rows; /* (nullable): rows of the base view, in any order; NULL for all */
  gsize n_rows;
  TlFolder *folder; /* for an output without a suffix, which covers the trace and gets no stream */

  /* Only for TL_OUTPUT_RETIMED, which covers the trace: */
  TlInput *input;           /* the file that was read, from its start */
  const TlClockSkew *skews; /* for each clock of the base view; one if it names none */
  gsize n_skews;
  TlCopy *copy;
} TlWriteRequest;

typedef struct {
  gsize size;
  guint abi;
  const char *id;
  const char *version; /* a trace that another version put in the cache is read again */
  const char *title;
  const char *how_to_record;            /* (nullable): a command for the empty window to show */
  const TlReaderOption *const *options; /* (nullable) */

  /* Returns a score for the file's first bytes. */
  int (*probe) (const TlProbe *probe);

  /* Fills @trace. An error gives the line or offset, and the host adds the file's name. What can
   * be read in part is a success, with a warning. A wrong option is TL_ERROR_USAGE. */
  gboolean (*read) (TlInput *input, TlTrace *trace, GError **error);

  /* (nullable): fills a view that read() declared, from the columns that it kept. Several calls
   * may run at once. */
  gboolean (*build_view) (const TlTrace *trace, const char *id, TlViewBuilder *builder,
                          GCancellable *cancellable, GError **error);

  const TlReaderOutput *const *outputs; /* (nullable) */

  /* (nullable) without outputs: writes one of them to @stream, which it leaves open. A request that
   * the output cannot express is TL_ERROR_USAGE. */
  gboolean (*write) (const TlTrace *trace, const TlWriteRequest *request, GOutputStream *stream,
                     GCancellable *cancellable, GError **error);

  /* (nullable): tells more of the span or mark @id of the view @view, from the columns that read()
   * kept. Returns: (transfer full) (nullable): titles and values in turn, for g_strfreev() */
  GStrv (*describe_span) (const TlTrace *trace, const char *view, guint32 id);

  /* (nullable): whether reading a file named @name would look for @side_name beside it, so that the
   * two are one trace when opened together. Neither has a folder. It must not block. */
  gboolean (*has_side_file) (const char *name, const char *side_name);
} TlReader;

/* Defined by the reader, and called once. Returns: (transfer none): a struct that lasts for
 * ever, as does all that it points to */
TL_API const TlReader *tl_reader_entry (void);

G_END_DECLS
