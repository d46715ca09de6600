/* A figure's size and text, and saved views, on the command line. */
#include <cairo.h>
#include <glib/gstdio.h>

#include "harness.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_surface_t, cairo_surface_destroy)

static void
copy_fixture (const char *path)
{
  write_file (path,
              read_file (g_test_get_filename (G_TEST_DIST, "figures", "version-1.tlview", NULL)));
}

static void
assert_page (const char *arguments, const char *size)
{
  run_cli (0, "export run.json -o a.pdf %s", arguments);
  assert_contains (run_program (0, "pdfinfo a.pdf"), size);
}

static void
assert_pixels (const char *arguments, int width, int height)
{
  g_autoptr (cairo_surface_t) image = NULL;

  run_cli (0, "export -o a.png %s", arguments);
  image = cairo_image_surface_create_from_png ("a.png");
  g_assert_cmpint (cairo_image_surface_get_width (image), ==, width);
  g_assert_cmpint (cairo_image_surface_get_height (image), ==, height);
}

static void
test_sizes (void)
{
  assert_page ("--preset one-column", " 240.945 x ");
  assert_page ("--preset two-column", " 504.567 x ");
  assert_page ("--preset slide", " 1920 x 1080 pts");
  assert_page ("--size 3.5x4.25in --font-size 7", " 252 x 306 pts");
  assert_page ("--size 901x603px --font-size 13", " 901 x 603 pts");
  assert_pixels ("run.json --preset slide", 1920, 1080);
  assert_pixels ("run.json --size 3.5x4in --font-size 7 --dpi 100", 350, 400);

  assert_contains (run_cli (2, "export run.json -o a.pdf --size 40mm"), "font");
  run_cli (2, "export run.json -o a.pdf --size mm");
  run_cli (2, "export run.json -o a.pdf --size nanmm");
  run_cli (2, "export run.json -o a.pdf --size 85mm --scale 2");
  run_cli (2, "export run.json -o a.pdf --font-size 0");
  run_cli (2, "export run.json -o a.pdf --colour static=red");
  run_cli (2, "export run.json -o a.pdf --marker here");
}

static void
test_text (void)
{
  const char *text;

  run_cli (0, "export run.json -o a.pdf --preset one-column --palette grey --title '<b>Ω</b>' "
              "--marker a=b=200us --marker late=1s");
  text = run_program (0, "pdftotext a.pdf -");
  assert_contains (text, "<b>Ω</b>");
  assert_contains (text, "a=b");
  assert_contains (text, "condition");
  assert_contains (text, "Executor 0");
  assert_lacks (text, "late");
  assert_lacks (run_program (0, "pdfimages -list a.pdf"), "image");

  run_cli (0, "export run.json -o a.pdf --no-legend");
  assert_lacks (run_program (0, "pdftotext a.pdf -"), "condition");
}

static void
test_saved_view (void)
{
  const char *text;

  copy_fixture ("a.tlview");
  assert_pixels ("a.tlview", 850, 500);
  run_cli (0, "export a.tlview -o a.pdf");
  text = run_program (0, "pdftotext -layout a.pdf -");
  assert_contains (text, "Two workers");
  assert_contains (text, "halfway");
  assert_contains (strstr (text, "E0.W1"), "E0.W0");

  /* Its name does not matter, and nor does the time of day. */
  copy_fixture ("view.json");
  run_cli (0, "export view.json -o b.pdf");
  run_program (0, "cmp a.pdf b.pdf");
  assert_lacks (run_program (0, "pdfinfo a.pdf"), "Date");
}

static void
test_flags_override (void)
{
  write_file ("a.tlview",
              "{\"tracelane-view\":1,\"trace\":\"run.json\",\"window\":{\"from-ns\":1000,"
              "\"to-ns\":9000},\"rows\":{\"hidden\":[\"E0.W0\"]},\"search\":\"x\","
              "\"colours\":{\"palette\":\"grey\",\"kinds\":{\"static\":\"#102030\"}},"
              "\"figure\":{\"title\":\"T\",\"dark\":true,\"legend\":false}}");
  run_cli (0, "export a.tlview -o a.svg --to 300us --rows '*0' --search '' --palette tracelane "
              "--title U --light --legend");
  run_cli (0, "export run.json -o b.svg --from 1us --to 300us --rows '*0' --palette tracelane "
              "--title U --colour 'static=#102030'");
  run_program (0, "cmp a.svg b.svg");
}

static void
test_moved_trace (void)
{
  copy_fixture ("a.tlview");
  g_assert_no_errno (g_rename ("run.json", "moved.svg"));
  assert_contains (run_cli (1, "export a.tlview -o a.pdf"), "/run.json”; give its place");
  run_cli (0, "export a.tlview -o a.pdf --trace moved.svg");
  run_cli (2, "export a.tlview -o moved.svg --trace moved.svg");

  write_file ("a.tlview", "{\"tracelane-view\":2}");
  assert_contains (run_cli (1, "export a.tlview -o a.pdf"),
                   "a.tlview: This view was saved by a newer");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  harness_add_test ("/figures/sizes", test_sizes);
  harness_add_test ("/figures/text", test_text);
  harness_add_test ("/figures/saved-view", test_saved_view);
  harness_add_test ("/figures/flags-override", test_flags_override);
  harness_add_test ("/figures/moved-trace", test_moved_trace);
  return g_test_run ();
}
