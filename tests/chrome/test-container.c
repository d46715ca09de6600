/* The JSON around the events: its shapes, its defects, and its numbers. */

#include "reader-checks.h"

#define EVENT "{`ph`:`X`,`pid`:1,`tid`:2,`cat`:`c`,`name`:`a`,`ts`:1,`dur`:2}"
#define SPAN "Thread 2/0 1000-3000 c:a\n"

static void
check (const char *text, const char *spans, const char *warnings)
{
  g_autoptr (TlTrace) trace = load_as ("chrome", text);

  assert_spans (get_view (trace, "threads"), spans);
  assert_warnings (trace, warnings);
}

static void
test_shapes (void)
{
  static const char *const texts[] = {
    "[" EVENT "]",
    "[" EVENT,
    "[" EVENT ",\n",
    "[" EVENT ",\n]",
    "[{}," EVENT ",{}]",
    "\ufeff[" EVENT "]",
    "{`traceEvents`:[" EVENT ",],`after`:[1,],`displayTimeUnit`:`ms`}",
    "{`other`:{`traceEvents`:[" EVENT "]},`samples`:[" EVENT "],`traceEvents`:[" EVENT "]}",
    "{`traceEvents`:[]}\n{`traceEvents`:[" EVENT "]}",
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    check (texts[i], SPAN, "");
  check ("{`traceEvents`:[]}", "", "");
}

static void
test_long_member (void)
{
  g_autofree char *filler = g_strnfill (3 * TL_PROBE_SIZE, 'x');
  g_autofree char *text = g_strconcat ("{`source`:`", filler, "`,`traceEvents`:[" EVENT "]}", NULL);
  g_autofree char *other = g_strconcat ("{`source`:`", filler, "`}", NULL);

  check (text, SPAN, "");
  assert_refused (other, NULL, TL_ERROR_INVALID, "*no list named “traceEvents”");
}

static void
test_damage (void)
{
  check ("[" EVENT ",{`ph`:`X`,`ts`:5,`dur`:1", SPAN, "*cut short at byte 88. Only the 1 event*");
  check ("{`traceEvents`:[" EVENT, SPAN, "*cut short*");
  check ("[" EVENT ",oops," EVENT "]", SPAN, "*damaged at byte 64*");
  check ("[" EVENT ",7,[1],{`ph`:`X`,`ts`:`soon`,`dur`:1},{`ph`:`X`,`ts`:1,`dur`:-1},{`ts`:1}]",
         SPAN, "5 events were left out*");
  assert_refused ("{`traceEvents`:[{`ph`", NULL, TL_ERROR_INVALID, "*cut short*");
}

/* The padding moves the word across the end of the first piece that is parsed. */
static void
test_non_finite (void)
{
  static const char *const words[] = { "NaN", "Infinity", "-Infinity", "inf", "nan", "-nan" };
  const char *head = "[{`ph`:`X`,`pid`:1,`tid`:2,`cat`:`c`,`name`:`a`,`args`:{`x`:";

  for (guint i = 0; i < G_N_ELEMENTS (words); i++) {
    g_autofree char *details = g_strdup_printf ("x|%s|y|[1, \"%s\"]", words[i], words[i]);

    for (gsize n_before = 0; n_before <= strlen (words[i]) + 1; n_before++) {
      int padding = (int) (65536 - strlen (head) - n_before);
      g_autofree char *text = g_strdup_printf ("%s%*s%s,`y`:[1,%s]},`ts`:1,`dur`:2}]", head,
                                               padding, "", words[i], words[i]);
      g_autoptr (TlTrace) trace = load_as ("chrome", text);

      assert_spans (get_view (trace, "threads"), SPAN);
      assert_details (trace, get_view (trace, "threads"), "a", details);
      assert_warnings (trace, "");
    }
  }
  check ("[{`ph`:`X`,`ts`:NaN,`dur`:1}," EVENT "]", SPAN, "1 event was left out*");
  check ("[" EVENT ",{`name`:nanny}]", SPAN, "*damaged*");
  check ("[" EVENT ",{`name`:`a NaN\n`}]", SPAN, "*damaged*");
}

static void
test_every_cut (void)
{
  const char *first = "{`traceEvents`:[" EVENT;
  g_autoptr (GString) text = g_string_new (first);

  g_string_append (text, ",{`ph`:`X`,`ts`:7,`dur`:15,`args`:{`a`:[1,{`b`:`\\u00e9`}],`c`:true}}");
  while (text->len > strlen (first))
    check (g_string_truncate (text, text->len - 1)->str, SPAN, "*cut short*");
}

static void
test_depth (void)
{
  g_autofree char *brackets = g_strnfill (2000, '[');
  g_autofree char *text = g_strconcat ("[" EVENT ",{`args`:", brackets, NULL);

  assert_refused (text, NULL, TL_ERROR_LIMIT, "*more than 1000 levels*");
}

static void
test_times (void)
{
  static const struct {
    const char *text;
    gint64 nanoseconds;
  } times[] = {
    { "1695835542514261.123", 1695835542514261123 },
    { "1.695835542514261123e15", 1695835542514261123 },
    { "5378.165999889374", 5378166 },
    { "-75000", -75000000 },
    { "0.0005", 1 },
    { "-0.0005", -1 },
    { "0.00049", 0 },
    { "15E-4", 2 },
    { "9e-99999999999", 0 },
    { "`12.5`", 12500 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (times); i++) {
    g_autofree char *text = g_strdup_printf ("[{`ph`:`X`,`dur`:0,`ts`:%s}]", times[i].text);
    g_autoptr (TlTrace) trace = load_as ("chrome", text);

    g_assert_cmpint (get_view (trace, "threads")->lanes[0].starts[0], ==, times[i].nanoseconds);
  }
  check ("[" EVENT ",{`ph`:`X`,`dur`:1,`ts`:1e16},{`ph`:`X`,`dur`:4e15,`ts`:4e15}]", SPAN,
         "2 events were left out*");
}

static void
test_other_writers (void)
{
  g_autoptr (TlTrace) taskflow = load_as (
      "taskflow", "[{`cat`:`ChromeObserver`,`name`:`a`,`ph`:`X`,`pid`:1,`tid`:0,`ts`:1,`dur`:2}]");

  check ("{`traceEvents`:[{`cat`:`compute`,`ph`:`X`,`name`:`late`},"
         "{`tid`:1,`cat`:`compute`,`dur`:1.99999999,`ph`:`X`,`name`:`load`,`ts`:1.5e1,`pid`:10},"
         "{`tid`:3,`cat`:`compute`,`dur`:1,`ph`:`X`,`ts`:1,`pid`:2}]}",
         "W: 2, TID: 3/0 1000-2000 compute:unknown\n"
         "W: 10, TID: 1/0 15000-17000 compute:load\n",
         "1 span was left out, as it has no duration.");
  assert_refused ("{`name`:`package`}", NULL, TL_ERROR_INVALID, "*none of the formats*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/chrome/shapes", test_shapes);
  g_test_add_func ("/chrome/long-member", test_long_member);
  g_test_add_func ("/chrome/damage", test_damage);
  g_test_add_func ("/chrome/non-finite", test_non_finite);
  g_test_add_func ("/chrome/every-cut", test_every_cut);
  g_test_add_func ("/chrome/depth", test_depth);
  g_test_add_func ("/chrome/times", test_times);
  g_test_add_func ("/chrome/other-writers", test_other_writers);
  return g_test_run ();
}
