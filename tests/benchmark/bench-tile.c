/* Repeats a real Paraver trace in time, about as fast as a disk takes it. */
#include <glib/gstdio.h>

#include "bench.h"
#include "tl-input.h"

#define SOURCE "epoch_8proc"
#define MAX_DIGITS 20

/* Text that every copy repeats, and then a time. */
typedef struct {
  gsize length;
  guint64 time;
} Piece;

typedef struct {
  GString *preamble;
  GString *text;
  GArray *pieces;
  gsize n_placed; /* the bytes of the text that belong to a piece */
} Pattern;

static gboolean
is_time (char record, guint field)
{
  return field == 5 || (field == 6 && record != '2') ||
         (record == '3' && (field == 11 || field == 12));
}

static void
add_line (Pattern *self, const char *line, const char *end)
{
  char record = line[0];

  if (record < '1' || record > '3' || line[1] != ':') {
    g_string_append_len (self->preamble, line, end - line);
    return;
  }
  for (guint field = 0; line < end; field++) {
    gsize length = strcspn (line, ":\n");

    if (is_time (record, field)) {
      Piece piece = { self->text->len - self->n_placed, g_ascii_strtoull (line, NULL, 10) };

      g_array_append_val (self->pieces, piece);
      self->n_placed = self->text->len;
    } else {
      g_string_append_len (self->text, line, (gssize) length);
    }
    g_string_append_c (self->text, line[length]);
    line += length + 1;
  }
}

/* Returns: the bytes that one copy takes in @buffer */
static gsize
format_copy (const Pattern *self, guint64 shift, char *buffer)
{
  const char *text = self->text->str;
  char *at = buffer;

  for (guint i = 0; i < self->pieces->len; i++) {
    Piece piece = g_array_index (self->pieces, Piece, i);
    guint64 time = piece.time + shift;
    char digits[MAX_DIGITS];
    gsize first = MAX_DIGITS;

    do
      digits[--first] = (char) ('0' + time % 10);
    while ((time /= 10) > 0);
    at = mempcpy (mempcpy (at, text, piece.length), digits + first, MAX_DIGITS - first);
    text += piece.length;
  }
  return (char *) mempcpy (at, text, self->text->len - self->n_placed) - buffer;
}

static void
write_copies (const char *trace, guint n_copies, FILE *file)
{
  g_autoptr (GString) preamble = g_string_new (NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GArray) pieces = g_array_new (FALSE, FALSE, sizeof (Piece));
  g_autofree char *buffer = NULL;
  Pattern pattern = { preamble, text, pieces };
  const char *date_end = strstr (trace, "):") + 2;
  char *line;
  guint64 duration = g_ascii_strtoull (date_end, &line, 10);

  for (char *end; (end = strchr (line, '\n')) != NULL; line = end + 1)
    add_line (&pattern, line, end + 1);
  fprintf (file, "%.*s%" G_GUINT64_FORMAT "%s", (int) (date_end - trace), trace,
           duration * n_copies, preamble->str);
  buffer = g_malloc (text->len + (gsize) pieces->len * MAX_DIGITS);
  for (guint copy = 0; copy < n_copies; copy++)
    fwrite (buffer, 1, format_copy (&pattern, copy * duration, buffer), file);
}

/* Returns: (transfer full): the text of one of the source's files, decompressed */
static char *
read_source (const BenchOptions *options, const char *suffix, GError **error)
{
  g_autofree char *path =
      g_strconcat (options->shared, "/corpus/paraver/data/" SOURCE, suffix, NULL);
  TlInputContext context = { NULL };
  g_autoptr (TlInput) input = tl_input_open (path, &context, error);
  g_autoptr (GString) text = g_string_new (NULL);
  char block[BUFSIZ];
  gssize length = -1;

  while (input != NULL && (length = tl_input_read (input, block, sizeof block, error)) > 0)
    g_string_append_len (text, block, length);
  return length == 0 ? g_string_free (g_steal_pointer (&text), FALSE) : NULL;
}

static gboolean
copy_side_file (const BenchOptions *options, const char *path, const char *suffix, GError **error)
{
  g_autofree char *text = read_source (options, suffix, error);
  g_autofree char *copy =
      g_strdup_printf ("%.*s%s", (int) (strlen (path) - strlen (".prv")), path, suffix);

  return text != NULL && g_file_set_contents (copy, text, -1, error);
}

gboolean
bench_tile_paraver (const BenchOptions *options, guint n_copies, const char *path, GError **error)
{
  g_autofree char *trace = read_source (options, ".prv.gz", error);
  FILE *file;

  if (trace == NULL || !copy_side_file (options, path, ".pcf", error) ||
      !copy_side_file (options, path, ".row", error))
    return FALSE;
  file = g_fopen (path, "wb");
  if (file != NULL)
    write_copies (trace, n_copies, file);
  return bench_finish_file (file, path, error);
}
