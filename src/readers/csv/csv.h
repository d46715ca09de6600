/* The parts of the CSV reader. */
#pragma once

#ifndef GETTEXT_PACKAGE
#define GETTEXT_PACKAGE "tracelane"
#endif

#include <glib/gi18n-lib.h>
#include <tracelane/reader.h>

#define CSV_UNIT_OPTION "csv-unit"
#define CSV_DECIMAL_OPTION "csv-decimal"

/* csv-records.c: splitting text into records */

typedef struct {
  const char *at; /* in text that ends in a NUL */
  char separator;
  guint next_line;
  guint line; /* where the last record starts */
  gboolean quote_left_open;
} CsvScanner;

/* Returns: (transfer full) (nullable): the next record that is not blank, less the empty cells at
 * its end */
GPtrArray *csv_scan_record (CsvScanner *self);

/* csv-times.c: reading a time */

/* Returns: the nanoseconds in the unit @name, or 0 if there is no such unit */
gint64 csv_find_unit (const char *name);

/* Returns: (transfer full): an expression for times with @decimal_mark */
GRegex *csv_notation_new (char decimal_mark);

/* Returns: (transfer full) (nullable): all of @text, then its sign, whole number, fraction,
 * exponent and unit */
GStrv csv_split_time (const GRegex *notation, const char *text);

/* Returns: FALSE if the time is out of range */
gboolean csv_scale_time (GStrv parts, gint64 unit, gint64 *time);

/* csv-heading.c: finding the columns */

typedef enum {
  CSV_ROW,
  CSV_NAME,
  CSV_KIND,
  CSV_START,
  CSV_END,
  CSV_DURATION,
  CSV_N_COLUMNS,
} CsvColumn;

extern const char *const csv_column_names[];

typedef struct {
  CsvScanner body;
  guint n_cells;
  guint counts[CSV_N_COLUMNS];
  guint positions[CSV_N_COLUMNS];
  gint64 units[CSV_N_COLUMNS]; /* or 0 */
} CsvHeading;

/* The heading is the line that names the most columns, under whichever separator.
 * Returns: how many it names */
guint csv_heading_find (const char *text, CsvHeading *heading);

gboolean csv_heading_check (const CsvHeading *self, GError **error);

/* Returns: (transfer none): the cell of @column, which is empty if there is none */
const char *csv_heading_get_cell (const CsvHeading *self, const GPtrArray *cells, CsvColumn column);

/* csv-spans.c: reading the lines below the heading */

/* Whether 1,234 is above a thousand shows only in other times, such as 0,5.
 * Returns: (transfer full) (nullable) */
GRegex *csv_find_notation (const CsvHeading *heading, GCancellable *cancellable, GError **error);

/* Adds the view. @unit is that of times for which the file gives none, or 0. */
gboolean csv_add_view (TlTrace *trace, const CsvHeading *heading, GRegex *notation, gint64 unit,
                       GCancellable *cancellable, GError **error);
