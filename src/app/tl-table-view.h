/* A TlTable whose columns sort. It emits “activate” with a row of the table. */
#pragma once

#include <adwaita.h>

#include "tl-table.h"

#define TL_TYPE_TABLE_VIEW (tl_table_view_get_type ())
G_DECLARE_FINAL_TYPE (TlTableView, tl_table_view, TL, TABLE_VIEW, AdwBin)

/* @table: (nullable). A table with the same columns as the last keeps its sorting. */
void tl_table_view_set_table (TlTableView *self, TlTable *table);
