#include <cairo.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "harness.h"

#define WHITE 0xffffff
#define STATIC_COLOUR 0x4c8bd9
#define CONDITION_COLOUR 0x4fae6b

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_surface_t, cairo_surface_destroy)

static const char *const formats[] = { "png", "svg", "pdf" };

static guint32
get_pixel (cairo_surface_t *image, int x, int y)
{
  const guchar *row =
      cairo_image_surface_get_data (image) + y * cairo_image_surface_get_stride (image);

  return ((const guint32 *) row)[x] & WHITE;
}

static gboolean
has_poppler (void)
{
  g_autofree char *path = g_find_program_in_path ("pdftotext");

  if (path == NULL)
    g_test_skip ("Poppler’s tools are not installed");
  return path != NULL;
}

/* At this size, W0's first level is at y = 85 and W1 at y = 215. */
static void
test_png (void)
{
  g_autoptr (cairo_surface_t) image = NULL;
  g_autoptr (cairo_surface_t) doubled = NULL;

  run_cli (0, "export run.json -o a.png --size 900x300 --panes timeline");
  image = cairo_image_surface_create_from_png ("a.png");
  g_assert_cmpint (cairo_image_surface_get_width (image), ==, 900);
  g_assert_cmpint (cairo_image_surface_get_height (image), ==, 300);
  g_assert_cmphex (get_pixel (image, 333, 85), ==, STATIC_COLOUR);
  g_assert_cmphex (get_pixel (image, 555, 85), ==, WHITE);
  g_assert_cmphex (get_pixel (image, 833, 85), ==, STATIC_COLOUR);
  g_assert_cmphex (get_pixel (image, 555, 215), ==, CONDITION_COLOUR);
  g_assert_cmphex (get_pixel (image, 833, 215), ==, WHITE);

  run_cli (0, "export run.json -o b.png --size 900x300 --panes timeline --scale 2");
  doubled = cairo_image_surface_create_from_png ("b.png");
  g_assert_cmpint (cairo_image_surface_get_width (doubled), ==, 1800);
  g_assert_cmphex (get_pixel (doubled, 666, 170), ==, STATIC_COLOUR);
}

static void
test_hostile_names (void)
{
  static const GMarkupParser parser = { NULL };
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (&parser, 0, NULL, NULL);
  const char *svg;

  write_names ("names.json", (const char *[]){ "<script>x</script>", "<b>a&amp;", "%s%n)", NULL });
  run_cli (0, "export names.json -o a.svg");
  svg = read_file ("a.svg");
  g_assert_true (g_markup_parse_context_parse (context, svg, -1, NULL));
  assert_contains (svg, "</svg>");
  assert_lacks (svg, "<image");
  assert_lacks (svg, "<script");

  if (has_poppler ()) {
    const char *text;

    run_cli (0, "export names.json -o a.pdf");
    text = run_program (0, "pdftotext a.pdf -");
    assert_contains (text, "<script>x</script>");
    assert_contains (text, "<b>a&amp;");
    assert_contains (text, "%s%n)");
  }
}

/* Returns: (transfer none): the text of a PDF, which must have no images */
static const char *
export_text (const char *arguments)
{
  run_cli (0, "export -o a.pdf %s", arguments);
  assert_lacks (run_program (0, "pdfimages -list a.pdf"), "image");
  return run_program (0, "pdftotext a.pdf -");
}

