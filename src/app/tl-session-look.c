#include "tl-session-look.h"

#include "tl-layout.h"
#include "tl-zoom.h"

static void
describe_rows (TlSession *self, guint position, TlLookRows *rows)
{
  const TlView *view = tl_session_get_panel (self, position)->index->view;
  TlRowFlags flags = tl_session_get_rows (self, position);

  rows->hidden = tl_look_name_flags (view, TL_NAMES_OF_ROWS, flags.hidden);
  rows->outside = tl_look_name_flags (view, TL_NAMES_OF_ROWS, flags.outside);
  rows->pinned = tl_look_name_flags (view, TL_NAMES_OF_ROWS, flags.pinned);
  rows->collapsed = tl_look_name_flags (view, TL_NAMES_OF_GROUPS, flags.collapsed);
  rows->hidden_levels = flags.hidden_levels != NULL ? g_bytes_ref (flags.hidden_levels) : NULL;
}

static void
describe_views (TlSession *self, TlLook *look)
{
  const TlState *state = tl_session_get_state (self);
  const TlView *view = tl_session_get_active (self)->index->view;

  look->views = g_new0 (char *, tl_session_get_n_panels (self) + 1);
  for (guint i = 0; i < tl_session_get_n_panels (self); i++)
    look->views[i] = g_strdup (tl_session_get_panel (self, i)->index->view->info.id);
  look->active = tl_session_get_active_position (self);
  tl_look_set_window (look, state->extent, state->zoom.window);
  tl_look_set_highlight (look, view, &state->highlight);

  look->colour_by = state->colour_by;
  look->correct_clocks = state->correct_clocks;

  describe_rows (self, 0, &look->rows);
  if (tl_session_is_comparing (self)) {
    look->compared = g_strdup (tl_session_get_panel (self, 1)->trace->path);
    describe_rows (self, 1, &look->compared_rows);
  }
}

TlLook *
tl_session_describe (TlSession *self)
{
  const TlState *state = tl_session_get_state (self);
  TlLook *look = tl_look_new ();

  if (tl_session_get_trace (self) != NULL)
    describe_views (self, look);
  look->by_load = state->by_load;
  look->fit_rows = state->lane_height == TL_LANES_FIT;
  look->lane_height = MAX (state->lane_height, 0);
  look->colours = tl_colours_ref (state->colours);
  look->detail = state->detail;
  look->limit = state->limit;
  look->link_times = state->link_times;
  look->charts = state->charts;
  tl_markers_set (&look->markers, state->markers);
  tl_figure_settings_set (&look->figure, &state->figure);
  return look;
}

GPtrArray *
tl_session_list_shadings (TlSession *self)
{
  GPtrArray *shadings = g_ptr_array_new_with_free_func ((GDestroyNotify) tl_shading_unref);

  for (guint i = 0; i < tl_session_get_n_panels (self); i++)
    g_ptr_array_add (shadings,
                     tl_shading_ref (tl_session_get_panel (self, i)->scene.palette->shading));
  return shadings;
}

static void
find_flags (GBytes **flags, const TlView *view, TlNamesOf what, GStrv names)
{
  g_clear_pointer (flags, g_bytes_unref);
  *flags = tl_look_find_flags (view, what, names);
}

static void
restore_rows (TlSession *self, guint position, const TlLookRows *rows)
{
  TlState *state = tl_session_get_state (self);
  const TlView *view = tl_session_get_panel (self, position)->index->view;

  tl_session_set_active (self, position);
  find_flags (&state->hidden_rows, view, TL_NAMES_OF_ROWS, rows->hidden);
  find_flags (&state->zoom.rows_outside, view, TL_NAMES_OF_ROWS, rows->outside);
  find_flags (&state->pinned, view, TL_NAMES_OF_ROWS, rows->pinned);
  find_flags (&state->collapsed, view, TL_NAMES_OF_GROUPS, rows->collapsed);
  tl_flags_take (&state->hidden_levels, tl_flags_copy (rows->hidden_levels, view->n_levels),
                 view->n_levels);
}

static void
restore_views (TlSession *self, TlTrace *trace, TlTrace *compared, GPtrArray *shadings,
               const TlLook *look)
{
  TlState *state = tl_session_get_state (self);
  guint position = MIN (look->active, shadings->len - 1);
  const TlShading *active = g_ptr_array_index (shadings, position);

  tl_session_set_trace (self, trace, g_ptr_array_index (shadings, 0));
  if (compared != NULL) {
    tl_session_compare (self, compared, g_ptr_array_index (shadings, 1));
    restore_rows (self, 1 - position, tl_look_get_rows (look, 1 - position));
  }
  for (guint i = 1; i < shadings->len && compared == NULL; i++)
    tl_session_put_panel (self, i, trace, g_ptr_array_index (shadings, i));
  /* Views with rows of their own do not stack: the last has then replaced the others. */
  position = MIN (position, tl_session_get_n_panels (self) - 1);
  restore_rows (self, position, tl_look_get_rows (look, position));

  state->correct_clocks = look->correct_clocks;
  state->colour_by = active->colour_by;
  g_free (state->highlight.text);
  state->highlight = tl_session_get_active (self)->index == active->index
                         ? active->highlight
                         : tl_highlight_generalise (&active->highlight);
  state->highlight.text = g_strdup (look->search);
  state->highlight.on_path = look->highlight.on_path;
  state->zoom.window = tl_zoom_clamp (state->extent, tl_look_get_window (look, state->extent));
}

void
tl_session_restore (TlSession *self, TlTrace *trace, TlTrace *compared, GPtrArray *shadings,
                    const TlLook *look)
{
  TlState *state = tl_session_get_state (self);

  if (shadings->len > 0)
    restore_views (self, trace, compared, shadings, look);
  else
    tl_session_clear (self);

  state->by_load = look->by_load;
  state->lane_height = look->fit_rows          ? TL_LANES_FIT
                       : look->lane_height > 0 ? MAX (look->lane_height, TL_MIN_LANE_HEIGHT)
                                               : TL_LANES_AUTOMATIC;
  tl_colours_unref (state->colours);
  state->colours = tl_colours_ref (look->colours);
  state->detail = look->detail;
  state->limit = look->limit;
  state->link_times = look->link_times;
  state->charts.n_ranks = look->charts.n_ranks;
  state->charts.in_bytes = look->charts.in_bytes;
  tl_markers_set (&state->markers, look->markers);
  tl_figure_settings_set (&state->figure, &look->figure);
  tl_session_commit (self, TL_CHANGE_ALL);
}
