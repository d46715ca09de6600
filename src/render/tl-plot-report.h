/* A trace's figures as a PDF of A4 pages. */
#pragma once

#include "tl-trace.h"

/* The summary has the facts of @figures as headed paragraphs, its warnings, its first table and its
 * plots without a group. Each group of plots then gets a page.
 * @path must end in .pdf, and is replaced only once the report is whole. Blocks. */
gboolean tl_plot_report_save (const TlTrace *figures, const char *path, GCancellable *cancellable,
                              GError **error);

/* Checks that @path ends in .pdf, and is not the file @trace_path. */
gboolean tl_plot_report_check_path (const char *path, const char *trace_path, GError **error);
