#include "support.h"

#include <ftw.h>
#include <glib/gstdio.h>

#include "tl-link-index.h"
#include "tl-store-private.h"

#define ADD(sum, items, count) add_bytes (sum, items, (gsize) (count) * sizeof *(items))
#define ADD_NUMBERS(sum, ...) \
  add_bytes (sum, (gint64[]){ __VA_ARGS__ }, sizeof ((gint64[]){ __VA_ARGS__ }))

static int
remove_one (const char *path, const struct stat *status, int type, struct FTW *walk)
{
  return g_remove (path);
}

static void
run_in_folder (gconstpointer test)
{
  g_autofree char *before = g_get_current_dir ();
  g_autofree char *folder = g_dir_make_tmp ("tracelane-cache-XXXXXX", NULL);
  g_autofree char *cache = g_build_filename (folder, "cache", NULL);

  g_assert_no_errno (g_chdir (folder));
  g_setenv ("TRACELANE_CACHE_DIR", cache, TRUE);
  g_setenv ("TRACELANE_CACHE_THRESHOLD", "0", TRUE);
  g_unsetenv ("TRACELANE_CACHE_LIMIT");
  ((GTestFunc) test) ();
  g_assert_no_errno (g_chdir (before));
  g_assert_no_errno (nftw (folder, remove_one, 8, FTW_DEPTH | FTW_PHYS));
}

void
add_cache_test (const char *path, GTestFunc test)
{
  g_test_add_data_func (path, (gconstpointer) test, run_in_folder);
}

void
write_file (const char *path, const char *text)
{
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
}

void
write_paraver (const char *path, guint n_rows, guint n_steps)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (n_steps);
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (text, "#Paraver (01/01/2026 at 00:00):%u_ns:0:1:%u(", n_steps * 100, n_rows);
  for (guint row = 1; row <= n_rows; row++)
    g_string_append (text, row < n_rows ? "1:0," : "1:0)\n");
  for (guint step = 0; step < n_steps; step++) {
    guint row = g_rand_int_range (rand, 0, (int) n_rows) + 1;
    guint time = 100 * (step % 50 == 49 ? step - 30 : step);

    g_string_append_printf (text, "1:0:1:%u:1:%u:%u:%d\n", row, time, time + 90,
                            g_rand_int_range (rand, 1, 5));
    g_string_append_printf (text, "2:0:1:%u:1:%u:50000001:%d:42000050:%d\n", row, time,
                            g_rand_int_range (rand, 0, 4), g_rand_int_range (rand, 1, 100000));
    if (step % 3 == 0)
      g_string_append_printf (text, "3:0:1:%u:1:%u:%u:0:1:%u:1:%u:%u:64:1\n", row, time, time,
                              row < n_rows ? row + 1 : 1, time + 50, time + 60);
  }
  write_file (path, text->str);
}

void
write_chrome (const char *path, guint n_steps)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (n_steps);
  g_autoptr (GString) text = g_string_new ("[");

  for (guint step = 0; step < n_steps; step++) {
    static const char *const others[] = {
      "\"ph\":\"s\",\"cat\":\"flow\"",
      "\"ph\":\"f\",\"cat\":\"flow\",\"bp\":\"e\"",
      "\"ph\":\"i\"",
      "\"ph\":\"C\",\"args\":{\"depth\":3}",
    };
    int thread = g_rand_int_range (rand, 1, 4);

    g_string_append_printf (
        text,
        "{\"ph\":\"X\",\"pid\":1,\"tid\":%d,\"ts\":%u,\"dur\":%d,\"name\":\"task %d\",\"args\":{\"step\":%u}},\n",
        thread, 10 * step, g_rand_int_range (rand, 2, 60), g_rand_int_range (rand, 0, 40), step);
    g_string_append_printf (text, "{%s,\"pid\":1,\"tid\":%d,\"ts\":%u,\"name\":\"other\"",
                            others[step % 4], thread, 10 * step + 1);
    g_string_append_printf (text, step % 4 < 2 ? ",\"id\":%u},\n" : ",\"tts\":%u},\n", step / 4);
  }
  g_string_append (text, "{\"ph\":\"B\",\"pid\":1,\"tid\":9,\"ts\":5,\"name\":\"unended\"}]");
  write_file (path, text->str);
}

