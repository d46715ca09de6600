/* Text that must stay within its room. Widths are measured, so any font will do. */
#include "stage.h"
#include "tl-legend.h"

static void
test_row_names_keep_their_end (void)
{
  g_autoptr (TlFonts) fonts = tl_fonts_new ("Sans", 1);
  const char *const expected[] = { "THREAD 1.12.1", "…1.12.1", "…" };

  for (gsize i = 0; i < G_N_ELEMENTS (expected); i++) {
    g_autofree char *text = tl_fonts_keep_end (
        fonts, TL_FONT_NORMAL, expected[0], tl_fonts_measure (fonts, TL_FONT_NORMAL, expected[i]));

    g_assert_cmpstr (text, ==, expected[i]);
  }
}

static void
test_piled_accents (void)
{
  g_autoptr (TlFonts) fonts = tl_fonts_new ("Sans", 1);
  g_autoptr (GString) text = g_string_new ("Z");
  cairo_surface_t *surface = cairo_recording_surface_create (CAIRO_CONTENT_ALPHA, NULL);
  cairo_t *cr = cairo_create (surface);
  TlRect ink;

  for (int i = 0; i < 100; i++)
    g_string_append (text, "\u0302");
  tl_fonts_draw (fonts, cr, TL_FONT_NORMAL, text->str, 0, 0, 100, 0);
  cairo_recording_surface_ink_extents (surface, &ink.x, &ink.y, &ink.width, &ink.height);
  g_assert_cmpfloat (ink.height, >, 0);
  g_assert_cmpfloat (ink.height, <=, 22);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
}

/* Ten kinds with long names, on one row. */
static TlScene
make_scene (TlMeasure measure)
{
  TlViewBuilder *builder = tl_view_builder_new (
      &(TlViewInfo){ sizeof (TlViewInfo), "id", "Useful duration", .measure = measure }, NULL);

  tl_view_builder_add_row (builder, &(TlRowInfo){ sizeof (TlRowInfo), "R0", TL_NONE });
  for (gint64 i = 0; i < 10; i++)
    stage_add_span (
        builder, 0, 0, (TlRange){ i, i + 1 }, "",
        tl_view_builder_add_kind (
            builder, &(TlKindInfo){ sizeof (TlKindInfo), "Group communication of all ranks" }));
  return stage_finish (builder);
}

static const TlLegendEntry *
get_entry_from_end (const GArray *legend, guint nth)
{
  return &g_array_index (legend, TlLegendEntry, legend->len - 1 - nth);
}

static void
test_narrow_legend (void)
{
  g_autoptr (TlFonts) fonts = tl_fonts_new ("Sans", 1);
  g_auto (TlScene) scene = make_scene (TL_MEASURE_NONE);
  g_autoptr (GArray) legend = tl_legend_new (&scene, fonts, 120, 3, 0);

  g_assert_cmpstr (get_entry_from_end (legend, 0)->text, ==, "and 8 more");
  for (guint i = 0; i < legend->len; i++)
    g_assert_cmpfloat (tl_rect_right (get_entry_from_end (legend, i)->rect), <=, 120);
}

static void
test_scale_stays_whole (void)
{
  g_autoptr (TlFonts) fonts = tl_fonts_new ("Sans", 1);
  g_auto (TlScene) scene = make_scene (TL_MEASURE_DURATION);

  for (int width = 200; width < 1600; width += 50) {
    g_autoptr (GArray) legend = tl_legend_new (&scene, fonts, width, 2, TL_LEGEND_WITH_LOAD);

    g_assert_cmpstr (get_entry_from_end (legend, 2)->text, ==, "≤ 1 ns");
    g_assert_cmpint (get_entry_from_end (legend, 1)->type, ==, TL_LEGEND_SCALE);
    g_assert_cmpstr (get_entry_from_end (legend, 0)->text, ==, "≥ 1 ns");
    g_assert_cmpfloat (get_entry_from_end (legend, 2)->rect.y, ==,
                       get_entry_from_end (legend, 0)->rect.y);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/text/row-names-keep-their-end", test_row_names_keep_their_end);
  g_test_add_func ("/text/piled-accents", test_piled_accents);
  g_test_add_func ("/text/narrow-legend", test_narrow_legend);
  g_test_add_func ("/text/scale-stays-whole", test_scale_stays_whole);
  return g_test_run ();
}
