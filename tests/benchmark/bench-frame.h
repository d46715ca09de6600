/* A frame: the queries and the painting of the window's panes, into an image. */
#pragma once

#include "tl-activity.h"
#include "tl-scene.h"

#define BENCH_FRAME_WIDTH 1600
#define BENCH_FRAME_HEIGHT 1000

/* Returns: (transfer full): to free with bench_painter_clear() */
TlPainter bench_painter_new (void);
void bench_painter_clear (TlPainter *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TlPainter, bench_painter_clear)

/* Shows every lane in full detail. @overview is the activity of the whole view. */
void bench_frame_paint (TlPainter *painter, const TlScene *scene, const TlActivity *overview);

/* Zooms from the whole view to a few spans of its fullest lane, and pans at each depth.
 * Returns: (transfer full): a TlRange for each frame */
GArray *bench_frame_script (const TlView *view);