TlTrace *
load (const char *path, TlCacheUse cache)
{
  g_autoptr (GError) error = NULL;
  TlTrace *trace = tl_load_trace (path, NULL, &(TlInputContext){ .cache = cache }, &error);

  g_assert_no_error (error);
  return trace;
}

gboolean
was_reopened (const TlTrace *trace)
{
  return trace->store->record != NULL;
}

static void
add_bytes (GChecksum *sum, const void *data, gsize size)
{
  if (data != NULL)
    g_checksum_update (sum, data, (gssize) size);
  g_checksum_update (sum, (const guchar *) "|", 1);
}

static void
add_text (GChecksum *sum, const char *text)
{
  add_bytes (sum, text, text != NULL ? strlen (text) + 1 : 0);
}

static void
add_info (GChecksum *sum, const TlViewInfo *info)
{
  const char *texts[] = {
    info->id, info->title, info->base, info->unit, info->alternative, info->alternative_title,
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    add_text (sum, texts[i]);
  ADD_NUMBERS (sum, info->span_noun, info->row_noun, info->group_noun, info->measure,
               info->unlisted, info->has_dependencies, info->fit_rows, info->colour_by_name);
}

static void
add_view (GChecksum *sum, const TlView *view)
{
  add_info (sum, &view->info);
  ADD_NUMBERS (sum, view->extent.from, view->extent.to, view->n_spans, view->n_levels);
  for (guint32 i = 0; i < view->n_clocks; i++)
    add_text (sum, view->clocks[i]);
  for (const TlGroup *group = view->groups; group < view->groups + view->n_groups; group++) {
    add_text (sum, group->name);
    ADD_NUMBERS (sum, group->parent);
  }
  for (const TlRow *row = view->rows; row < view->rows + view->n_rows; row++) {
    add_text (sum, row->name);
    ADD_NUMBERS (sum, row->group, row->first_lane, row->n_lanes, row->clock);
  }
  for (const TlKindInfo *kind = view->kinds; kind < view->kinds + view->n_kinds; kind++) {
    add_text (sum, kind->name);
    ADD_NUMBERS (sum, kind->useful, kind->has_colour, kind->colour, kind->has_value, kind->value);
  }
  for (const TlLane *lane = view->lanes; lane < view->lanes + view->n_lanes; lane++) {
    ADD_NUMBERS (sum, lane->row, lane->level);
    ADD (sum, lane->starts, lane->n_spans);
    ADD (sum, lane->ends, lane->n_spans);
    ADD (sum, lane->labels, lane->n_spans);
    ADD (sum, lane->values, lane->n_spans);
    ADD (sum, lane->tags, lane->n_spans);
  }
  for (guint32 i = 0; i < view->names.n_keys; i++)
    add_text (sum, tl_view_get_name (view, i));
  ADD (sum, view->labels, view->n_labels);
  ADD (sum, view->links, view->n_links);
}

static void
add_tally (GChecksum *sum, const TlTally *tally)
{
  for (guint32 i = 0; i < tally->n_used; i++)
    ADD_NUMBERS (sum, tally->used[i], tl_tally_get (tally, tally->used[i]));
}

static void
add_index (GChecksum *sum, TlIndex *index)
{
  const TlView *view = index->view;
  const TlLinkIndex *links = tl_index_get_links (index);
  gint64 third = tl_range_length (view->extent) / 3;
  TlRange window = { view->extent.from + third, view->extent.to - third };
  g_auto (TlTally) kinds = tl_tally_new (view->n_kinds);

  for (guint32 i = 0; i < view->n_lanes; i++) {
    ADD (sum, tl_tree_get_level (&index->trees[i], 0), tl_tree_get_n_nodes (&index->trees[i]));
    tl_index_tally_kinds (index, i, window, &kinds);
  }
  for (guint32 i = 0; i < view->n_rows; i++) {
    const TlRowLinks *row = &links->rows[i];

    ADD_NUMBERS (sum, tl_index_get_busy (index, i, window), index->has_busy);
    ADD (sum, row->links, row->n_links);
    ADD (sum, row->blocks, (row->n_links + TL_LINK_BLOCK - 1) / TL_LINK_BLOCK);
  }
  ADD (sum, links->spans, links->n_ids);
  add_tally (sum, &kinds);
  add_tally (sum, &index->kinds);
}

static gboolean
add_shading (GChecksum *sum, TlIndex *index, TlColourBy colour_by, const TlHighlight *highlight,
             GCancellable *cancellable, GError **error)
{
  g_autoptr (TlShading) shading = tl_shading_new (index, colour_by, highlight, cancellable, error);

  if (shading == NULL)
    return FALSE;
  add_bytes (sum, shading->shades.data, shading->shades.size);
  ADD (sum, shading->matches, index->view->n_lanes);
  ADD (sum, shading->label_keys, index->view->n_labels);
  ADD (sum, &shading->low, 1);
  ADD (sum, &shading->high, 1);
  add_tally (sum, &shading->names);
  return TRUE;
}

static gboolean
add_all (GChecksum *sum, TlView *view, GCancellable *cancellable, GError **error)
{
  g_autoptr (TlIndex) index = tl_index_new (view, NULL, cancellable, error);
  TlHighlight search = TL_NO_HIGHLIGHT;

  search.text = "n";
  if (index == NULL || !add_shading (sum, index, TL_COLOUR_BY_KIND, &search, cancellable, error) ||
      !add_shading (sum, index, TL_COLOUR_BY_KIND, NULL, cancellable, error) ||
      !add_shading (sum, index, TL_COLOUR_BY_NAME, NULL, cancellable, error))
    return FALSE;
  add_view (sum, view);
  add_index (sum, index);
  return (view->marks == NULL || add_all (sum, view->marks, cancellable, error)) &&
         (view->counters == NULL || add_all (sum, view->counters, cancellable, error));
}

char *
digest_view (TlView *view)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_MD5);

  g_assert_true (add_all (sum, view, NULL, NULL));
  return g_strdup (g_checksum_get_string (sum));
}

