/* Says what the bytes of a store are. One function describes an object for both saving and loading,
 * so the two cannot disagree. Bulk data is not copied: the record says where in the file it lies.
 */
#pragma once

#include "tl-column.h"

/* Raise it whenever a record, or the meaning of anything in a kept column, changes. */
#define TL_RECORD_LAYOUT 2

typedef struct {
  TlStore *store;
  gboolean is_loading;
  gboolean has_failed; /* from then on, what is loaded is 0 */
  guint32 n_views;     /* recorded so far */

  /*< private >*/
  TlColumn bytes;
  gsize position;
} TlRecord;

typedef void (*TlRecordFunc) (TlRecord *record, gpointer object);

/* Seals @store, and keeps it if it is large and has a name. Returns: FALSE only if cancelled */
gboolean tl_record_save (TlStore *store, TlRecordFunc func, gpointer object, GError **error);

/* Fills @object from a store that was opened. Returns: FALSE if it is only fit to be freed */
gboolean tl_record_load (TlStore *store, TlRecordFunc func, gpointer object);

/* Bytes that are copied. */
void tl_record_bytes (TlRecord *self, void *data, gsize size);

#define TL_RECORD(self, value) tl_record_bytes (self, &(value), sizeof (value))

/* The number of the items that follow, which on loading is no more than could. */
void tl_record_count (TlRecord *self, guint32 *count);

/* Records @count, and on loading sets @items to as many zeroed ones. */
#define TL_RECORD_LIST(self, items, count) \
  G_STMT_START \
  { \
    tl_record_count (self, &(count)); \
    if ((self)->is_loading) \
      (items) = g_malloc0_n (count, sizeof *(items)); \
  } \
  G_STMT_END

/* What these two load lies in the file, so its owner must hold the store. Both let NULL pass. */
void tl_record_text (TlRecord *self, const char **text);
void tl_record_array (TlRecord *self, const void **data, gsize size);

#define TL_RECORD_ARRAY(self, items, count) \
  tl_record_array (self, (const void **) &(items), (gsize) (count) * sizeof *(items))

/* On loading, @column must be all zeroes. */
void tl_record_column (TlRecord *self, TlColumn *column);
