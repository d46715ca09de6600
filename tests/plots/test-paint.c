#include "support.h"
#include "tl-sheet.h"

#define WIDTH 700
#define BLUE 0x4c8bd9
#define ORANGE 0xf29a38
#define COLDEST 0x523a94
#define HOTTEST 0xf6dd4a

typedef struct {
  TlSheet *sheet;
  const TlPlotLayout *plot; /* the first */
  cairo_surface_t *surface;
} Page;

static void
clear_page (Page *page)
{
  tl_sheet_free (page->sheet);
  cairo_surface_destroy (page->surface);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Page, clear_page)

static Page
paint_choice (TlPlotChoice choice, gboolean dark)
{
  g_autoptr (TlFonts) fonts = tl_fonts_new ("sans-serif", 1);
  Page page = { tl_sheet_new (&choice, fonts, WIDTH, 0) };
  TlPainter painter = { .fonts = fonts, .theme = tl_theme_get (dark), .scale = 1 };

  page.plot = g_ptr_array_index (page.sheet->tiles, 0);
  page.surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH, (int) page.sheet->height);
  painter.cr = cairo_create (page.surface);
  tl_painter_set_colour (&painter, painter.theme->background, 1);
  cairo_paint (painter.cr);
  tl_sheet_paint (page.sheet, &painter);
  g_assert_cmpint (cairo_status (painter.cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy (painter.cr);
  cairo_surface_flush (page.surface);
  return page;
}

/* Takes over @plot. */
static Page
paint (TlPlot *plot, gboolean dark)
{
  g_autoptr (GPtrArray) plots = g_ptr_array_new_with_free_func ((GDestroyNotify) tl_plot_unref);

  g_ptr_array_add (plots, plot);
  return paint_choice ((TlPlotChoice){ plots, plot }, dark);
}

/* Returns: the place of the values @x and @y in the panel of @series */
static TlRect
locate (const Page *page, guint series, double x, double y)
{
  const TlPlotPanel *panel = tl_plot_layout_get_panel (page->plot, series);
  TlRect at = { tl_scale_place (&panel->x, x), tl_scale_place (&panel->y, y) };

  return page->plot->info->horizontal ? (TlRect){ at.y, at.x } : at;
}

static guint32
get_pixel (const Page *page, TlRect at)
{
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (page->surface);

  return pixels[(int) at.y * WIDTH + (int) at.x] & 0xffffff;
}

static void
assert_hover (const Page *page, TlRect at, const char *expected)
{
  const TlShape *shape = tl_plot_pick (page->plot, at.x, at.y);
  g_autofree char *text = shape != NULL ? tl_plot_describe (page->plot, shape) : NULL;

  g_assert_cmpstr (text, ==, expected);
}

static gboolean
has_caption (const GArray *captions, const char *text)
{
  for (guint i = 0; i < captions->len; i++)
    if (g_str_equal (g_array_index (captions, TlCaption, i).text, text))
      return TRUE;
  return FALSE;
}

static TlPlot *
make_lines (void)
{
  TlPlot *plot = NEW_PLOT (.x = AXIS (.title = "Size", .log = TRUE, .bytes = TRUE),
                           .y = AXIS (.title = "Latency", .unit = "µs"), .range_title = "Deciles");

  ADD_SERIES (plot, 3, .name = "<b>A</b>\n", .x = NUMBERS (0, 16, 2048), .y = NUMBERS (1, 2, 8),
              .low = NUMBERS (0, 1, 7), .high = NUMBERS (2, 3, 9.5),
              .hints = TEXTS (NULL, NULL, "one\ntwo\033"));
  ADD_SERIES (plot, 1, .name = "B", .x = NUMBERS (16), .y = NUMBERS (7));
  return plot;
}

static void
test_lines (void)
{
  g_auto (Page) page = paint (make_lines (), FALSE);

  g_assert_cmphex (get_pixel (&page, locate (&page, 0, 2048, 8)), ==, BLUE);
  g_assert_cmphex (get_pixel (&page, locate (&page, 1, 16, 7)), ==, ORANGE);
  g_assert_true (has_caption (page.plot->captions, "Latency (µs)"));
  g_assert_true (has_caption (page.plot->captions, "Deciles"));
  g_assert_true (
      has_caption (page.plot->captions, "The log axis leaves out 1 point that is not above 0."));
  assert_hover (
      &page, locate (&page, 0, 2000, 8.1),
      "<b>A</b>\\n\nSize: 2 KiB (2,048 B)\nLatency: 8 µs\nDeciles: 7 µs – 9.5 µs\none\ntwo\\x1b");
  assert_hover (&page, locate (&page, 0, 1024, 2), NULL);
}

static void
test_bars (void)
{
  for (int lying = FALSE; lying <= TRUE; lying++) {
    TlPlot *plot = NEW_PLOT (.type = TL_PLOT_BARS, .horizontal = lying, .y = AXIS (.unit = "s"));
    g_auto (Page) page = { NULL };

    ADD_SERIES (plot, 3, .labels = TEXTS ("a", "b", "c"), .y = NUMBERS (10, -4, 0));
    page = paint (plot, lying);
    g_assert_cmphex (get_pixel (&page, locate (&page, 0, 0.5, 9.7)), ==, BLUE);
    g_assert_cmphex (get_pixel (&page, locate (&page, 0, 1.5, -3.7)), ==, BLUE);
    g_assert_cmphex (get_pixel (&page, locate (&page, 0, 1.5, 3.3)), ==,
                     tl_theme_get (lying)->background);
    assert_hover (&page, locate (&page, 0, 1.5, -1), "b\n-4 s");
    assert_hover (&page, locate (&page, 0, 2.5, 5), "c\n0 s");
    assert_hover (&page, locate (&page, 0, 1, 5), NULL);
  }
}

static void
test_histogram (void)
{
  TlPlot *plot = NEW_PLOT (.type = TL_PLOT_HISTOGRAM, .x = AXIS (.title = "Time"));
  g_auto (Page) page = { NULL };

  ADD_SERIES (plot, 4, .x = NUMBERS (0, 31, 32, 39));
  page = paint (plot, FALSE);
  g_assert_cmphex (get_pixel (&page, locate (&page, 0, 35, 2.5)), ==, BLUE);
  g_assert_cmphex (get_pixel (&page, locate (&page, 0, 7, 1.5)), ==, 0xffffff);
  assert_hover (&page, locate (&page, 0, 35, 1), "Time: 30 – 40\nCount: 3");
}

static void
test_heat_maps (void)
{
  TlPlot *plot =
      NEW_PLOT (.type = TL_PLOT_HEAT_MAP,
                .colour = AXIS (.title = "Ratio", .has_min = TRUE, .has_max = TRUE, .max = 2));
  g_auto (Page) page = { NULL };
  const GArray *ticks;

  ADD_SERIES (plot, 4, .x = NUMBERS (0, 10, 0, 10), .y = NUMBERS (0, 0, 4, 4),
              .values = NUMBERS (-1, 1, 7.5, NAN));
  ADD_SERIES (plot, 1, .x = NUMBERS (10), .y = NUMBERS (4), .values = NUMBERS (2));
  page = paint (plot, TRUE);
  ticks = page.plot->colour_ticks;

  g_assert_cmphex (get_pixel (&page, locate (&page, 0, 4, 1)), ==, COLDEST);
  g_assert_cmphex (get_pixel (&page, locate (&page, 0, 6, 1)), ==, 0x27a184);
  g_assert_cmphex (get_pixel (&page, locate (&page, 0, 4, 3)), ==, HOTTEST);
  g_assert_cmphex (get_pixel (&page, locate (&page, 0, 10, 4)), ==, 0x1e1e1e);
  g_assert_cmphex (get_pixel (&page, locate (&page, 1, 10, 4)), ==, HOTTEST);
  g_assert_cmphex (get_pixel (&page, page.plot->colour_bar), ==, HOTTEST);
  g_assert_cmpstr (g_array_index (ticks, TlTick, ticks->len - 1).label.text, ==, "≥ 2");
  assert_hover (&page, locate (&page, 0, 4, 3), "0\n4\nRatio: 7.5");
  assert_hover (&page, locate (&page, 0, 10, 4), NULL);
}

static void
assert_within_panels (const TlPlotLayout *plot)
{
  for (guint i = 0; i < plot->shapes->shapes->len; i++) {
    const TlShape *shape = tl_plot_shapes_get (plot->shapes, i);
    TlRect frame = tl_rect_inset (tl_plot_layout_get_panel (plot, shape->series)->rect, -1, -1);
    TlRect at = tl_plot_layout_place (plot, shape);

    g_assert_true (tl_rect_contains (frame, at.x, at.y));
    g_assert_true (tl_rect_contains (frame, tl_rect_right (at), tl_rect_bottom (at)));
  }
}

static void
test_awkward_numbers (void)
{
  static const double pairs[][2] = { { 0, 0 },          { 5, 5 },          { -3, -3 },
                                     { NAN, 1 },        { NAN, NAN },      { -INFINITY, INFINITY },
                                     { -1e300, 1e300 }, { 1e-300, 1e300 }, { 5e-324, 1e-323 },
                                     { 1, 1 + 1e-15 },  { G_MAXDOUBLE, 1 } };

  for (gsize i = 0; i < G_N_ELEMENTS (pairs); i++) {
    for (guint form = 0; form < 4 * (TL_PLOT_HEAT_MAP + 1); form++) {
      const TlAxisInfo *axis = AXIS (.log = form & 1, .bytes = (form & 2) != 0);
      TlPlot *plot = NEW_PLOT (.type = form / 4, .x = axis, .y = axis, .colour = axis);
      g_auto (Page) page = { NULL };

      ADD_SERIES (plot, 2, .x = pairs[i], .y = pairs[i], .low = pairs[i], .high = pairs[i],
                  .values = pairs[i]);
      g_test_message ("Pair %zu, form %u", i, form);
      page = paint (plot, FALSE);
      g_assert_cmpint (has_caption (page.plot->captions, "No points to draw"), ==,
                       page.plot->shapes->shapes->len == 0);
      assert_within_panels (page.plot);
    }
  }
}

static void
test_many_points (void)
{
  g_autofree double *x = g_new (double, 20000);
  g_autofree double *y = g_new (double, 20000);
  TlPlot *plot = NEW_PLOT (.type = TL_PLOT_LINES);
  g_auto (Page) page = { NULL };

  for (int i = 0; i < 20000; i++) {
    x[i] = i;
    y[i] = i == 12345 ? 9 : i % 2;
  }
  ADD_SERIES (plot, 20000, .x = x, .y = y);
  page = paint (plot, FALSE);
  g_assert_cmphex (get_pixel (&page, locate (&page, 0, 7000, 0.5)), ==, BLUE);
  g_assert_cmphex (get_pixel (&page, locate (&page, 0, 12345, 7.3)), !=, 0xffffff);
  assert_hover (&page, locate (&page, 0, 12300, 9), "12,345\n9");
}

static void
test_mosaic (void)
{
  g_autoptr (GPtrArray) plots = g_ptr_array_new_with_free_func ((GDestroyNotify) tl_plot_unref);
  g_auto (Page) page = { NULL };

  for (int i = 0; i < 5; i++) {
    g_ptr_array_add (plots, NEW_PLOT (.group = i < 4 ? "One" : "Two", .not_in_mosaic = i == 1));
    ADD_SERIES (g_ptr_array_index (plots, i), 1, .x = NUMBERS (1), .y = NUMBERS (i));
  }
  page = paint_choice ((TlPlotChoice){ plots }, FALSE);

  g_assert_cmpuint (page.sheet->tiles->len, ==, 4);
  g_assert_true (has_caption (page.sheet->captions, "Two"));
  g_assert_null (tl_sheet_pick (page.sheet, 1, 1));
  for (guint i = 0; i < page.sheet->tiles->len; i++) {
    const TlPlotLayout *tile = g_ptr_array_index (page.sheet->tiles, i);
    TlRect at = tl_plot_layout_place (tile, tl_plot_shapes_get (tile->shapes, 0));

    g_assert_true (tl_sheet_pick (page.sheet, at.x, at.y)->shapes->plot ==
                   g_ptr_array_index (plots, i + (i > 0)));
    g_assert_cmphex (get_pixel (&page, at), ==, BLUE);
    g_assert_cmpfloat (tl_rect_bottom (tile->rect), <, page.sheet->height);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/paint/lines", test_lines);
  g_test_add_func ("/paint/bars", test_bars);
  g_test_add_func ("/paint/histogram", test_histogram);
  g_test_add_func ("/paint/heat-maps", test_heat_maps);
  g_test_add_func ("/paint/awkward-numbers", test_awkward_numbers);
  g_test_add_func ("/paint/many-points", test_many_points);
  g_test_add_func ("/paint/mosaic", test_mosaic);
  return g_test_run ();
}
