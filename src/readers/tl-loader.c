#include "tl-loader.h"

#include <glib/gi18n-lib.h>

#include "tl-registry.h"
#include "tl-trace-cache.h"

static gboolean
check_option (const char *option, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (option, "=", 2);

  if (g_strv_length (parts) != 2) {
    g_set_error (error, TL_ERROR, TL_ERROR_USAGE, _ ("“%s” is not of the form KEY=VALUE"), option);
    return FALSE;
  }

  /* Any reader's option will do, so that one command line can serve files of several formats. */
  if (tl_registry_find_option (parts[0]) != NULL)
    return TRUE;
  g_set_error (error, TL_ERROR, TL_ERROR_USAGE,
               _ ("No reader has an option “%s”; “tracelane-cli readers” lists them"), parts[0]);
  return FALSE;
}

static void
explain_unknown (const TlProbe *probe, GError **error)
{
  const GPtrArray *readers = tl_registry_get ()->readers;
  const char *head = (const char *) probe->head;
  g_autoptr (GString) titles = g_string_new (NULL);

  for (guint i = 0; i < readers->len; i++)
    g_string_append_printf (titles, "%s%s", i > 0 ? ", " : "",
                            ((const TlReader *) g_ptr_array_index (readers, i))->title);

  if (probe->length == 0)
    g_set_error_literal (error, TL_ERROR, TL_ERROR_INVALID, _ ("The file is empty"));
  else if (readers->len == 0)
    g_set_error_literal (error, TL_ERROR, TL_ERROR_INVALID, _ ("No readers are installed"));
  else if (g_str_has_prefix (head, "\xff\xfe") || g_str_has_prefix (head, "\xfe\xff"))
    g_set_error_literal (error, TL_ERROR, TL_ERROR_INVALID,
                         _ ("The file is UTF-16 text; save it as UTF-8"));
  else if (g_str_has_prefix (head, "PK\3\4"))
    g_set_error_literal (error, TL_ERROR, TL_ERROR_INVALID,
                         _ ("The file is a zip archive; unpack it first"));
  else
    g_set_error (error, TL_ERROR, TL_ERROR_INVALID,
                 _ ("The file is in none of the formats that Tracelane reads: %s"), titles->str);
}

static const TlReader *
choose_reader (TlInput *input, GError **error)
{
  const GPtrArray *readers = tl_registry_get ()->readers;
  g_autofree guint8 *head = g_malloc0 (TL_PROBE_SIZE + 1);
  gssize length = tl_input_read (input, head, TL_PROBE_SIZE, error);
  TlProbe probe = { sizeof probe, tl_input_get_path (input), head, length, length < TL_PROBE_SIZE };
  const TlReader *best = NULL;
  int best_score = TL_PROBE_NO;

  if (length < 0 || !tl_input_rewind (input, error))
    return NULL;

  for (guint i = 0; i < readers->len; i++) {
    const TlReader *reader = g_ptr_array_index (readers, i);
    int score = reader->probe (&probe);

    if (score > best_score) {
      best = reader;
      best_score = score;
    }
  }
  if (best == NULL)
    explain_unknown (&probe, error);
  return best;
}

static void
add_sources (TlTrace *trace, const GArray *sources)
{
  for (guint i = 0; i < sources->len; i++) {
    const TlSourceFile *source = &g_array_index (sources, TlSourceFile, i);

    tl_trace_add_source (trace, source->path, &source->identity);
  }
}

static TlTrace *
read_trace (TlInput *input, const TlReader *reader, TlCacheUse cache, GError **error)
{
  gint64 size = g_array_index (tl_input_get_sources (input), TlSourceFile, 0).identity.size;
  g_autoptr (TlTrace) trace = NULL;
  g_autofree char *key = NULL;

  if (reader == NULL)
    reader = choose_reader (input, error);
  if (reader == NULL)
    return NULL;

  key = tl_trace_cache_make_key (input, reader);
  trace = cache != TL_CACHE_NEVER ? tl_trace_cache_find (key, input, reader) : NULL;
  if (trace != NULL)
    return g_steal_pointer (&trace);

  trace = tl_trace_new (tl_input_get_path (input), reader->id, reader->build_view);
  trace->store = tl_store_new (key, cache, size, tl_input_get_cancellable (input));
  if (!reader->read (input, trace, error))
    return NULL;
  tl_input_warn_of_damage (input, trace);
  add_sources (trace, tl_input_get_sources (input));
  return tl_trace_freeze (trace, error) && tl_trace_cache_keep (trace, input, error)
             ? g_steal_pointer (&trace)
             : NULL;
}

TlTrace *
tl_load_trace (const char *path, const char *reader_id, const TlInputContext *context,
               GError **error)
{
  const TlReader *reader = reader_id != NULL ? tl_registry_find (reader_id) : NULL;
  g_autoptr (TlInput) input = NULL;
  TlTrace *trace;

  if (reader_id != NULL && reader == NULL) {
    g_set_error (error, TL_ERROR, TL_ERROR_USAGE,
                 _ ("There is no reader “%s”; “tracelane-cli readers” lists them"), reader_id);
    return NULL;
  }
  for (guint i = 0; context->options != NULL && context->options[i] != NULL; i++)
    if (!check_option (context->options[i], error))
      return NULL;

  input = tl_input_open (path, context, error);
  if (input == NULL)
    return NULL;

  trace = read_trace (input, reader, context->cache, error);
  if (trace == NULL && tl_input_get_damage (input) != NULL)
    g_prefix_error (error, _ ("The compressed data is damaged or cut short (%s). "),
                    tl_input_get_damage (input));
  return trace;
}
