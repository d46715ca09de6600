/* A folder with a cache of its own, traces to put in it, and all that can be asked of them. */
#pragma once

#include "tl-loader.h"
#include "tl-shading.h"

#define KEY "0123456789abcdef0123456789abcdef"

/* Runs @test in a new working folder, whose “cache” is the cache, with a threshold of 0. */
void add_cache_test (const char *path, GTestFunc test);

void write_file (const char *path, const char *text);

/* States out of order, events, counters and messages, on @n_rows threads. */
void write_paraver (const char *path, guint n_rows, guint n_steps);

/* Overlapping spans with args, flows, marks and counters. */
void write_chrome (const char *path, guint n_steps);

/* Returns: (transfer full) */
TlTrace *load (const char *path, TlCacheUse cache);

/* Returns: whether @trace came from the cache, rather than from its reader */
gboolean was_reopened (const TlTrace *trace);

/* Returns: (transfer full): a checksum of the trace, each view, and their indexes and shadings */
char *digest_trace (const TlTrace *trace, GCancellable *cancellable, GError **error);
char *digest_view (TlView *view);

/* Checks that @trace is what its file gives without the cache, but for a warning of the cache. */
void assert_like_fresh (const TlTrace *trace);

/* Opens @path through the cache and checks it so. Returns: was_reopened() */
gboolean open_and_check (const char *path);

/* Returns: (transfer full): the paths of the cache's files that end in @suffix */
GStrv list_cache (const char *suffix);
guint count_cache (const char *suffix);
