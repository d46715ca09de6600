/* A stable merge sort, compiled for each type. Events are nearly in order, and unlike qsort() this
 * moves only those that are not. */
#pragma once

#include "rs-array.h"
#include "rs-cancel.h"

/* Defines “static gboolean name (RsArray *array, GCancellable *cancellable, GError **error)”, for a
 * comparison like that of qsort(). If it fails, the array is only fit to be cleared. */
#define RS_DEFINE_SORT(name, Type, compare) \
  typedef Type name##_item; \
\
  static void name##_merge (name##_item *items, gsize middle, gsize end, name##_item *spare, \
                            GCancellable *cancellable) \
  { \
    gsize n_spare = 0; \
\
    while (middle + n_spare < end && compare (&items[middle - 1], &items[middle + n_spare]) > 0) { \
      spare[n_spare] = items[middle + n_spare]; \
      if (!rs_check_step (cancellable, ++n_spare, NULL)) \
        return; \
    } \
    for (gsize to = middle + n_spare; n_spare > 0 && rs_check_step (cancellable, to, NULL);) { \
      gboolean left = middle > 0 && compare (&items[middle - 1], &spare[n_spare - 1]) > 0; \
\
      items[--to] = left ? items[--middle] : spare[--n_spare]; \
    } \
  } \
\
  static gboolean name (RsArray *array, GCancellable *cancellable, GError **error) \
  { \
    g_auto (RsArray) spare = { NULL }; \
\
    if (!rs_array_reserve (&spare, array->len / 2, sizeof (name##_item), error)) \
      return FALSE; \
    for (gsize width = 1; width < array->len; width *= 2) \
      for (gsize first = 0; \
           first + width < array->len && rs_check_step (cancellable, first, NULL); \
           first += 2 * width) \
        name##_merge (&rs_array_index (array, name##_item, first), width, \
                      MIN (2 * width, array->len - first), spare.items, cancellable); \
    return !g_cancellable_set_error_if_cancelled (cancellable, error); \
  }
