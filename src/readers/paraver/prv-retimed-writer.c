/* A first pass finds the corrected trace's start and end, which the header needs, and the earliest
 * record of each chunk, which tells the sorter in the second what it can write. */
#include "prv-retimed-writer.h"

#include <glib/gi18n-lib.h>

#include "prv-fields.h"
#include "prv-files.h"
#include "prv-layout.h"
#include "prv-rows.h"
#include "prv-sorter.h"

#define CHUNK_SIZE (256 * 1024)
#define MAX_TIMES 4
#define MAX_DIGITS 20

/* Times here are in the file's unit. */
typedef struct {
  const char *start; /* of its digits */
  const char *end;
  gint64 recorded;
  gint64 corrected;
} Time;

typedef struct {
  Time times[MAX_TIMES];
  guint n_times;
} Record;

typedef struct {
  TlInput *input;
  const PrvHeader *header;
  const TlClockSkew *skews;
  const guint32 *clocks; /* by task */
  gint64 view_shift;     /* see PrvLayout */
  guint64 n_header_lines;

  GArray *horizons; /* gint64 by chunk: the earliest place in it, and later in it or after it */
  gint64 earliest;  /* at most 0: what is taken off all times, so that none is negative */
  gint64 latest;
  gint64 latest_recorded;

  PrvSorter *sorter; /* (nullable): in the first pass */
  PrvPlace place;    /* of the last line */
  PrvBytes *line;
} Writer;

/* Reads a CPU, application, task and thread. Returns: (nullable): the skew of the task's clock */
static const TlClockSkew *
read_skew (const Writer *self, PrvFields *fields)
{
  const PrvApplication *application;
  guint64 numbers[4];

  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    numbers[i] = prv_fields_next_small_count (fields) - 1;
  if (numbers[1] >= self->header->applications->len)
    return NULL;
  application = &g_array_index (self->header->applications, PrvApplication, numbers[1]);
  if (numbers[2] >= application->n_tasks)
    return NULL;
  return &self->skews[self->clocks[application->first_task + numbers[2]]];
}

/* Rounding is the same on both sides of 0, so that times keep their order and their distance. */
static gint64
correct (const Writer *self, const TlClockSkew *skew, gint64 recorded)
{
  gint64 unit = self->header->unit;
  gint64 time = tl_clock_skew_correct (skew, recorded * unit - self->view_shift) + self->view_shift;

  time = CLAMP (time, -TL_MAX_TIME, TL_MAX_TIME) + unit / 2;
  return unit == 1 ? time : time / unit - (time % unit < 0);
}

/* Reads a thread and its @count times. No record ends with a time: a line that does was cut short,
 * and may have lost digits. Returns: FALSE if they are not all there */
static gboolean
read_times (const Writer *self, PrvFields *fields, guint count, gboolean is_state, Record *record)
{
  const TlClockSkew *skew = read_skew (self, fields);

  for (guint i = 0; i < count && skew != NULL; i++) {
    const char *start = fields->at;
    guint64 recorded;

    /* A state that never ends stays so. */
    if (is_state && i == 1 && start < fields->end && *start == '-')
      break;
    recorded = prv_fields_next_count (fields);
    if (fields->flaws & (PRV_FIELD_MISSING | PRV_FIELD_NEGATIVE) || fields->at > fields->end ||
        recorded > (guint64) (TL_MAX_TIME / self->header->unit))
      return FALSE;
    record->times[record->n_times++] =
        (Time){ start, fields->at - 1, (gint64) recorded, correct (self, skew, (gint64) recorded) };
  }
  return skew != NULL;
}

/* Returns: (nullable): the time that the line is sorted by, which for a message is when it left */
static const Time *
read_record (const Writer *self, const char *start, const char *end, Record *record)
{
  PrvFields fields = { start + 2, end };

  record->n_times = 0;
  if (*start == '1' && read_times (self, &fields, 2, TRUE, record))
    return &record->times[0];
  if ((*start == '2' || *start == '4') && read_times (self, &fields, 1, FALSE, record))
    return &record->times[0];
  if (*start == '3' && read_times (self, &fields, 2, FALSE, record) &&
      read_times (self, &fields, 2, FALSE, record))
    return &record->times[1];
  record->n_times = 0;
  return NULL;
}

