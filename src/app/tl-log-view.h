/* A log's plots and tables: a list of them, and the one that is chosen. Its property “shown” is the
 * id of that entry. */
#pragma once

#include <adwaita.h>

#include "tl-log-contents.h"

#define TL_TYPE_LOG_VIEW (tl_log_view_get_type ())
G_DECLARE_FINAL_TYPE (TlLogView, tl_log_view, TL, LOG_VIEW, AdwBin)

/* Takes over @contents. With @keep_place, the search and the entry that is shown stay. */
void tl_log_view_set_contents (TlLogView *self, TlLogContents *contents, gboolean keep_place);

/* Returns: (transfer none) (nullable) */
const TlLogContents *tl_log_view_get_contents (TlLogView *self);

/* Returns: (transfer none) (nullable) */
const TlEntry *tl_log_view_get_shown (TlLogView *self);

/* Saves the table that is shown, as searched and sorted. */
void tl_log_view_export_table (TlLogView *self);

/* Searches the table that is shown, or else the list. */
void tl_log_view_start_search (TlLogView *self);
