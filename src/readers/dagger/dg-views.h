/* The three views, which are the targets of Dagger's Gantt chart. */
#pragma once

#include "dg-log.h"

/* Adds them to @trace, and sets the span of each task that ran. */
gboolean dg_add_views (TlTrace *trace, DgLog *log, GError **error);
