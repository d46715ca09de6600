/* Prints tables for people, as CSV and as JSON. All output is UTF-8. */
#pragma once

#include <json-glib/json-glib.h>

#include "tl-table.h"

/* Prints up to @max_rows rows in aligned columns, leaving out columns that are null throughout.
 * @heading: (nullable): replaces the first column's title */
void tl_print_table (const TlTable *table, const char *heading, guint max_rows);

/* Says how many rows were left out, if any were. */
void tl_print_remainder (guint64 n_rows);

void tl_print_csv (const TlTable *table);

/* Prints “title: value” on one line. */
void tl_print_fact (const char *title, const char *value);

/* Takes over @object. */
void tl_print_json (JsonObject *object);

/* Returns: (transfer full): an object per row */
JsonArray *tl_json_from_table (const TlTable *table);

/* Returns: (transfer full) */
JsonArray *tl_json_from_strings (const GPtrArray *strings);
