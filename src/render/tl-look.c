#include "tl-look.h"

#include "tl-links.h"
#include "tl-look-members.h"
#include "tl-output.h"
#include "tl-trace.h"
#include "tl-zoom.h"

TlLook *
tl_look_new (void)
{
  TlLook *self = g_new (TlLook, 1);

  *self = (TlLook){
    .to = TL_MAX_TIME,
    .colour_by = TL_NONE,
    .highlight = { .low = TL_NO_HIGHLIGHT.low, .high = TL_NO_HIGHLIGHT.high },
    .limit = TL_DEFAULT_SEGMENTS,
    .charts = { .n_ranks = TL_DEFAULT_RANKS },
    .figure = TL_DEFAULT_FIGURE_SETTINGS,
  };
  return self;
}

void
tl_look_free (TlLook *self)
{
  for (const TlMember *member = tl_look_members; member->name != NULL; member++)
    if (member->type->free != NULL)
      g_clear_pointer (&G_STRUCT_MEMBER (gpointer, self, member->offset), member->type->free);
  g_free (self);
}

static gboolean
has_key_of (GStrv options, const char *option)
{
  for (guint i = 0; options != NULL && options[i] != NULL; i++)
    if (strncmp (options[i], option, strcspn (option, "=") + 1) == 0)
      return TRUE;
  return FALSE;
}

GStrv
tl_look_dup_options (const TlLook *self, GStrv overrides)
{
  const GStrv lists[] = { self->options, self->option_files, overrides };
  g_autoptr (GStrvBuilder) options = g_strv_builder_new ();

  for (gsize list = 0; list < G_N_ELEMENTS (lists); list++)
    for (guint i = 0; lists[list] != NULL && lists[list][i] != NULL; i++)
      if (lists[list] == overrides || !has_key_of (overrides, lists[list][i]))
        g_strv_builder_add (options, lists[list][i]);
  return g_strv_builder_end (options);
}

gboolean
tl_look_check_spares (const TlLook *self, const char *path, GError **error)
{
  for (guint i = 0; self->overlays != NULL && self->overlays[i] != NULL; i++)
    if (!tl_check_spares_trace (path, self->overlays[i], error))
      return FALSE;
  return (self->compared == NULL || tl_check_spares_trace (path, self->compared, error)) &&
         tl_check_spares_trace (path, self->trace, error);
}

/* Returns: (transfer full): a name for each row or group, no two alike */
static GPtrArray *
list_names (const TlView *view, TlNamesOf what)
{
  g_autoptr (GHashTable) uses = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  for (guint32 i = 0; i < (what == TL_NAMES_OF_ROWS ? view->n_rows : view->n_groups); i++) {
    const char *given = what == TL_NAMES_OF_ROWS ? view->rows[i].name : view->groups[i].name;
    guint count = GPOINTER_TO_UINT (g_hash_table_lookup (uses, given));
    char *name = g_strdup (given);

    while (g_hash_table_contains (uses, name)) {
      g_free (name);
      name = g_strdup_printf ("%s #%u", given, ++count);
    }
    g_hash_table_insert (uses, name, GUINT_TO_POINTER (1));
    g_hash_table_insert (uses, (gpointer) given, GUINT_TO_POINTER (MAX (count, 1)));
    g_ptr_array_add (names, name);
  }
  return names;
}

GStrv
tl_look_name_flags (const TlView *view, TlNamesOf what, GBytes *flags)
{
  g_autoptr (GPtrArray) names = flags != NULL ? list_names (view, what) : NULL;
  g_autoptr (GStrvBuilder) chosen = g_strv_builder_new ();

  if (names == NULL)
    return NULL;
  for (guint i = 0; i < names->len; i++)
    if (tl_flags_get (flags, i))
      g_strv_builder_add (chosen, g_ptr_array_index (names, i));
  return g_strv_builder_end (chosen);
}

