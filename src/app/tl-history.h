/* Earlier and later zooms. */
#pragma once

#include "tl-state.h"

/* How a new zoom relates to the one before it. */
typedef enum {
  TL_STEP_SINGLE,   /* Back returns to the one before */
  TL_STEP_REPEATED, /* a turn of the wheel or a key: a quick run of these is one step */
  TL_STEP_ONGOING,  /* the rest of a drag, whose first move was the step */
} TlStep;

typedef struct {
  GArray *past; /* TlZoom, the nearest last */
  GArray *future;
  gint64 run_ends; /* when a repeated step stops counting as part of the last one */
} TlHistory;

void tl_history_init (TlHistory *self);
void tl_history_clear (TlHistory *self);

/* Notes that @current is about to be left. */
void tl_history_record (TlHistory *self, const TlZoom *current, TlStep step);

/* Keeps only the times, for when other rows are on show. */
void tl_history_forget_rows (TlHistory *self);

/* Swaps @current for the zoom before or after it. Returns: FALSE if there is none */
gboolean tl_history_travel (TlHistory *self, TlZoom *current, gboolean forward);
