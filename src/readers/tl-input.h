/* The host's side of an input; the reader's side is in tracelane/reader.h. */
#pragma once

#include "tl-cache.h"
#include "tl-source-file.h"
#include "tracelane/reader.h"

/* Called on a thread that reads, one call at a time, with the share of the file that has been read.
 */
typedef void (*TlProgressFunc) (double fraction, gpointer data);

typedef struct {
  const char *const *options; /* (nullable): KEY=VALUE; the last of a key counts */
  GCancellable *cancellable;  /* (nullable) */
  TlProgressFunc progress;    /* (nullable) */
  gpointer progress_data;
  TlCacheUse cache;
  /* (nullable): files, or folders of them, that count as if they lay beside the input */
  const char *const *side_files;
} TlInputContext;

/* Returns: (transfer none) (nullable): the value of the last KEY=VALUE in @options for @key */
const char *tl_options_get (const char *const *options, const char *key);

/* @context must outlive the input. Returns: (transfer full) */
TlInput *tl_input_open (const char *path, const TlInputContext *context, GError **error);
void tl_input_free (TlInput *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlInput, tl_input_free)

/* Returns: (transfer none): a TlSourceFile for the input itself, then for each side file */
const GArray *tl_input_get_sources (TlInput *self);

/* Returns: (transfer none) (nullable): those of the context */
const char *const *tl_input_get_side_files (TlInput *self);

/* Warns of each file, side files included, whose compressed data ended in damage. */
void tl_input_warn_of_damage (TlInput *self, TlTrace *trace);

/* Returns: (transfer none) (nullable): why decompression stopped early */
const char *tl_input_get_damage (TlInput *self);