static void
test_panes (void)
{
  static const char *const panes[][2] = {
    { "timeline", "check" }, { "overview", "Activity" },     { "load", "Busy" },
    { "rank", "Longest" },   { "durations", "by duration" }, { "parallelism", "busy at once" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (panes) && has_poppler (); i++) {
    g_autofree char *arguments = g_strconcat ("run.json --panes ", panes[i][0], NULL);
    const char *text = export_text (arguments);

    assert_contains (text, panes[i][1]);
    if (!g_str_equal (panes[i][0], "overview"))
      assert_lacks (text, "Activity");
  }
}

static void
test_modes (void)
{
  const char *text;

  if (!has_poppler ())
    return;
  assert_contains (export_text ("run.json --panes timeline --mode all"), "solve");
  text = export_text ("run.json --panes timeline --mode cluster --limit 1");
  assert_contains (text, "2 tasks");
  assert_lacks (text, "load");
  text = export_text ("run.json --panes timeline --mode criticality --limit 2");
  assert_contains (text, "check");
  assert_lacks (text, "solve");
}

static void
test_many_rows (void)
{
  g_autoptr (GString) json = g_string_new ("[{\"executor\":\"0\",\"data\":[");

  for (guint i = 0; i < 3000; i++)
    g_string_append_printf (json,
                            "%s{\"worker\":%u,\"level\":0,\"data\":["
                            "{\"span\":[%u,%u],\"name\":\"t\",\"type\":\"static\"}]}",
                            i > 0 ? "," : "", i, i, 2 * i + 50);
  write_file ("many.json", g_string_append (json, "]}]")->str);

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++) {
    g_autofree char *name = g_strconcat ("a.", formats[i], NULL);
    GStatBuf status;

    run_cli (0, "export many.json -o %s", name);
    g_assert_no_errno (g_stat (name, &status));
    g_assert_cmpint (status.st_size, <, 2000000);
  }
  assert_lacks (read_file ("a.svg"), "<image");
}

static void
test_empty (void)
{
  write_file ("empty.json", "[{\"executor\":\"0\",\"data\":[]}]");
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    run_cli (0,
             "export empty.json -o a.%s --panes timeline,overview,load,rank,durations,parallelism",
             formats[i]);
  if (has_poppler ())
    assert_contains (run_program (0, "pdftotext a.pdf -"), "Nothing was recorded");
}

static void
test_refusals (void)
{
  static const char *const misuses[] = {
    "",
    "-o a.gif",
    "-o a.png --size 10x10",
    "-o a.png --size 900x200",
    "-o a.png --panes none",
    "-o a.png --mode none",
    "-o a.png --limit 0",
    "-o a.png --colour-by none",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (misuses); i++)
    run_cli (2, "export run.json %s", misuses[i]);
  run_cli (1, "export missing.json -o a.png");
  assert_contains (run_cli (1, "export run.json -o missing/a.png"),
                   "“missing/a.png” cannot be written: No such file");
  assert_contains (run_cli (1, "export run.json -o run.json/a.png"), "Not a directory");
  g_assert_no_errno (g_mkdir ("folder.png", 0700));
  assert_contains (run_cli (1, "export run.json -o folder.png"),
                   "“folder.png” cannot be written: Is a directory");
  g_assert_cmpuint (count_files (), ==, 2);
}

static void
test_trace_is_kept (void)
{
  const char *trace = read_file ("run.json");

  write_file ("trace.svg", trace);
  g_assert_no_errno (symlink ("trace.svg", "link.svg"));
  run_cli (2, "export trace.svg -o ./trace.svg");
  run_cli (2, "export trace.svg -o link.svg");
  run_cli (2, "export link.svg -o trace.svg");
  g_assert_cmpstr (read_file ("trace.svg"), ==, trace);
}

static void
test_locale (void)
{
  run_cli (0, "export run.json --from 0.1us --to 1.5us -o plain.svg");
  if (use_german ()) {
    run_cli (0, "export run.json --from 0.1us --to 1.5us -o german.svg");
    g_assert_true (g_str_equal (read_file ("german.svg"), read_file ("plain.svg")));
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  harness_add_test ("/export/png", test_png);
  harness_add_test ("/export/hostile-names", test_hostile_names);
  harness_add_test ("/export/panes", test_panes);
  harness_add_test ("/export/modes", test_modes);
  harness_add_test ("/export/many-rows", test_many_rows);
  harness_add_test ("/export/empty", test_empty);
  harness_add_test ("/export/refusals", test_refusals);
  harness_add_test ("/export/trace-is-kept", test_trace_is_kept);
  harness_add_test ("/export/locale", test_locale);
  return g_test_run ();
}
