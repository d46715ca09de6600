/* The real application, with a new window for each test. */
#pragma once

#include "samples.h"
#include "tl-timeline-view.h"
#include "tl-window.h"
#include "user.h"

/* Of the profile that each test starts with: 2 workers in each executor, and 10 tasks on each. */
#define EVERYTHING ((TlRange){ ORIGIN, ORIGIN + 9700 * US })

/* Its lanes. Row 0 has two. */
enum {
  LANE_E0_W0,
  LANE_NESTED,
  LANE_E0_W1,
  LANE_E1_W0,
  LANE_E1_W1
};

#define ASSEMBLE ((TlSpanRef){ LANE_E0_W0, 4 })

typedef struct {
  TlWindow *window; /* NULL once closed */
  TlSession *session;
  TlState *state;
} Fixture;

typedef void (*TestFunc) (Fixture *fixture, gconstpointer data);

/* Returns: (transfer full): the application, started */
GtkApplication *start_application (void);

void add_test (const char *path, TestFunc test);
int run_tests (void);

/* Gives @fixture a new window, as at the start of a test. */
void set_up_window (Fixture *fixture, gconstpointer data);
void adopt_window (Fixture *fixture, TlWindow *window);

/* One of the window's, which must be enabled. It does not wait. */
void activate_action (Fixture *fixture, const char *name, GVariant *parameter);

/* Returns: (transfer none): that of the active panel */
const char *get_active_view_id (Fixture *fixture);

/* Opens @path, which it takes over, and waits for the picture. */
void open_trace (Fixture *fixture, char *path);

/* The same for a log, which opens on its plots. */
void open_log (Fixture *fixture, char *path);

/* Sets the window from and to these times after ORIGIN. */
void zoom_to (Fixture *fixture, gint64 from, gint64 to);

/* All of these are about the topmost timeline. */
TlTimelineView *get_timeline_view (Fixture *fixture);
const TlTimeline *get_timeline (Fixture *fixture);
GtkAdjustment *get_scroll (Fixture *fixture);

/* @time is counted from ORIGIN. */
Place place_at_time (Fixture *fixture, guint32 lane, gint64 time);
Place place_of_span (Fixture *fixture, TlSpanRef span);

/* Returns: the nanoseconds that a pixel stands for, and so how exact a gesture can be */
double get_pixel_time (Fixture *fixture);

#define assert_range(actual, start, end, tolerance) \
  G_STMT_START \
  { \
    g_assert_cmpfloat_with_epsilon ((double) ((actual).from - ORIGIN), start, (tolerance) + 0.5); \
    g_assert_cmpfloat_with_epsilon ((double) ((actual).to - ORIGIN), end, (tolerance) + 0.5); \
  } \
  G_STMT_END

/* The times are counted from ORIGIN. */
#define assert_window(fixture, start, end, tolerance) \
  assert_range (get_timeline (fixture)->scene.window, start, end, tolerance)

#define assert_everything(fixture) assert_window (fixture, 0, tl_range_length (EVERYTHING), 0)

#define assert_span(actual, expected) \
  G_STMT_START \
  { \
    g_assert_cmpuint ((actual).lane, ==, (expected).lane); \
    g_assert_cmpuint ((actual).index, ==, (expected).index); \
  } \
  G_STMT_END
