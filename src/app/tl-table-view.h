/* A TlTable whose columns sort. It emits “activate” with a row of the table. */
#pragma once

#include <adwaita.h>

#include "tl-table.h"

#define TL_TYPE_TABLE_VIEW (tl_table_view_get_type ())
G_DECLARE_FINAL_TYPE (TlTableView, tl_table_view, TL, TABLE_VIEW, AdwBin)

/* @table: (nullable). A table with the same columns as the last keeps its sorting. */
void tl_table_view_set_table (TlTableView *self, TlTable *table);

/* Otherwise it takes a double click to activate a row. */
void tl_table_view_activate_on_click (TlTableView *self);

/* Keeps the rows that have every word of @search in some cell, in any case. */
void tl_table_view_set_search (TlTableView *self, const char *search);

/* Returns: (transfer none): an item for each row that is shown */
GListModel *tl_table_view_get_model (TlTableView *self);

/* Asks for a file, and writes the rows that are shown to it as CSV. */
void tl_table_view_export (TlTableView *self);
