#include "stage.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_surface_t, cairo_surface_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_t, cairo_destroy)

/* Row i has one span of the kind of rank i, named by a letter. */
static TlScene
make_scene (const TlColours *colours, gboolean dark)
{
  TlViewBuilder *builder = stage_begin (TL_N_COLOURS, 0, 1000);
  g_autoptr (TlPalette) plain = NULL;
  TlScene scene;

  for (guint32 i = 0; i < TL_N_COLOURS; i++) {
    char name[] = { (char) ('a' + i), '\0' };

    stage_add_span (builder, i, 0, (TlRange){ 0, 1000 - i }, "",
                    tl_view_builder_add_kind (builder, &(TlKindInfo){ sizeof (TlKindInfo), name }));
  }
  scene = stage_finish (builder);
  plain = scene.palette;
  scene.palette = tl_palette_new (plain->shading, tl_theme_get (dark), colours);
  return scene;
}

static guint32
get_colour (const TlScene *scene, guint32 row)
{
  return tl_palette_get_span (scene->palette, (TlSpanRef){ row, 0 });
}

static void
test_distinct (void)
{
  for (guint i = 0; tl_scheme_ids[i / 2] != NULL; i++) {
    g_autoptr (TlColours) colours = tl_colours_new (i / 2, tl_colours_dup_kinds (NULL));
    g_auto (TlScene) scene = make_scene (colours, i % 2);

    for (guint32 a = 0; a < TL_N_COLOURS; a++)
      for (guint32 b = 0; b < a; b++)
        g_assert_cmphex (get_colour (&scene, a), !=, get_colour (&scene, b));
  }
}

static void
test_changed_kind (void)
{
  g_autoptr (TlColours) colours = NULL;
  g_auto (TlScene) before = make_scene (NULL, FALSE);
  g_auto (TlScene) after = { NULL };

  tl_colours_set_kind (&colours, "b", 0x000000);
  tl_colours_set_kind (&colours, "c", 0x123456);
  tl_colours_set_kind (&colours, "c", TL_NONE);
  after = make_scene (colours, FALSE);
  for (guint32 row = 0; row < TL_N_COLOURS; row++)
    g_assert_cmphex (get_colour (&after, row), ==, row == 1 ? 0 : get_colour (&before, row));
}

/* All is grey, and a span has more than one grey exactly if its kind has a pattern. */
static void
test_patterns (void)
{
  g_autoptr (TlColours) colours = tl_colours_new (TL_SCHEME_GREY, tl_colours_dup_kinds (NULL));
  g_auto (TlScene) scene = make_scene (colours, FALSE);
  g_autoptr (TlTimeline) timeline = stage_show (&scene, TL_N_COLOURS * ROW_HEIGHT, 0);
  int width = (int) timeline->rect.width;
  int height = (int) timeline->rect.height;
  g_autoptr (cairo_surface_t) image =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height);
  g_autoptr (cairo_t) cr = cairo_create (image);
  g_autoptr (TlFonts) fonts = tl_fonts_new ("sans-serif", 1);
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (image);

  tl_timeline_paint (timeline, &(TlPainter){ cr, fonts, scene.palette->theme, 1 });
  cairo_surface_flush (image);
  for (int i = 0; i < width * height; i++)
    g_assert_cmphex (pixels[i] & 0xffffff, ==, (pixels[i] & 255) * 0x010101);

  for (guint32 row = 0; row < TL_N_COLOURS; row++) {
    const int places[] = { LANES_X + 500, (int) timeline->load.x + 30 };

    for (gsize place = 0; place < G_N_ELEMENTS (places); place++) {
      const guint32 *corner = pixels + ((int) stage_get_y (row) - 4) * width + places[place];
      gboolean varies = FALSE;

      for (int i = 0; i < 64; i++)
        varies |= corner[i / 8 * width + i % 8] != *corner;
      g_assert_cmpint (varies, ==, (get_colour (&scene, row) & TL_PATTERNS) != 0);
    }
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/palettes/distinct", test_distinct);
  g_test_add_func ("/palettes/changed-kind", test_changed_kind);
  g_test_add_func ("/palettes/patterns", test_patterns);
  return g_test_run ();
}
