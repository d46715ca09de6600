#include <locale.h>

#include "tl-format.h"

static void
assert_text (TlShortText actual, const char *expected)
{
  g_assert_cmpstr (actual.text, ==, expected);
}

static void
test_numbers (void)
{
  assert_text (tl_format_count (0), "0");
  assert_text (tl_format_count (-999), "-999");
  assert_text (tl_format_count (13994), "13,994");
  assert_text (tl_format_count (G_MININT64), "-9,223,372,036,854,775,808");
  assert_text (tl_format_noun (TL_NOUN_TASK, 1), "1 task");
  assert_text (tl_format_noun (TL_NOUN_WORKER, 1024), "1,024 workers");
  assert_text (tl_format_real (12.5e6), "12.5 M");
  assert_text (tl_format_real (999.7), "1 k");
  assert_text (tl_format_percent (0.875), "87.5 %");
}

static void
test_times (void)
{
  assert_text (tl_format_duration (0), "0 ns");
  assert_text (tl_format_duration (999), "999 ns");
  assert_text (tl_format_duration (1250000), "1.25 ms");
  assert_text (tl_format_duration (999700), "1.00 ms");
  assert_text (tl_format_duration (-42500), "-42.5 µs");
  assert_text (tl_format_duration (3600000000000), "3600 s");
  assert_text (tl_format_time (1250349, 2000000, 100), "1.2503 ms");
  assert_text (tl_format_time (-500, 2000000, 100), "-0.0005 ms");
  assert_text (tl_format_time (1999999, 2000000, 1000000), "2 ms");
  assert_text (tl_format_exact_time (1250301), "1.250301 ms");
  assert_text (tl_format_exact_time (3000000000), "3 s");
}

static void
test_locale (void)
{
  gint64 time;

  if (setlocale (LC_NUMERIC, "de_DE.UTF-8") == NULL) {
    g_test_skip ("The German locale is not installed");
    return;
  }
  assert_text (tl_format_count (1234567), "1.234.567");
  assert_text (tl_format_duration (1250000), "1,25 ms");
  assert_text (tl_format_exact_time (1500), "1,5 µs");
  g_assert_true (tl_parse_time ("1.5ms", &time, NULL));
  g_assert_cmpint (time, ==, 1500000);
  g_assert_nonnull (setlocale (LC_NUMERIC, "C"));
}

static void
test_parse_time (void)
{
  static const struct {
    const char *text;
    gint64 time;
  } good[] = {
    { "0", 0 },
    { "40ns", 40 },
    { "200us", 200000 },
    { "2 µs", 2000 },
    { ".5ms", 500000 },
    { "0.6ns", 1 },
    { "1.5min", 90000000000 },
    { "9007199.254740993s", 9007199254740993 },
  };
  static const char *const bad[] = { "", "5", "ms", ".s", "-1ms", "1,5ms", "1e3ns", "9999999999s" };
  gint64 time;

  for (gsize i = 0; i < G_N_ELEMENTS (good); i++) {
    g_assert_true (tl_parse_time (good[i].text, &time, NULL));
    g_assert_cmpint (time, ==, good[i].time);
  }
  for (gsize i = 0; i < G_N_ELEMENTS (bad); i++) {
    g_autoptr (GError) error = NULL;

    g_assert_false (tl_parse_time (bad[i], &time, &error));
    g_assert_error (error, TL_ERROR, TL_ERROR_USAGE);
  }
}

static void
test_text (void)
{
  g_autofree char *controls = tl_format_printable ("a\n\t\033[1m\xff\u2028é");
  g_autofree char *unnamed = tl_format_name ("");
  g_autofree char *filler = g_strnfill (sizeof (TlShortText) - 2, 'x');

  g_assert_cmpstr (controls, ==, "a\\n\\t\\x1b[1m\uFFFD\\u2028é");
  g_assert_cmpstr (unnamed, ==, "(unnamed)");
  assert_text (tl_short_text ("%sé", filler), filler);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/format/numbers", test_numbers);
  g_test_add_func ("/format/times", test_times);
  g_test_add_func ("/format/locale", test_locale);
  g_test_add_func ("/format/parse-time", test_parse_time);
  g_test_add_func ("/format/text", test_text);
  return g_test_run ();
}