static char *
put_number (char *at, guint64 number)
{
  char digits[MAX_DIGITS];
  char *first = digits + MAX_DIGITS;

  do
    *--first = (char) ('0' + number % 10);
  while ((number /= 10) > 0);
  return mempcpy (at, first, digits + MAX_DIGITS - first);
}

static void
rewrite (Writer *self, const char *start, const char *end, const Record *record)
{
  char *line = (char *) prv_bytes_reserve (self->line, end - start + MAX_TIMES * MAX_DIGITS + 1);
  char *at = line;

  for (const Time *time = record->times; time < record->times + record->n_times; time++) {
    at = mempcpy (at, start, time->start - start);
    at = put_number (at, time->corrected - self->earliest);
    start = time->end;
  }
  at = mempcpy (at, start, end - start);
  *at++ = '\n';
  prv_sorter_add (self->sorter, self->place, line, at - line);
}

static void
survey (Writer *self, const Record *record)
{
  gint64 *horizon = &g_array_index (self->horizons, gint64, self->horizons->len - 1);

  *horizon = MIN (*horizon, self->place.time);
  for (const Time *time = record->times; time < record->times + record->n_times; time++) {
    self->earliest = MIN (self->earliest, time->corrected);
    self->latest = MAX (self->latest, time->corrected);
    self->latest_recorded = MAX (self->latest_recorded, time->recorded);
  }
}

/* A comment, or a line that cannot be read, stays as it is and after the line before it. */
static void
take_chunk (Writer *self, PrvBytes *chunk)
{
  char *stop = (char *) chunk->data + chunk->size;
  char *newline;

  *stop = '\n';
  for (char *start = (char *) chunk->data; start < stop; start = newline + 1) {
    char *end = newline = memchr (start, '\n', stop + 1 - start);
    const Time *time;
    Record record;

    while (end > start && g_ascii_isspace (end[-1]))
      end--;
    if (end == start)
      continue;
    *end = ':';
    time = read_record (self, start, end, &record);
    self->place =
        (PrvPlace){ time != NULL ? time->corrected : self->place.time, self->place.number + 1 };
    if (self->sorter != NULL)
      rewrite (self, start, end, &record);
    else
      survey (self, &record);
  }
}

static gboolean
refuse_change (GError **error)
{
  g_set_error_literal (error, TL_ERROR, TL_ERROR_INVALID,
                       _ ("The trace has changed since it was read"));
  return FALSE;
}

static gboolean
pass_over_body (Writer *self, GError **error)
{
  g_auto (PrvSource) source = { self->input };
  g_auto (PrvBytes) chunk = { 0 };
  char *line;

  self->place = (PrvPlace){ G_MININT64 };
  if (!tl_input_rewind (self->input, error))
    return FALSE;
  for (guint64 i = 0; i < self->n_header_lines; i++)
    if (!prv_source_read_line (&source, &line, error))
      return FALSE;

  for (guint next = 1; prv_source_read_chunk (&source, &chunk, CHUNK_SIZE, error); next++) {
    if (self->sorter == NULL)
      g_array_append_vals (self->horizons, &(gint64){ G_MAXINT64 }, 1);
    if (chunk.size == 0)
      return next == self->horizons->len || refuse_change (error);
    if (self->sorter != NULL && next == self->horizons->len)
      return refuse_change (error);
    take_chunk (self, &chunk);
    if (self->sorter != NULL &&
        !prv_sorter_advance (self->sorter, g_array_index (self->horizons, gint64, next), error))
      return FALSE;
  }
  return FALSE;
}

/* The trace keeps the time that its header gave it after its last record. */
static gint64
get_duration (const Writer *self)
{
  return self->latest - self->earliest +
         MAX (self->header->duration / self->header->unit - self->latest_recorded, 0);
}

