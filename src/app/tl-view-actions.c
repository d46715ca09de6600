#include "tl-view-actions.h"

#include "tl-actions.h"
#include "tl-format.h"
#include "tl-layout.h"
#include "tl-zoom.h"

#define KEY_ZOOM 1.5
#define KEY_PAN 0.15

static void
scale_window (TlSession *session, double factor)
{
  const TlState *state = tl_session_get_state (session);

  tl_session_zoom (
      session,
      tl_zoom_scale (tl_session_get_extent (session), state->zoom.window, state->pivot, factor),
      TL_STEP_REPEATED);
}

static void
pan_window (TlSession *session, double share)
{
  tl_session_zoom (session,
                   tl_zoom_pan (tl_session_get_extent (session),
                                tl_session_get_state (session)->zoom.window, share),
                   TL_STEP_REPEATED);
}

static void
zoom_in (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  scale_window (session, 1 / KEY_ZOOM);
}

static void
zoom_out (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  scale_window (session, KEY_ZOOM);
}

static void
pan_left (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  pan_window (session, -KEY_PAN);
}

static void
pan_right (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  pan_window (session, KEY_PAN);
}

static void
zoom_back (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  tl_session_travel (session, FALSE);
}

static void
zoom_forward (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  tl_session_travel (session, TRUE);
}

static void
zoom_reset (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  TlState *state = tl_session_get_state (session);

  if (state->lane_height > 0) {
    state->lane_height = TL_LANES_AUTOMATIC;
    tl_session_commit (session, TL_CHANGE_LAYOUT);
  }
  tl_session_zoom_rows (session, tl_session_get_extent (session), NULL);
}

static const TlView *
get_view (TlSession *session)
{
  return tl_session_get_active (session)->index->view;
}

static void
zoom_to_selection (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  TlSpanRef span = tl_session_get_state (session)->selection;

  tl_session_zoom (session,
                   tl_zoom_frame (tl_session_get_extent (session),
                                  tl_view_get_span_range (get_view (session), span)),
                   TL_STEP_SINGLE);
  tl_session_select (session, span);
}

static void
set_window (GSimpleAction *action, GVariant *value, gpointer session)
{
  TlRange window;

  g_variant_get (value, "(xx)", &window.from, &window.to);
  tl_session_zoom (session, window, TL_STEP_SINGLE);
}

static void
flip_row (TlSession *session, GBytes **flags, guint32 row, TlChange change)
{
  guint32 n_rows = get_view (session)->n_rows;
  guint8 *changed = tl_flags_copy (*flags, n_rows);

  if (row < n_rows)
    changed[row] = !changed[row];
  tl_flags_take (flags, changed, n_rows);
  tl_session_commit (session, change);
}

static void
pin_row (GSimpleAction *action, GVariant *row, gpointer session)
{
  flip_row (session, &tl_session_get_state (session)->pinned, g_variant_get_uint32 (row),
            TL_CHANGE_LAYOUT);
}

static void
hide_row (GSimpleAction *action, GVariant *row, gpointer session)
{
  flip_row (session, &tl_session_get_state (session)->hidden_rows, g_variant_get_uint32 (row),
            TL_CHANGE_FILTER);
}

static void
show_all_rows (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  TlState *state = tl_session_get_state (session);

  g_clear_pointer (&state->hidden_rows, g_bytes_unref);
  g_clear_pointer (&state->hidden_levels, g_bytes_unref);
  tl_session_commit (session, TL_CHANGE_FILTER);
  tl_session_zoom_rows (session, state->zoom.window, NULL);
}

static void
clear_highlight (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  tl_session_toggle_highlight (session, &TL_NO_HIGHLIGHT);
}

static void
step_forward (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  tl_session_step (session, TRUE);
}

static void
step_back (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  tl_session_step (session, FALSE);
}

static void
set_correct_clocks (GSimpleAction *action, GVariant *value, gpointer session)
{
  tl_session_get_state (session)->correct_clocks = g_variant_get_boolean (value);
  tl_session_commit (session, TL_CHANGE_RESULTS);
}

static void
set_fit_rows (GSimpleAction *action, GVariant *value, gpointer session)
{
  tl_session_get_state (session)->lane_height =
      g_variant_get_boolean (value) ? TL_LANES_FIT : TL_LANES_AUTOMATIC;
  tl_session_commit (session, TL_CHANGE_LAYOUT);
}

static void
set_sort_by_load (GSimpleAction *action, GVariant *value, gpointer session)
{
  tl_session_get_state (session)->by_load = g_variant_get_boolean (value);
  tl_session_commit (session, TL_CHANGE_LAYOUT);
}

static void
set_palette (GSimpleAction *action, GVariant *value, gpointer session)
{
  guint scheme;

  if (tl_find_id (tl_scheme_ids, g_variant_get_string (value, NULL), &scheme)) {
    tl_colours_set_scheme (&tl_session_get_state (session)->colours, scheme);
    tl_session_commit (session, TL_CHANGE_PALETTE);
  }
}

static void
reset_colours (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  tl_colours_reset_kinds (&tl_session_get_state (session)->colours);
  tl_session_commit (session, TL_CHANGE_PALETTE);
}

static void
set_colour_by (GSimpleAction *action, GVariant *value, gpointer session)
{
  if (tl_find_id (tl_colour_by_ids, g_variant_get_string (value, NULL),
                  &tl_session_get_state (session)->colour_by))
    tl_session_commit (session, TL_CHANGE_SHADING);
}

