/* Writes lines in order of time, and those of one time in the file's order, in bounded memory.
 *
 * It holds a line only until it is told that no earlier one will come, which in a nearly sorted
 * file is soon. If memory runs short it lets the latest lines go, and asks for the file again. */
#pragma once

#include "prv-bytes.h"

typedef struct {
  gint64 time;
  guint64 number; /* of the line in the file */
} PrvPlace;

/* Set the first three members, and leave the rest at zero. */
typedef struct {
  GOutputStream *stream;
  GCancellable *cancellable;
  gsize max_size;

  /*< private >*/
  PrvBytes lines;
  PrvBytes text;
  gsize size_left; /* by the last flush */
  gboolean has_floor;
  gboolean has_ceiling;
  PrvPlace floor;   /* earlier passes wrote the lines before this */
  PrvPlace ceiling; /* later ones will write those from this on */
} PrvSorter;

void prv_sorter_clear (PrvSorter *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PrvSorter, prv_sorter_clear)

/* Copies @text, which has its newline. */
void prv_sorter_add (PrvSorter *self, PrvPlace place, const void *text, gsize length);

/* Promises that no line still to come in this pass is before @time. */
gboolean prv_sorter_advance (PrvSorter *self, gint64 time, GError **error);

/* Sets @again if all the lines must be added once more. */
gboolean prv_sorter_end_pass (PrvSorter *self, gboolean *again, GError **error);
