/* Reports the time of the real window's frames over a zoom and pan, beside that of an empty widget
 * of the same size, which is what GTK and the X server cost by themselves. */
#include "fixture.h"
#include "tl-zoom.h"

#define WIDTH 1600
#define HEIGHT 1000
#define N_WORKERS 8
#define N_TASKS 62500
#define N_FRAMES 180
#define ZOOM_FACTOR 1.15
#define PAN_SHARE 0.05

typedef void (*StepFunc) (gpointer data, guint frame);

typedef struct {
  StepFunc step;
  gpointer data;
  gint64 started;
  guint n_frames;
  double milliseconds[N_FRAMES];
} Run;

static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  Run *run = data;

  run->started = g_get_monotonic_time ();
  run->step (run->data, run->n_frames);
  return run->n_frames + 1 < N_FRAMES;
}

static void
on_painted (GdkFrameClock *clock, Run *run)
{
  if (run->started == 0)
    return;
  gdk_display_sync (gdk_display_get_default ());
  run->milliseconds[run->n_frames++] = (double) (g_get_monotonic_time () - run->started) / 1000;
  run->started = 0;
}

static int
compare_times (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static void
report (const char *title, gpointer window, StepFunc step, gpointer data)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (window);
  Run run = { step, data };
  gulong handler = g_signal_connect (clock, "after-paint", G_CALLBACK (on_painted), &run);

  gtk_widget_add_tick_callback (window, on_tick, &run, NULL);
  while (run.n_frames < N_FRAMES)
    g_main_context_iteration (NULL, TRUE);
  g_signal_handler_disconnect (clock, handler);

  qsort (run.milliseconds, N_FRAMES, sizeof (double), compare_times);
  g_print ("%-14s %d × %d   median %5.1f ms   95th percentile %5.1f ms   worst %5.1f ms\n", title,
           gtk_widget_get_width (window), gtk_widget_get_height (window),
           run.milliseconds[N_FRAMES / 2], run.milliseconds[N_FRAMES * 95 / 100],
           run.milliseconds[N_FRAMES - 1]);
}

/* A third of the frames zoom in, a third pan, and a third zoom out. */
static void
zoom_or_pan (gpointer session, guint frame)
{
  TlRange extent = tl_session_get_extent (session);
  TlRange window = tl_session_get_state (session)->zoom.window;
  guint phase = frame * 3 / N_FRAMES;

  tl_session_zoom (
      session,
      phase == 1 ? tl_zoom_pan (extent, window, PAN_SHARE)
                 : tl_zoom_scale (extent, window, 0.4, phase == 0 ? 1 / ZOOM_FACTOR : ZOOM_FACTOR),
      TL_STEP_REPEATED);
}

static void
redraw (gpointer widget, guint frame)
{
  gtk_widget_queue_draw (widget);
}

/* GTK would skip a frame in which nothing is drawn. */
static void
paint_blank (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_paint (cr);
}

static void
show (gpointer window)
{
  gtk_window_set_default_size (window, WIDTH, HEIGHT);
  gtk_window_present (window);
  settle ();
}

int
main (void)
{
  g_autoptr (GtkApplication) application = start_application ();
  Fixture fixture = { tl_window_new (application) };
  GtkWidget *area = gtk_drawing_area_new ();
  GtkWidget *empty = g_object_new (ADW_TYPE_WINDOW, "content", area, NULL);

  fixture.session = tl_window_get_session (fixture.window);
  show (fixture.window);
  open_trace (&fixture, write_profile ("large.tfp", N_WORKERS, N_TASKS));
  g_print ("%d frames of %" G_GUINT64_FORMAT " tasks, from the change until the X server has it\n",
           N_FRAMES, tl_session_get_active (fixture.session)->index->view->n_spans);
  report ("Trace window", fixture.window, zoom_or_pan, fixture.session);
  gtk_window_destroy (GTK_WINDOW (fixture.window));

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (area), paint_blank, NULL, NULL);
  show (empty);
  report ("Empty widget", empty, redraw, area);
  gtk_window_destroy (GTK_WINDOW (empty));
  return EXIT_SUCCESS;
}
