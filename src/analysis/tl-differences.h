/* Finds a value for each node of a graph, from what is known of their differences. Values are long
 * doubles, because a double cannot hold a time since 1970 to the nanosecond. */
#pragma once

#include <glib.h>

/* Says something of values[to] − values[from]. */
typedef struct {
  guint32 from;
  guint32 to;
  long double value;
  double weight; /* above 0; only for tl_differences_fit() */
} TlDifference;

/* Returns: (transfer full): for each node, the first node that @differences connect it to */
guint32 *tl_differences_find_roots (const GArray *differences, guint32 n_nodes);

/* Returns: (transfer full): the values that fit by weighted least squares, with each root at 0 */
long double *tl_differences_fit (const GArray *differences, guint32 n_nodes);

/* Moves @values, if need be, until no difference is above its value in @bounds.
 * @cycles: (nullable): guint32; on failure it gets cycles of bounds with negative sums. They share
 * no node, and each is listed against its direction and ends in TL_NONE.
 * Returns: FALSE, with @values as they were, if the bounds contradict each other */
gboolean tl_differences_bound (const GArray *bounds, guint32 n_nodes, long double *values,
                               GArray *cycles);
