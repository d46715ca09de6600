#include "reader-checks.h"

#define SPAN "A/0 1500-4000 io:load\n"

static void
check (const char *text, const char *option, const char *spans, const char *warnings)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TlTrace) trace = try_load (text, option, &error);

  g_assert_no_error (error);
  assert_spans (get_view (trace, "spans"), spans);
  assert_warnings (trace, warnings);
}

static void
test_dialects (void)
{
  static const char *const texts[] = {
    "row,name,start (us),end (us),kind\nA,load,1.5,4,io",
    "KIND;Duration [µs];Note;Start_us;Name;Row\nio;2,5;x;1,5;load;A\n",
    "ROW,NAME,START [\u039cS],END [\u039cS],KIND\nA,load,1.5,4,io",
    "\ufeffrow\tname\tstart\tend\tkind\r\n\r\nA\tload\t1500 ns\t0.004ms\tio\t\t\r\n\t\t\r\n",
    "Start of \"run\" 3, by name\r\r`row`,`name`,`Start time (s)`,`end/s`,kind\rA,load,1.5E-06,4e-6,io\r",
    "sep=,\n,row , name , start_us, end_us, kind\n, A , `load` , `1,5`, 4 , io\n",
    "row,name,start_us,end_us,duration_us,kind\nA,load,1.5,,2.5,io\n",
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    check (texts[i], NULL, SPAN, "");
}

static void
test_rows_and_names (void)
{
  g_autoptr (TlTrace) trace = load_as ("csv", "row,name,start_ns,end_ns\n"
                                              "B,`a, ``b``\nc`,2,3\nA,,0,1\nB,outer,1,9\n");
  const TlView *view = get_view (trace, "spans");

  assert_spans (view, "B/0 1-9 no kind:outer\nB/1 2-3 no kind:a, \"b\"\nc\nA/0 0-1 no kind:\n");
  g_assert_true (view->info.colour_by_name);
}

static void
test_units (void)
{
  const char *bare = "row,name,start,end,kind\nA,load,1.5,4,io\n";

  check (bare, "csv-unit=us", SPAN, "");
  check ("row,name,start_ns,end,kind\nA,load,1500,4,io\n", "csv-unit=us", SPAN, "");
  check ("row,name,start_s,duration_min,kind\nA,a,1695835542.514261123,0.5,k\n", NULL,
         "A/0 1695835542514261123-1695835572514261123 k:a\n", "");
  assert_refused (bare, NULL, TL_ERROR_INVALID, "Line 2: “1.5” has no unit*csv-unit");
  assert_refused (bare, "csv-unit=weeks", TL_ERROR_USAGE, "csv-unit must be*");
}

static void
test_decimal_marks (void)
{
  const char *doubtful = "row;name;start_us;end_us;kind\nA;a;1.500;2.000;k\n";

  assert_refused (doubtful, NULL, TL_ERROR_INVALID, "Line 2: “1.500” may have*csv-decimal*");
  check (doubtful, "csv-decimal=point", "A/0 1500-2000 k:a\n", "");
  check (doubtful, "csv-decimal=comma", "A/0 1500000-2000000 k:a\n", "");
  check ("row;name;start_us;end_us;kind\nA;a;1.500;2\u202f000,5;k\n", NULL,
         "A/0 1500000-2000500 k:a\n", "");
  check ("row,name,start_us,end_us,kind\nA,a,1.500,2.000,k\n", NULL, "A/0 1500-2000 k:a\n", "");
  assert_refused ("row,name,start_us,end_us\nA,a,1,`1,500`\n", NULL, TL_ERROR_INVALID,
                  "*may have*");
}

static void
test_bad_lines (void)
{
  check ("row,name,start_us,end_us,kind\nA,load,1.5,4,io\nA,shifted,1,5,4,io\nA,back,5,4\n"
         ",rowless,1,2\nA,huge,0,1e99\nA,odd,1,2 cycles\nTotal,,9,20\n",
         NULL, SPAN, "6 lines (from line 3) were left out*");
  assert_refused ("row,name,start_s,end_s\nA,a,10:00:01,10:00:02\n", NULL, TL_ERROR_INVALID,
                  "Line 2 and all after it*");
  assert_refused ("row,name,start_s,end_s\nA,a,1,2\nA,`a,1,2\nA,a,1,2\n", NULL, TL_ERROR_INVALID,
                  "Line 3: a quote*");
}

static void
test_bad_headings (void)
{
  assert_refused ("thread,name,start,end\n", NULL, TL_ERROR_INVALID, "*one column “row”*");
  assert_refused ("row,name,start (cycles),end\n", NULL, TL_ERROR_INVALID, "*one column “start”*");
  assert_refused ("row,name,start,end_ms,end_us\n", NULL, TL_ERROR_INVALID, "*one column “end”*");
  assert_refused ("name,age\nAda,36\n", NULL, TL_ERROR_INVALID, "*none of the formats*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/csv/dialects", test_dialects);
  g_test_add_func ("/csv/rows-and-names", test_rows_and_names);
  g_test_add_func ("/csv/units", test_units);
  g_test_add_func ("/csv/decimal-marks", test_decimal_marks);
  g_test_add_func ("/csv/bad-lines", test_bad_lines);
  g_test_add_func ("/csv/bad-headings", test_bad_headings);
  return g_test_run ();
}