static gboolean
write_header (const Writer *self, GOutputStream *stream, GCancellable *cancellable, GError **error)
{
  g_auto (PrvSource) source = { self->input };
  g_autoptr (GString) text = g_string_new (NULL);

  if (!tl_input_rewind (self->input, error))
    return FALSE;
  for (guint64 i = 0; i < self->n_header_lines; i++) {
    char *line;
    char *date_end;

    if (!prv_source_read_line (&source, &line, error))
      return FALSE;
    if (line == NULL || *g_strstrip (line) == '\0')
      continue;
    date_end = text->len == 0 ? strstr (line, "):") : NULL;
    if (date_end != NULL) {
      g_string_append_len (text, line, date_end - line);
      g_string_append_printf (text, "):%" G_GINT64_FORMAT, get_duration (self));
      line = date_end + 2 + strspn (date_end + 2, G_CSET_DIGITS);
    }
    g_string_append_c (g_string_append (text, line), '\n');
  }
  return g_output_stream_write_all (stream, text->str, text->len, NULL, cancellable, error);
}

static gboolean
write_records (Writer *self, PrvSorter *sorter, GError **error)
{
  gboolean again = TRUE;

  for (guint i = self->horizons->len - 1; i > 0; i--)
    g_array_index (self->horizons, gint64, i - 1) = MIN (
        g_array_index (self->horizons, gint64, i - 1), g_array_index (self->horizons, gint64, i));

  self->sorter = sorter;
  while (again)
    if (!pass_over_body (self, error) || !prv_sorter_end_pass (sorter, &again, error))
      return FALSE;
  return TRUE;
}

static gboolean
copy_side (TlCopy *copy, TlInput *records, const char *extension, GError **error)
{
  g_autoptr (GError) fault = NULL;
  TlInput *side = prv_open_beside (records, extension, &fault);

  if (side != NULL || g_error_matches (fault, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    return tl_copy_add_side (copy, extension, side, error);
  g_propagate_error (error, g_steal_pointer (&fault));
  return FALSE;
}

/* Returns: (transfer full): each task's clock */
static guint32 *
find_clocks (const PrvHeader *header, gsize n_skews, GError **error)
{
  g_autoptr (GArray) nodes = prv_list_clocks (header);
  guint32 *clocks;

  if (MAX (nodes->len, 1) != n_skews) {
    refuse_change (error);
    return NULL;
  }
  clocks = g_new (guint32, header->tasks->len);
  for (guint i = 0; i < header->tasks->len; i++)
    clocks[i] = prv_find_clock (nodes, prv_header_get_task (header, i));
  return clocks;
}

gboolean
prv_write_retimed (const TlTrace *trace, const TlWriteRequest *request, gsize sort_memory,
                   GOutputStream *stream, GCancellable *cancellable, GError **error)
{
  g_auto (PrvSource) source = { prv_open_records (request->input, error) };
  g_autoptr (PrvHeader) header = source.input != NULL ? prv_header_read (&source, error) : NULL;
  g_autofree guint32 *clocks =
      header != NULL ? find_clocks (header, request->n_skews, error) : NULL;
  g_autoptr (GArray) horizons = g_array_new (FALSE, FALSE, sizeof (gint64));
  g_auto (PrvSorter) sorter = { stream, cancellable, sort_memory };
  g_auto (PrvBytes) line = { 0 };
  Writer self = {
    .input = source.input,
    .header = header,
    .skews = request->skews,
    .clocks = clocks,
    .view_shift = prv_layout_get (trace)->shift,
    .n_header_lines = source.n_lines,
    .horizons = horizons,
    .line = &line,
  };

  return clocks != NULL && tl_copy_spare (request->copy, self.input, error) &&
         copy_side (request->copy, self.input, ".pcf", error) &&
         copy_side (request->copy, self.input, ".row", error) && pass_over_body (&self, error) &&
         write_header (&self, stream, cancellable, error) && write_records (&self, &sorter, error);
}
