/* The names of a .row file. */
#pragma once

#include "prv-source.h"

/* The levels that Tracelane shows. */
typedef enum {
  PRV_LEVEL_APPLICATION,
  PRV_LEVEL_NODE,
  PRV_LEVEL_TASK,
  PRV_LEVEL_THREAD,
  PRV_N_LEVELS,
} PrvLevel;

/* All zeros is a file without names. */
typedef struct {
  GPtrArray *levels[PRV_N_LEVELS]; /* (nullable) */
  gboolean has_blocks;
} PrvRowNames;

/* A heading that cannot be read leaves no names and no blocks, rather than only some. */
gboolean prv_row_names_read (PrvRowNames *self, TlInput *input, GError **error);
void prv_row_names_clear (PrvRowNames *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PrvRowNames, prv_row_names_clear)

/* @index counts from 0 over all objects of the level. Returns: (transfer none) (nullable) */
const char *prv_row_names_get (const PrvRowNames *self, PrvLevel level, guint32 index);