static void
set_detail (GSimpleAction *action, GVariant *value, gpointer session)
{
  if (tl_find_id (tl_detail_ids, g_variant_get_string (value, NULL),
                  &tl_session_get_state (session)->detail))
    tl_session_commit (session, TL_CHANGE_DETAIL);
}

static void
set_links (GSimpleAction *action, GVariant *value, gpointer session)
{
  if (tl_find_id (tl_link_times_ids, g_variant_get_string (value, NULL),
                  &tl_session_get_state (session)->link_times))
    tl_session_commit (session, TL_CHANGE_LAYOUT);
}

static void
set_in_bytes (GSimpleAction *action, GVariant *value, gpointer session)
{
  tl_session_get_state (session)->charts.in_bytes = g_variant_get_boolean (value);
  tl_session_commit (session, TL_CHANGE_CHARTS);
}

static void
set_limit (GSimpleAction *action, GVariant *value, gpointer session)
{
  tl_session_get_state (session)->limit = CLAMP (g_variant_get_uint32 (value), 1, TL_MAX_SEGMENTS);
  tl_session_commit (session, TL_CHANGE_DETAIL);
}

static const GActionEntry entries[] = {
  { "zoom-in", zoom_in },
  { "zoom-out", zoom_out },
  { "pan-left", pan_left },
  { "pan-right", pan_right },
  { "zoom-back", zoom_back },
  { "zoom-forward", zoom_forward },
  { "zoom-reset", zoom_reset },
  { "zoom-to-selection", zoom_to_selection },
  { "pin-row", pin_row, "u" },
  { "hide-row", hide_row, "u" },
  { "show-all-rows", show_all_rows },
  { "clear-highlight", clear_highlight },
  { "step-forward", step_forward },
  { "step-back", step_back },
  { "correct-clocks", NULL, NULL, "false", set_correct_clocks },
  { "window", NULL, "(xx)", "(int64 0, int64 0)", set_window },
  { "fit-rows", NULL, NULL, "false", set_fit_rows },
  { "sort-by-load", NULL, NULL, "false", set_sort_by_load },
  { "palette", NULL, "s", "'trace'", set_palette },
  { "reset-colours", reset_colours },
  { "colour-by", NULL, "s", "'kind'", set_colour_by },
  { "detail", NULL, "s", "'all'", set_detail },
  { "links", NULL, "s", "'logical'", set_links },
  { "in-bytes", NULL, "b", "false", set_in_bytes },
  { "limit", NULL, "u", "uint32 0", set_limit },
};

static gboolean
can_correct_clocks (TlSession *session)
{
  for (guint i = 0; i < tl_session_get_n_panels (session); i++) {
    const TlSkew *skew = tl_session_get_panel (session, i)->skew;

    if (skew != NULL && tl_skew_is_needed (skew))
      return TRUE;
  }
  return FALSE;
}

static gboolean
is_possible (const char *name, TlSession *session)
{
  if (tl_session_get_trace (session) == NULL)
    return FALSE;
  if (g_str_equal (name, "zoom-back") || g_str_equal (name, "zoom-forward"))
    return tl_session_can_travel (session, g_str_equal (name, "zoom-forward"));
  if (g_str_equal (name, "reset-colours"))
    return tl_colours_count_kinds (tl_session_get_state (session)->colours) > 0;
  if (g_str_equal (name, "links"))
    return get_view (session)->n_links > 0;
  if (g_str_has_prefix (name, "step-"))
    return tl_highlight_is_set (&tl_session_get_state (session)->highlight);
  if (g_str_equal (name, "correct-clocks"))
    return can_correct_clocks (session);
  if (g_str_equal (name, "zoom-to-selection"))
    return tl_session_get_state (session)->selection.lane != TL_NONE;
  return TRUE;
}

static void
follow_session (GActionMap *map, TlChange change, TlSession *session)
{
  const TlState *state = tl_session_get_state (session);

  for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
    tl_action_set_enabled (map, entries[i].name, is_possible (entries[i].name, session));

  tl_action_set_state (map, "window",
                       g_variant_new ("(xx)", state->zoom.window.from, state->zoom.window.to));
  tl_action_set_state (map, "correct-clocks", g_variant_new_boolean (state->correct_clocks));
  tl_action_set_state (map, "fit-rows", g_variant_new_boolean (state->lane_height == TL_LANES_FIT));
  tl_action_set_state (map, "sort-by-load", g_variant_new_boolean (state->by_load));
  tl_action_set_state (
      map, "palette", g_variant_new_string (tl_scheme_ids[tl_colours_get_scheme (state->colours)]));
  tl_action_set_state (map, "colour-by", g_variant_new_string (tl_colour_by_ids[state->colour_by]));
  tl_action_set_state (map, "detail", g_variant_new_string (tl_detail_ids[state->detail]));
  tl_action_set_state (map, "links", g_variant_new_string (tl_link_times_ids[state->link_times]));
  tl_action_set_state (map, "in-bytes", g_variant_new_boolean (state->charts.in_bytes));
  tl_action_set_state (map, "limit", g_variant_new_uint32 (state->limit));
}

void
tl_view_actions_add (GActionMap *map, TlSession *session)
{
  g_action_map_add_action_entries (map, entries, G_N_ELEMENTS (entries), session);
  g_signal_connect_object (session, "changed", G_CALLBACK (follow_session), map, G_CONNECT_SWAPPED);
  follow_session (map, TL_CHANGE_ALL, session);
}
