/* The cache folder, which any number of processes share. Its files are named by the key of their
 * trace, so that those of one trace go together. Each function blocks. */
#pragma once

#include "tracelane/builder.h"

#define TL_CACHE_KEY_LENGTH 32
#define TL_CACHE_SUFFIX ".cache"

typedef enum {
  TL_CACHE_IF_LARGE,
  TL_CACHE_NEVER, /* the folder is neither read nor written */
  TL_CACHE_ALWAYS,
} TlCacheUse;

/* Returns: (transfer full): the path of the file @name, or for NULL of the folder */
char *tl_cache_build_path (const char *name);

/* Returns: the bytes of columns past which a trace is large */
guint64 tl_cache_get_threshold (void);

/* Returns: the bytes that the cache takes on disk */
guint64 tl_cache_get_size (void);

/* Removes all but what is being written. Traces that are open are not disturbed. */
gboolean tl_cache_clear (GError **error);

/* The rest serves TlStore. */

/* Makes a file that is nobody else's to remove for as long as it is open.
 * @path: (out) (transfer full): set on success. Returns: its descriptor, or -1 with errno set */
int tl_cache_create_draft (char **path);

/* Removes the traces used longest ago until @size more bytes of the trace @key are within the
 * limit. Returns: FALSE, with nothing removed, if that trace alone is past it */
gboolean tl_cache_make_room (const char *key, guint64 size);

/* Removes the files of the trace @key. */
void tl_cache_forget (const char *key);
