#include "support.h"
#include "tl-axis.h"

/* Asserts the labels of an upright axis, whose spacing does not depend on the font. */
static void
assert_labels (const TlAxisInfo *axis, double low, double high, double length, const char *expected)
{
  g_autoptr (TlFonts) fonts = tl_fonts_new ("sans-serif", 1);
  g_autoptr (GString) labels = g_string_new (NULL);
  g_autoptr (GArray) ticks = NULL;
  TlScale scale = tl_scale_fit (axis, (TlBounds){ low, high }, TL_FIT_LIMITS);

  scale.to = length;
  ticks = tl_axis_place_values (fonts, &scale, FALSE);
  for (guint i = 0; i < ticks->len; i++) {
    const char *label = g_array_index (ticks, TlTick, i).label.text;

    if (*label != '\0')
      g_string_append_printf (labels, "%s%s", labels->len > 0 ? "|" : "", label);
  }
  g_assert_cmpstr (labels->str, ==, expected);
}

static void
test_linear_ticks (void)
{
  assert_labels (AXIS (.log = FALSE), 0, 0.5, 150, "0|0.1|0.2|0.3|0.4|0.5");
  assert_labels (AXIS (.log = FALSE), -12000, 21000, 100, "-10,000|0|10,000|20,000");
  assert_labels (AXIS (.log = FALSE), 1000.001, 1000.003, 60, "1,000.001|1,000.002|1,000.003");
  assert_labels (AXIS (.integer = TRUE), 0, 2, 600, "0|1|2");
  assert_labels (AXIS (.bytes = TRUE), 0, 4096, 100, "0 B|1 KiB|2 KiB|3 KiB|4 KiB");
}

static void
test_log_ticks (void)
{
  assert_labels (AXIS (.log = TRUE), 0.1, 1000, 120, "0.1|1|10|100|1,000");
  assert_labels (AXIS (.log = TRUE), 1, 100, 280, "1|2|5|10|20|50|100");
  assert_labels (AXIS (.log = TRUE), 1e-12, 1e12, 70, "10⁻¹²|10⁻⁶|10⁰|10⁶|10¹²");
  assert_labels (AXIS (.log = TRUE), 3, 4, 150, "3|3.2|3.4|3.6|3.8|4");
  assert_labels (AXIS (.log = TRUE, .bytes = TRUE), 1, 1 << 20, 100, "1 B|32 B|1 KiB|32 KiB|1 MiB");
}

static void
test_labels_do_not_touch (void)
{
  g_autoptr (TlFonts) fonts = tl_fonts_new ("sans-serif", 1);
  const TlAxisInfo *axes[] = { AXIS (.log = FALSE), AXIS (.log = TRUE),
                               AXIS (.log = TRUE, .bytes = TRUE) };

  for (gsize i = 0; i < G_N_ELEMENTS (axes) * 10; i++) {
    TlScale scale = tl_scale_fit (axes[i % 3], (TlBounds){ 1, 3e6 }, TL_FIT_LIMITS);
    g_autoptr (GArray) ticks = NULL;
    double free_from = -G_MAXDOUBLE;

    scale.to = 200 + 47.0 * i;
    ticks = tl_axis_place_values (fonts, &scale, TRUE);
    for (guint j = 0; j < ticks->len; j++) {
      const TlTick *tick = &g_array_index (ticks, TlTick, j);
      double width = tl_fonts_measure (fonts, TL_FONT_NORMAL, tick->label.text);

      if (width > 0) {
        g_assert_cmpfloat (tick->x - width / 2, >, free_from);
        free_from = tick->x + width / 2;
      }
    }
  }
}

static void
test_scales (void)
{
  const TlAxisInfo *plain = AXIS (.log = FALSE);
  const TlAxisInfo *log_axis = AXIS (.log = TRUE);
  const TlAxisInfo *limited = AXIS (.has_min = TRUE, .has_max = TRUE, .max = 2);
  TlScale scale = tl_scale_fit (log_axis, (TlBounds){ 1, 100 }, TL_FIT_TIGHT);

  assert_near (tl_scale_place (&scale, 10), 0.5);
  g_assert_cmpfloat (tl_scale_place (&scale, 0), <, -1);

  scale = tl_scale_fit (plain, (TlBounds){ 1, 101 }, TL_FIT_ROOMY);
  assert_near (scale.low, 0);
  assert_near (scale.high, 105);

  scale = tl_scale_fit (limited, (TlBounds){ -5, 70 }, TL_FIT_ROOMY);
  assert_near (tl_scale_place (&scale, 0.5), 0.25);

  scale = tl_scale_fit (plain, (TlBounds){ 8, 8 }, TL_FIT_ROOMY);
  assert_near (tl_scale_place (&scale, 8), 0.5);
  scale = tl_scale_fit (plain, (TlBounds){ 0, 0 }, TL_FIT_LIMITS);
  assert_near (tl_scale_place (&scale, 1), 1);
}

static void
test_numbers (void)
{
  g_autofree char *bytes = tl_axis_info_describe (AXIS (.bytes = TRUE), 1536);
  g_autofree char *time = tl_axis_info_describe (AXIS (.unit = "µs"), 2527.022);

  g_assert_cmpstr (bytes, ==, "1.5 KiB (1,536 B)");
  g_assert_cmpstr (time, ==, "2,527.022 µs");
  g_assert_cmpstr (tl_format_number (99999.7, 4).text, ==, "100,000");
  g_assert_cmpstr (tl_format_number (-0.0, 4).text, ==, "0");
  g_assert_cmpstr (tl_format_number (1.25e-9, 4).text, ==, "1.25e-09");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/axis/linear-ticks", test_linear_ticks);
  g_test_add_func ("/axis/log-ticks", test_log_ticks);
  g_test_add_func ("/axis/labels-do-not-touch", test_labels_do_not_touch);
  g_test_add_func ("/axis/scales", test_scales);
  g_test_add_func ("/axis/numbers", test_numbers);
  return g_test_run ();
}