GBytes *
tl_look_find_flags (const TlView *view, TlNamesOf what, GStrv names)
{
  g_autoptr (GPtrArray) all = names != NULL ? list_names (view, what) : NULL;
  g_autoptr (GTree) wanted = g_tree_new ((GCompareFunc) strcmp);
  GBytes *flags = NULL;
  guint8 *found;

  if (all == NULL)
    return NULL;
  for (guint i = 0; names[i] != NULL; i++)
    g_tree_insert (wanted, names[i], names[i]);
  found = tl_flags_copy (NULL, all->len);
  for (guint i = 0; i < all->len; i++)
    found[i] = g_tree_lookup (wanted, g_ptr_array_index (all, i)) != NULL;
  tl_flags_take (&flags, found, all->len);
  return flags;
}

void
tl_look_set_window (TlLook *self, TlRange extent, TlRange window)
{
  self->from = window.from - extent.from;
  self->to = window.to < extent.to ? window.to - extent.from : TL_MAX_TIME;
}

TlRange
tl_look_get_window (const TlLook *self, TlRange extent)
{
  gint64 length = tl_range_length (extent);

  if (self->from > MIN (self->to, length))
    return extent;
  return (TlRange){ extent.from + self->from,
                    self->to < MIN (length, TL_MAX_TIME) ? extent.from + self->to : extent.to };
}

gboolean
tl_look_parse_window (TlLook *self, TlRange extent, const char *from, const char *to,
                      GError **error)
{
  TlRange saved = tl_look_get_window (self, extent);
  TlRange window;

  if (!tl_zoom_parse (extent, from, to, &window, error))
    return FALSE;
  if (from == NULL && (to == NULL || saved.from < window.to))
    window.from = saved.from;
  if (to == NULL && (from == NULL || saved.to > window.from))
    window.to = saved.to;
  tl_look_set_window (self, extent, window);
  return TRUE;
}

static void
set_text (char **slot, const char *text)
{
  g_free (*slot);
  *slot = g_strdup (text);
}

void
tl_look_set_highlight (TlLook *self, const TlView *view, const TlHighlight *highlight)
{
  g_autoptr (GPtrArray) rows =
      highlight->row != TL_NONE ? list_names (view, TL_NAMES_OF_ROWS) : NULL;

  set_text (&self->search, highlight->text);
  set_text (&self->highlight.kind,
            highlight->kind != TL_NONE ? view->kinds[highlight->kind].name : NULL);
  set_text (&self->highlight.name,
            highlight->name != TL_NONE ? tl_view_get_name (view, highlight->name) : NULL);
  set_text (&self->highlight.row, rows != NULL ? g_ptr_array_index (rows, highlight->row) : NULL);
  set_text (&self->highlight.whole_name, highlight->whole_name);
  self->highlight.on_path = highlight->on_path;
  self->highlight.more_rows = highlight->more_rows;
  self->highlight.chain = highlight->chain;
  self->highlight.low = highlight->low;
  self->highlight.high = highlight->high;
}

static TlHighlight
find_highlight (const TlLook *self, TlIndex *index)
{
  const TlView *view = index->view;
  const char *kind = self->highlight.kind;
  const char *name = self->highlight.name;
  g_autoptr (GPtrArray) rows =
      self->highlight.row != NULL ? list_names (view, TL_NAMES_OF_ROWS) : NULL;
  TlHighlight found = TL_NO_HIGHLIGHT;
  guint row;

  for (guint32 i = index->kinds.n_used; kind != NULL && i-- > 0;)
    if (g_str_equal (view->kinds[index->kinds.used[i]].name, kind))
      found.kind = index->kinds.used[i];
  for (guint32 i = 0; name != NULL && i < view->names.n_keys && found.name == TL_NONE; i++)
    if (g_str_equal (tl_view_get_name (view, i), name))
      found.name = i;
  if (rows != NULL &&
      g_ptr_array_find_with_equal_func (rows, self->highlight.row, g_str_equal, &row)) {
    found.row = row;
    found.more_rows = MIN (self->highlight.more_rows, view->n_rows - 1 - row);
  }
  if (self->highlight.chain != 0 &&
      tl_links_get_span (index, self->highlight.chain).lane != TL_NONE)
    found.chain = self->highlight.chain;
  found.low = self->highlight.low;
  found.high = self->highlight.high;
  return found;
}

