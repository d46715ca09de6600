/* The traces that were opened lately, kept in the desktop's list of recent files. */
#pragma once

#include <gtk/gtk.h>

#include "tl-job.h"

void tl_recent_add (const char *path);

/* Returns: (transfer full): their paths, the latest first */
GStrv tl_recent_list (void);

/* A file's server may be slow to answer, so a job finds those that still exist.
 * @done takes over a GStrv of them. Returns: (transfer full) */
TlJob *tl_recent_job_new (void (*done) (gpointer owner, gpointer paths), gpointer owner);
void tl_recent_job_start (TlJob *job, guint limit);
