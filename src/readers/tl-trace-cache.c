#include "config.h"

#include "tl-trace-cache.h"

#include <dlfcn.h>
#include <glib/gi18n-lib.h>
#include <locale.h>

#include "tl-trace-record.h"

typedef struct {
  TlTrace *trace;
  const GArray *sources;
} Reading;

/* A link to a file stays as it is, because side files are looked for beside the link.
 * Returns: (transfer full): a path that means the same from any working folder */
static char *
anchor_path (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *real = realpath (folder, NULL);

  return real != NULL ? g_build_filename (real, name, NULL) : g_canonicalize_filename (path, NULL);
}

static void
add_text (GChecksum *key, const char *text)
{
  g_checksum_update (key, (const guchar *) (text != NULL ? "+" : "-"), 1);
  if (text != NULL)
    g_checksum_update (key, (const guchar *) text, (gssize) strlen (text) + 1);
}

static void
add_path (GChecksum *key, const char *path)
{
  g_autofree char *anchored = anchor_path (path);

  add_text (key, anchored);
}

/* Whoever works on a reader does not raise its version for each build. */
static void
add_code (GChecksum *key, const TlReader *reader)
{
  Dl_info module;
  TlFileIdentity build = dladdr ((void *) reader->read, &module) != 0
                             ? tl_file_identify (module.dli_fname)
                             : (TlFileIdentity){ 0 };
  const gint64 numbers[] = {
    TL_RECORD_LAYOUT, sizeof (TlView), sizeof (TlRow),        sizeof (TlKindInfo),
    sizeof (TlLink),  build.size,      build.modified.tv_sec,
  };

  g_checksum_update (key, (const guchar *) numbers, sizeof numbers);
  add_text (key, TL_VERSION);
  add_text (key, reader->id);
  add_text (key, reader->version);
}

/* Titles, facts and warnings are kept as they were worded. */
static void
add_language (GChecksum *key)
{
  add_text (key, g_getenv ("LANGUAGE"));
  add_text (key, setlocale (LC_MESSAGES, NULL));
  add_text (key, setlocale (LC_NUMERIC, NULL));
  add_text (key, setlocale (LC_TIME, NULL));
}

char *
tl_trace_cache_make_key (TlInput *input, const TlReader *reader)
{
  g_autoptr (GChecksum) key = g_checksum_new (G_CHECKSUM_SHA256);
  const char *const *side_files = tl_input_get_side_files (input);

  add_path (key, tl_input_get_path (input));
  add_code (key, reader);
  add_language (key);
  for (guint i = 0; reader->options != NULL && reader->options[i] != NULL; i++) {
    const char *value = tl_input_get_option (input, reader->options[i]->key);

    add_text (key, value);
    if (value != NULL && reader->options[i]->choices == NULL)
      add_path (key, value);
  }
  for (guint i = 0; side_files != NULL && side_files[i] != NULL; i++)
    add_path (key, side_files[i]);
  return g_strndup (g_checksum_get_string (key), TL_CACHE_KEY_LENGTH);
}

static void
record_reading (TlRecord *record, gpointer data)
{
  const Reading *reading = data;
  guint32 n_sources = reading->sources->len;

  tl_record_count (record, &n_sources);
  for (guint32 i = 0; i < n_sources && !record->has_failed; i++) {
    TlSourceFile source = record->is_loading ? (TlSourceFile){ NULL }
                                             : g_array_index (reading->sources, TlSourceFile, i);
    g_autofree char *anchored = source.path != NULL ? anchor_path (source.path) : NULL;
    const char *path = anchored;

    tl_record_text (record, &path);
    TL_RECORD (record, source.identity);
    record->has_failed |= path == NULL || !tl_file_is_unchanged (path, &source.identity);
    if (record->is_loading && !record->has_failed)
      tl_trace_add_source (reading->trace, path, &source.identity);
  }
  if (!record->has_failed)
    tl_trace_record (record, reading->trace);
}

TlTrace *
tl_trace_cache_find (const char *key, TlInput *input, const TlReader *reader)
{
  g_autoptr (TlStore) store = tl_store_open (key);
  g_autoptr (TlTrace) trace = NULL;

  if (store == NULL)
    return NULL;
  trace = tl_trace_new (tl_input_get_path (input), reader->id, reader->build_view);
  if (tl_record_load (store, record_reading, &(Reading){ trace, tl_input_get_sources (input) }))
    return g_steal_pointer (&trace);

  /* Its place on the disk is needed now. */
  tl_cache_forget (key);
  return NULL;
}

static gboolean
warn_of_changes (TlTrace *trace, const GArray *sources)
{
  for (guint i = 0; i < sources->len; i++) {
    const TlSourceFile *source = &g_array_index (sources, TlSourceFile, i);

    if (!tl_file_is_unchanged (source->path, &source->identity)) {
      g_autofree char *name = g_filename_display_basename (source->path);

      tl_trace_warn (trace, _ ("“%s” changed while it was being read. Open the trace again."),
                     name);
      return TRUE;
    }
  }
  return FALSE;
}

gboolean
tl_trace_cache_keep (TlTrace *trace, TlInput *input, GError **error)
{
  Reading reading = { trace, tl_input_get_sources (input) };

  /* Logs with tables, plots or totals are never large. */
  if (warn_of_changes (trace, reading.sources) || trace->tables->len > 0 || trace->plots->len > 0 ||
      trace->has_totals)
    tl_store_seal (trace->store);
  else if (!tl_record_save (trace->store, record_reading, &reading, error))
    return FALSE;

  if (tl_store_get_fault (trace->store) != NULL) {
    g_autofree char *folder = tl_cache_build_path (NULL);
    g_autofree char *shown = g_filename_display_name (folder);

    /* Translators: the second %s is the reason, such as “No space left on device” */
    tl_trace_warn (trace, _ ("The trace is not kept in the cache “%s”: %s."), shown,
                   tl_store_get_fault (trace->store));
  }
  return TRUE;
}
