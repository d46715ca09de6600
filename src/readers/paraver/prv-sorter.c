#include "prv-sorter.h"

#define WRITE_SIZE (256 * 1024)

typedef struct {
  PrvPlace place;
  gsize start; /* in the text */
  gsize length;
} Line;

void
prv_sorter_clear (PrvSorter *self)
{
  prv_bytes_clear (&self->lines);
  prv_bytes_clear (&self->text);
}

static int
compare_places (gconstpointer a, gconstpointer b, gpointer data)
{
  const PrvPlace *first = a;
  const PrvPlace *second = b;

  if (first->time != second->time)
    return first->time < second->time ? -1 : 1;
  return (first->number > second->number) - (first->number < second->number);
}

static void
append (PrvBytes *bytes, const void *data, gsize size)
{
  memcpy (prv_bytes_reserve (bytes, size), data, size);
  bytes->size += size;
}

static void
hold (PrvSorter *self, PrvPlace place, const void *text, gsize length)
{
  append (&self->lines, &(Line){ place, self->text.size, length }, sizeof (Line));
  append (&self->text, text, length);
}

void
prv_sorter_add (PrvSorter *self, PrvPlace place, const void *text, gsize length)
{
  if ((!self->has_floor || compare_places (&place, &self->floor, NULL) >= 0) &&
      (!self->has_ceiling || compare_places (&place, &self->ceiling, NULL) < 0))
    hold (self, place, text, length);
}

static gsize
get_size (const PrvSorter *self)
{
  return self->lines.size + self->text.size;
}

/* Writes the lines up to @time. Of the rest it holds on to what fills half the memory. */
static gboolean
flush (PrvSorter *self, gint64 time, GError **error)
{
  g_auto (PrvBytes) lines = self->lines;
  g_auto (PrvBytes) text = self->text;
  g_auto (PrvBytes) ready = { 0 };
  Line *all = (Line *) lines.data;
  gsize n_lines = lines.size / sizeof *all;
  gsize i = 0;

  self->lines = self->text = (PrvBytes){ 0 };
  g_qsort_with_data (all, (int) n_lines, sizeof *all, compare_places, NULL);
  while (i < n_lines && all[i].place.time <= time) {
    for (ready.size = 0; i < n_lines && all[i].place.time <= time && ready.size < WRITE_SIZE; i++)
      append (&ready, text.data + all[i].start, all[i].length);
    if (!g_output_stream_write_all (self->stream, ready.data, ready.size, NULL, self->cancellable,
                                    error))
      return FALSE;
  }

  for (; i < n_lines && get_size (self) <= self->max_size / 2; i++)
    hold (self, all[i].place, text.data + all[i].start, all[i].length);
  if (i < n_lines) {
    self->has_ceiling = TRUE;
    self->ceiling = all[i].place;
  }
  self->size_left = get_size (self);
  return TRUE;
}

gboolean
prv_sorter_advance (PrvSorter *self, gint64 time, GError **error)
{
  /* Waiting until the lines have doubled keeps those that are held long from being sorted often. */
  return get_size (self) < 2 * self->size_left || flush (self, time, error);
}

gboolean
prv_sorter_end_pass (PrvSorter *self, gboolean *again, GError **error)
{
  if (!flush (self, G_MAXINT64, error))
    return FALSE;
  *again = self->has_floor = self->has_ceiling;
  self->floor = self->ceiling;
  self->has_ceiling = FALSE;
  return TRUE;
}
