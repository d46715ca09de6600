#include "tl-zoom.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "tl-format.h"

#define FRAME_MARGIN 0.08

/* What surrounds an instant that is zoomed to. */
#define INSTANT_MARGIN 1000

/* Returns: @share of @length, no further from 0 than @limit */
static gint64
scale_length (gint64 length, double share, gint64 limit)
{
  double scaled = round ((double) length * share);

  /* A double cannot hold every length. */
  if (share == 1)
    return CLAMP (length, -limit, limit);
  return fabs (scaled) < (double) limit ? (gint64) scaled : scaled < 0 ? -limit : limit;
}

/* Returns: a window of @length that starts @offset from @anchor, a time within @extent */
static TlRange
place (TlRange extent, gint64 anchor, gint64 offset, gint64 length)
{
  length = MIN (MAX (length, 1), tl_range_length (extent));
  anchor += CLAMP (offset, extent.from - anchor, extent.to - length - anchor);
  return (TlRange){ anchor, anchor + length };
}

TlRange
tl_zoom_clamp (TlRange extent, TlRange window)
{
  window.from = CLAMP (window.from, -TL_MAX_TIME, TL_MAX_TIME);
  window.to = CLAMP (window.to, -TL_MAX_TIME, TL_MAX_TIME);
  return place (extent, CLAMP (window.from, extent.from, extent.to), 0, tl_range_length (window));
}

TlRange
tl_zoom_scale (TlRange extent, TlRange window, double pivot, double factor)
{
  gint64 old_length = tl_range_length (window);
  gint64 length = scale_length (old_length, factor, tl_range_length (extent));

  /* Rounding must not trap a window of a few nanoseconds. */
  if (length == old_length && factor != 1)
    length += factor > 1 ? 1 : -1;
  length = MAX (length, 1);
  return place (extent, window.from,
                scale_length (old_length - length, pivot, tl_range_length (extent)), length);
}

TlRange
tl_zoom_pan (TlRange extent, TlRange window, double share)
{
  gint64 length = tl_range_length (window);
  gint64 offset = scale_length (length, share, tl_range_length (extent));

  return place (extent, window.from, offset != 0 ? offset : (share > 0) - (share < 0), length);
}

TlRange
tl_zoom_frame (TlRange extent, TlRange range)
{
  gint64 length = tl_range_length (range);
  gint64 margin = length > 0 ? (gint64) ceil ((double) length * FRAME_MARGIN) : INSTANT_MARGIN;

  return tl_zoom_clamp (extent, (TlRange){ MAX (range.from - margin, extent.from),
                                           MIN (range.to + margin, extent.to) });
}

TlRange
tl_zoom_join (TlRange first, TlRange second)
{
  return (TlRange){ first.from, MAX (first.to, first.from + MIN (tl_range_length (second),
                                                                 TL_MAX_TIME - first.from)) };
}

TlRange
tl_zoom_suggest (const TlView *view)
{
  TlRange used = { view->extent.to, view->extent.from };

  for (guint32 i = 0; i < view->n_lanes; i++) {
    const TlLane *lane = &view->lanes[i];

    used.from = MIN (used.from, lane->starts[0]);
    used.to = MAX (used.to, lane->ends[lane->n_spans - 1]);
  }
  return view->n_lanes > 0 && tl_range_length (used) < tl_range_length (view->extent) / 4
             ? tl_zoom_frame (view->extent, used)
             : view->extent;
}

gint64
tl_zoom_get_time (TlRange window, double share)
{
  return window.from +
         scale_length (tl_range_length (window), MAX (share, 0), tl_range_length (window));
}

gboolean
tl_zoom_parse (TlRange extent, const char *from, const char *to, TlRange *window, GError **error)
{
  gint64 length = tl_range_length (extent);
  gint64 start = 0;
  gint64 end = length;

  if ((from != NULL && !tl_parse_time (from, &start, error)) ||
      (to != NULL && !tl_parse_time (to, &end, error)))
    return FALSE;
  if (start > length) {
    g_set_error (error, TL_ERROR, TL_ERROR_USAGE,
                 _ ("--from is past the end of the trace, which lasts %s"),
                 tl_format_exact_time (length).text);
    return FALSE;
  }
  if (start > end) {
    g_set_error_literal (error, TL_ERROR, TL_ERROR_USAGE, _ ("--from is later than --to"));
    return FALSE;
  }
  *window = (TlRange){ extent.from + start, extent.from + MIN (end, length) };
  return TRUE;
}