char *
digest_trace (const TlTrace *trace, GCancellable *cancellable, GError **error)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_MD5);
  g_autoptr (GList) kept = g_list_sort (g_hash_table_get_keys (trace->kept), (GCompareFunc) strcmp);

  add_text (sum, trace->default_view);
  for (guint i = 0; i < trace->facts->len; i++) {
    add_text (sum, g_array_index (trace->facts, TlFact, i).title);
    add_text (sum, g_array_index (trace->facts, TlFact, i).value);
  }
  for (guint i = 0; i < trace->options->len; i++)
    add_text (sum, trace->options->pdata[i]);
  for (const GList *name = kept; name != NULL; name = name->next) {
    gsize size;

    /* Their bytes may have padding, and show in the views that are built from them. */
    tl_trace_get_kept (trace, name->data, &size);
    add_text (sum, name->data);
    ADD_NUMBERS (sum, size);
  }
  for (guint i = 0; i < trace->views->len; i++) {
    const TlViewInfo *info = &g_array_index (trace->views, TlViewInfo, i);
    g_autoptr (TlView) view = tl_trace_load_view (trace, info->id, cancellable, error);

    add_info (sum, info);
    if (view == NULL || !add_all (sum, view, cancellable, error))
      return NULL;
  }
  return g_strdup (g_checksum_get_string (sum));
}

void
assert_like_fresh (const TlTrace *trace)
{
  g_autoptr (TlTrace) fresh = load (trace->path, TL_CACHE_NEVER);
  g_autofree char *expected = digest_trace (fresh, NULL, NULL);
  g_autofree char *found = digest_trace (trace, NULL, NULL);

  g_assert_nonnull (expected);
  g_assert_cmpstr (found, ==, expected);
  g_assert_cmpuint (trace->warnings->len, ==,
                    fresh->warnings->len + (tl_store_get_fault (trace->store) != NULL));
  for (guint i = 0; i < fresh->warnings->len; i++)
    g_assert_cmpstr (trace->warnings->pdata[i], ==, fresh->warnings->pdata[i]);
}

gboolean
open_and_check (const char *path)
{
  g_autoptr (TlTrace) trace = load (path, TL_CACHE_IF_LARGE);

  assert_like_fresh (trace);
  return was_reopened (trace);
}

GStrv
list_cache (const char *suffix)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  g_autoptr (GDir) dir = g_dir_open ("cache", 0, NULL);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL) {
    g_autofree char *path = g_build_filename ("cache", name, NULL);

    if (g_str_has_suffix (name, suffix))
      g_strv_builder_add (paths, path);
  }
  return g_strv_builder_end (paths);
}

guint
count_cache (const char *suffix)
{
  g_auto (GStrv) paths = list_cache (suffix);

  return g_strv_length (paths);
}