TlShading *
tl_look_shade (const TlLook *self, guint position, TlIndex *index, const TlShadingContext *context,
               TlShading *known, GCancellable *cancellable, GError **error)
{
  TlHighlight highlight = position == self->active ? find_highlight (self, index) : TL_NO_HIGHLIGHT;
  TlColourBy colour_by =
      self->colour_by != TL_NONE
          ? self->colour_by
          : tl_colour_by_default ((context->model != NULL ? context->model : index)->view);

  highlight.text = self->search;
  highlight.whole_name = g_intern_string (self->highlight.whole_name);
  highlight.on_path = context->path != NULL;
  if (known != NULL && known->index == index && known->colour_by == colour_by &&
      known->model == context->model && tl_highlight_equal (&known->highlight, &highlight))
    return tl_shading_ref (known);
  return tl_shading_new_in_context (index, colour_by, &highlight, context, cancellable, error);
}

static TlRange
get_view_extent (const GPtrArray *shadings, guint position)
{
  return ((const TlShading *) g_ptr_array_index (shadings, position))->index->view->extent;
}

TlRange
tl_look_get_extent (const TlLook *self, const GPtrArray *shadings)
{
  return self->compared != NULL && shadings->len > 1
             ? tl_zoom_join (get_view_extent (shadings, 0), get_view_extent (shadings, 1))
             : get_view_extent (shadings, MIN (self->active, shadings->len - 1));
}

static TlScope *
make_scope (const TlLookRows *names, TlIndex *index)
{
  const TlView *view = index->view;
  g_autoptr (GBytes) hidden = tl_look_find_flags (view, TL_NAMES_OF_ROWS, names->hidden);
  g_autoptr (GBytes) outside = tl_look_find_flags (view, TL_NAMES_OF_ROWS, names->outside);
  g_autofree guint8 *rows = tl_flags_copy (hidden, view->n_rows);
  g_autofree guint8 *levels = tl_flags_copy (names->hidden_levels, view->n_levels);

  for (guint32 i = 0; i < view->n_rows && outside != NULL; i++)
    rows[i] |= tl_flags_get (outside, i);
  return tl_scope_new (index, rows, levels);
}

static void
add_scene (const TlLook *self, TlFigure *figure, TlShading *shading)
{
  const TlLookRows *rows = tl_look_get_rows (self, figure->scenes->len);
  const TlView *view = shading->index->view;
  g_auto (TlScene) scene = { .by_load = self->by_load, .link_times = self->link_times };

  scene.scope = make_scope (rows, shading->index);
  scene.palette = tl_palette_new (shading, tl_theme_get (self->figure.dark), self->colours);
  scene.window = tl_look_get_window (self, figure->extent);
  scene.pinned = tl_look_find_flags (view, TL_NAMES_OF_ROWS, rows->pinned);
  scene.collapsed = tl_look_find_flags (view, TL_NAMES_OF_GROUPS, rows->collapsed);
  tl_markers_set (&scene.markers, self->markers);
  tl_figure_add_scene (figure, &scene);
}

TlFigure *
tl_look_make_figure (const TlLook *self, const GPtrArray *shadings)
{
  TlFigure *figure = tl_figure_new ();

  tl_figure_settings_set (&figure->settings, &self->figure);
  figure->charted = self->active;
  figure->detail = self->detail;
  figure->limit = self->limit;
  figure->charts = self->charts;
  if (self->compared != NULL)
    figure->runs = g_strdupv ((char *[]){ self->trace, self->compared, NULL });
  if (shadings->len > 0)
    figure->extent = tl_look_get_extent (self, shadings);
  for (guint i = 0; i < shadings->len; i++)
    add_scene (self, figure, g_ptr_array_index (shadings, i));
  return figure;
}
