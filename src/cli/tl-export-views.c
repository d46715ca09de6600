#include "tl-export-views.h"

#include <glib/gi18n.h>

#include "tl-align.h"
#include "tl-path.h"

typedef struct {
  TlCli *cli;
  TlLook *look;
  GPtrArray *shadings;
  TlIndex *recorded; /* (nullable): of the run's first view */
  TlSkew *skew;      /* (nullable) */
} Stack;

static void
end_run (Stack *self)
{
  g_clear_pointer (&self->recorded, tl_index_unref);
  g_clear_pointer (&self->skew, tl_skew_unref);
}

static void
keep_rows (TlLookRows *rows, const TlScope *scope)
{
  guint8 *outside = tl_flags_copy (NULL, scope->view->n_rows);
  g_autoptr (GBytes) flags = NULL;

  for (guint32 row = 0; row < scope->view->n_rows; row++)
    outside[row] = scope->positions[row] == TL_NONE;
  tl_flags_take (&flags, outside, scope->view->n_rows);
  g_clear_pointer (&rows->outside, g_strfreev);
  g_strfreev (rows->hidden);
  rows->hidden = tl_look_name_flags (scope->view, TL_NAMES_OF_ROWS, flags);
}

static gboolean
begin_run (Stack *self, TlIndex *recorded, GError **error)
{
  self->recorded = tl_index_ref (recorded);
  return !self->look->correct_clocks || !tl_skew_applies (recorded->view) ||
         (self->skew = tl_skew_new (recorded->view, NULL, error)) != NULL;
}

static gboolean
check_stackable (const Stack *self, const TlView *view, GError **error)
{
  if (tl_range_equal (self->recorded->view->extent, view->extent))
    return TRUE;
  g_set_error (error, TL_ERROR, TL_ERROR_USAGE,
               _ ("The view “%s” has a time axis of its own, so it cannot be stacked"),
               view->info.id);
  return FALSE;
}

static gboolean
shade (Stack *self, TlIndex *recorded, GError **error)
{
  guint position = self->shadings->len;
  TlIndex *first = position > 0 ? ((TlShading *) self->shadings->pdata[0])->index : NULL;
  TlIndex *model = self->look->compared != NULL ? first : NULL;
  g_autoptr (TlIndex) index =
      tl_align (recorded, self->skew, model != NULL ? &model->view->extent.from : NULL,
                model != NULL ? NULL : first, NULL, error);
  g_autoptr (TlSpanSet) path = NULL;
  TlShading *shading;

  if (index == NULL || (self->look->highlight.on_path && index->view->n_links > 0 &&
                        (path = tl_path_find_spans (index, NULL, error)) == NULL))
    return FALSE;
  shading = tl_look_shade (self->look, position, index, &(TlShadingContext){ path, model }, NULL,
                           NULL, error);
  if (shading != NULL)
    g_ptr_array_add (self->shadings, shading);
  return shading != NULL;
}

static gboolean
add_view (Stack *self, const char *id, GError **error)
{
  g_autoptr (TlScope) scope = tl_cli_select_view (self->cli, id, self->recorded, error);

  if (scope == NULL)
    return FALSE;
  if (self->cli->rows != NULL)
    keep_rows (tl_look_get_rows (self->look, self->shadings->len), scope);
  return (self->recorded == NULL ? begin_run (self, scope->index, error)
                                 : check_stackable (self, scope->view, error)) &&
         shade (self, scope->index, error);
}

static gboolean
add_views (Stack *self, GError **error)
{
  TlLook *look = self->look;
  guint n_views = look->views != NULL ? g_strv_length (look->views) : 1;

  for (guint i = 0; i < (look->compared != NULL ? 1 : n_views); i++)
    if (!add_view (self, look->views != NULL ? look->views[i] : NULL, error))
      return FALSE;
  if (look->compared == NULL)
    return TRUE;

  end_run (self);
  tl_trace_unref (self->cli->trace);
  self->cli->trace = tl_cli_read (self->cli, look->compared, error);
  return self->cli->trace != NULL &&
         add_view (self, look->views != NULL ? look->views[n_views - 1] : NULL, error);
}

TlFigure *
tl_export_make_figure (TlCli *cli, TlLook *look, GError **error)
{
  g_autoptr (GPtrArray) shadings =
      g_ptr_array_new_with_free_func ((GDestroyNotify) tl_shading_unref);
  Stack stack = { cli, look, shadings };
  gboolean added = add_views (&stack, error);

  end_run (&stack);
  if (!added ||
      !tl_look_parse_window (look, tl_look_get_extent (look, shadings), cli->from, cli->to, error))
    return NULL;
  return tl_look_make_figure (look, shadings);
}
