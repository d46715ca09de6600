/* What each phase becomes. */

#include "reader-checks.h"

/* Times are in nanoseconds. */
#define EVENT(phase, tid, name, time, rest) \
  "{`pid`:1,`tid`:" #tid ",`cat`:`c`,`name`:`" name "`,`ts`:" #time "e-3" rest ",`ph`:`" phase "`},"
#define SPAN(tid, name, time, length, rest) \
  EVENT ("X", tid, name, time, ",`dur`:" #length "e-3" rest)
#define META(pid, tid, name, args) \
  "{`ph`:`M`,`ts`:9e9,`pid`:" pid ",`tid`:" tid ",`name`:`" name "`,`args`:{" args "}},"

#define LOAD(...) load_events ((const char *[]){ "[", __VA_ARGS__, "]", NULL })

static TlTrace *
load_events (const char **events)
{
  g_autofree char *text = g_strjoinv ("", (char **) events);

  return load_as ("chrome", text);
}

static void
test_nesting (void)
{
  g_autoptr (TlTrace) trace = LOAD (SPAN (1, "child", 0, 4, ""), SPAN (1, "parent", 0, 10, ""),
                                    SPAN (1, "astride", 8, 9, ""), EVENT ("P", 1, "", 0, ""),
                                    EVENT ("O", 1, "", 0, ""), EVENT ("O", 1, "", 0, ""));

  assert_spans (get_view (trace, "threads"),
                "Thread 1/0 0-10 c:parent\nThread 1/1 0-4 c:child\nThread 1/1 8-17 c:astride\n");
  g_assert_true (get_view (trace, "threads")->info.colour_by_name);
  g_assert_false (get_view (trace, "threads")->info.has_dependencies);
  g_assert_null (tl_trace_find_view (trace, "async"));
  assert_warnings (trace, "3 events have phases that are not drawn (O: 2, P: 1).");
}

static void
test_begin_and_end (void)
{
  g_autoptr (TlTrace) trace =
      LOAD (EVENT ("E", 1, "", 5, ",`args`:{`out`:2}"), EVENT ("B", 1, "outer", 2, ""),
            EVENT ("B", 1, "inner", 2, ",`dur`:0,`args`:{`in`:1}"), EVENT ("E", 2, "", 3, ""),
            SPAN (2, "last", 10, 20, ",`cat`:`d`"), META ("1", "1", "process_name", "`name`:`p`"));
  const TlView *view = get_view (trace, "threads");

  assert_spans (view,
                "Thread 1/0 2-30… c:outer\nThread 1/1 2-5 c:inner\nThread 2/0 10-30 d:last\n");
  assert_details (trace, view, "inner", "in|1|out|2");
  assert_details (trace, view, "outer", NULL);
  g_assert_false (view->info.colour_by_name);
  assert_warnings (trace, "1 span never ended*|1 end was left out*");
}

static void
test_metadata (void)
{
  g_autoptr (TlTrace) trace = LOAD (
      SPAN (10, "a", 0, 1, ""), SPAN (9, "a", 0, 1, ""), SPAN (-1, "a", 0, 1, ""),
      "{`ph`:`X`,`pid`:1,`tid`:`9`,`ts`:0,`dur`:1},{`ph`:`X`,`pid`:``,`tid`:`w`,`ts`:0,`dur`:1},",
      META ("1", "0", "process_name", "`name`:`old`"),
      META ("1", "0", "process_name", "`name`:`py`"),
      META ("1", "0", "process_labels", "`labels`:`CPU`"),
      META ("1", "10", "thread_sort_index", "`sort_index`:`-2`"),
      META ("7", "1", "thread_name", "`name`:`pool`"),
      META ("7", "2", "thread_name", "`name`:`pool`"),
      META ("7", "0", "process_sort_index", "`sort_index`:-1"),
      META ("8", "0", "process_name", "`name`:`without threads`"));

  assert_rows (get_view (trace, "threads"),
               "Process 7/pool (1)|Process 7/pool (2)|py · CPU/Thread 10|"
               "py · CPU/Thread -1|py · CPU/Thread 9|py · CPU/9|Process/w");
}

static void
test_instants (void)
{
  g_autoptr (TlTrace) trace =
      LOAD (SPAN (1, "a", 5, 1, ""), EVENT ("i", 1, "late", 9, ",`args`:{`n`:3}"),
            EVENT ("R", 1, "early", 1, ",`args`:null"), EVENT ("I", 2, "wide", 2, ",`s`:`p`"),
            EVENT ("i", 3, "all", 3, ",`s`:`g`"));
  const TlView *view = get_view (trace, "threads");

  assert_rows (view, "Global marks|Process 1/Process marks|Process 1/Thread 1");
  assert_spans (view->marks, "Global marks/0 3-3 c:all\nProcess marks/0 2-2 c:wide\n"
                             "Thread 1/0 1-1 c:early\nThread 1/0 9-9 c:late\n");
  assert_details (trace, view->marks, "late", "n|3");
  assert_details (trace, view->marks, "early", NULL);
  g_assert_true (tl_range_equal (view->extent, (TlRange){ 5, 6 }));
}

static void
test_counters (void)
{
  g_autoptr (TlTrace) trace = LOAD (
      SPAN (1, "a", 0, 20, ""), EVENT ("C", 1, "m", 8, ",`args`:{`x`:`0.5`,`value`:-1}"),
      EVENT ("C", 2, "m", 2, ",`args`:{`x`:3}"), EVENT ("C", 2, "m", 4, ",`id`:7,`args`:{`x`:4}"),
      EVENT ("C", 2, "m", 3, ",`args`:{`x`:`nan`}"));

  assert_spans (get_view (trace, "threads")->counters,
                "m/0 8-20 m:m=-1\nm [7]: x/0 4-20 m [7]: x:m [7]: x=4\n"
                "m: x/0 2-8 m: x:m: x=3\nm: x/0 8-20 m: x:m: x=0.5\n");
  assert_warnings (trace, "1 event was left out*");
}

static void
test_async (void)
{
  g_autoptr (TlTrace) trace = LOAD (
      EVENT ("e", 2, "read", 6, ",`id`:1,`args`:{`bytes`:9}"), EVENT ("b", 1, "read", 1, ",`id`:1"),
      EVENT ("b", 1, "read", 2, ",`id`:1,`pid`:2"), EVENT ("e", 1, "read", 8, ",`id`:1,`pid`:2"),
      EVENT ("b", 1, "parse", 3, ",`id`:1"), EVENT ("e", 1, "parse", 7, ",`id`:1"),
      EVENT ("n", 1, "half", 4, ",`id`:1"), EVENT ("S", 1, "old", 10, ",`id2`:{`global`:`0x2`}"),
      EVENT ("F", 1, "old", 12, ",`id2`:{`global`:`0x2`},`pid`:2"),
      EVENT ("b", 1, "own", 13, ",`id2`:{`local`:3}"),
      EVENT ("e", 1, "own", 15, ",`id2`:{`local`:3},`pid`:2"));
  const TlView *view = get_view (trace, "async");

  g_assert_cmpstr (trace->default_view, ==, "async");
  assert_rows (view, "Process 1/c|Process 2/c");
  assert_spans (view, "c/0 1-6 c:read\nc/0 10-12 c:old\nc/0 13-15… c:own\nc/1 3-7 c:parse\n"
                      "c/0 2-8 c:read\n");
  assert_spans (view->marks, "c/0 4-4 c:half\n");
  assert_details (trace, view, "read", "bytes|9");
  assert_warnings (trace, "1 span never ended*|1 end was left out*");
}

static void
test_many_open_operations (void)
{
  g_autoptr (GString) text = g_string_new ("[");
  g_autoptr (TlTrace) trace = NULL;

  for (guint i = 0; i <= TL_MAX_LEVELS; i++)
    g_string_append_printf (text, "{`ph`:`b`,`pid`:1,`cat`:`c`,`ts`:%u,`id`:%u},", i, i);
  trace = load_as ("chrome", text->str);
  assert_rows (get_view (trace, "async"), "Process 1/c|Process 1/c (2)|Process 1/c (3)");
  g_assert_cmpuint (get_view (trace, "async")->n_spans, ==, TL_MAX_LEVELS + 1);
}

static void
test_flows (void)
{
  g_autoptr (TlTrace) trace =
      LOAD (SPAN (1, "inner", 2, 2, ""), SPAN (1, "outer", 0, 30, ""), SPAN (2, "step", 10, 5, ""),
            SPAN (2, "next", 20, 5, ""),
            /* A chain, whose end waits for the next span. */
            EVENT ("s", 1, "f", 3, ",`id`:1"), EVENT ("t", 2, "f", 11, ",`id`:1"),
            EVENT ("f", 2, "f", 12, ",`id`:1"),
            /* The same id again. */
            EVENT ("s", 2, "f", 22, ",`id`:1"), EVENT ("f", 1, "f", 29, ",`id`:1,`bp`:`e`"),
            /* A clock that is behind. */
            EVENT ("s", 1, "f", 15, ",`id`:2"), EVENT ("f", 2, "f", 14, ",`id`:2,`bp`:`e`"),
            /* Ends without a start, or without a span. */
            EVENT ("f", 2, "f", 13, ",`id`:3,`bp`:`e`"), EVENT ("s", 3, "f", 1, ",`id`:4"),
            EVENT ("f", 2, "f", 13, ",`id`:4,`bp`:`e`"));

  assert_links (get_view (trace, "threads"),
                "inner@3 → step@11\nnext@22 → outer@29\nouter@15 → step@14\nstep@11 → next@20\n");
  g_assert_cmpstr (g_array_index (trace->facts, TlFact, 1).value, ==, "3");
}

static void
test_bind_id (void)
{
  g_autoptr (TlTrace) trace = LOAD (
      SPAN (1, "post", 0, 9, ",`bind_id`:`0x1`,`flow_out`:true"), SPAN (1, "child", 0, 2, ""),
      EVENT ("B", 2, "relay", 10, ",`bind_id`:`0x1`,`flow_in`:true,`flow_out`:true"),
      EVENT ("E", 2, "relay", 12, ""), SPAN (3, "one", 20, 1, ",`bind_id`:`0x1`,`flow_in`:true"),
      SPAN (3, "two", 30, 1, ",`bind_id`:`0x1`,`flow_in`:true,`flow_out`:false"));

  assert_links (get_view (trace, "threads"),
                "post@0 → relay@10\nrelay@10 → one@20\nrelay@10 → two@30\n");
}

static void
test_args (void)
{
  g_autoptr (TlTrace) trace =
      LOAD (SPAN (1, "a", 0, 1,
                  ",`args`:{`o`:{`p`:{`q`:null},`name`:`007`},`dims`:[[1,2],[],{`k`:`v`}],"
                  "`big`:18446744073709551615,`f`:-1.50,`e`:``,`t`:true,`bad`:`\xff`}"),
            SPAN (1, "b", 2, 1, ",`args`:`bare`"));
  const TlView *view = get_view (trace, "threads");

  assert_details (trace, view, "a",
                  "o.p.q|null|o.name|007|dims|[[1, 2], [], {\"k\": \"v\"}]|"
                  "big|18446744073709551615|f|-1.50|e||t|true|bad|\ufffd");
  assert_details (trace, view, "b", "args|bare");
}

static void
test_long_args (void)
{
  g_autofree char *filler = g_strnfill (999, 'x');
  g_autofree char *cut = g_strconcat ("v|", filler, "…|after|1", NULL);
  g_autoptr (TlTrace) trace =
      LOAD ("{`ph`:`X`,`name`:`a`,`ts`:0,`dur`:1,`args`:{`v`:`", filler, "é and on`,`after`:1}}");

  assert_details (trace, get_view (trace, "threads"), "a", cut);
}

static void
test_too_many_args (void)
{
  g_autofree char *filler = g_strnfill (1100, 'x');
  g_autoptr (GString) args = g_string_new (NULL);
  g_autoptr (GString) expected = g_string_new (NULL);
  g_autoptr (TlTrace) trace = NULL;

  for (guint i = 0; i < 1030; i++)
    g_string_append_printf (args, "%s`%s`:`%s`", i > 0 ? "," : "", filler, filler);
  for (guint i = 0; i < 1024; i++)
    g_string_append_printf (expected, "%s%.255s|%.1000s…", i > 0 ? "|" : "", filler, filler);
  trace = LOAD ("{`ph`:`X`,`name`:`a`,`ts`:0,`dur`:1,`args`:{", args->str, "}}");
  assert_details (trace, get_view (trace, "threads"), "a", expected->str);
}

/* Enough spans for several batches and entries of the index, in an order that needs sorting. */
static void
test_many_spans (void)
{
  const guint n_spans = 3000;
  g_autoptr (GString) text = g_string_new ("[");
  g_autoptr (TlTrace) trace = NULL;
  const TlView *view;

  for (guint i = 0; i < n_spans; i++) {
    guint n = i * 7 % n_spans;

    g_string_append_printf (text, "{`ph`:`X`,`name`:`%u`,`ts`:%u,`dur`:1,`args`:", n, n);
    g_string_append_printf (text, n % 3 == 0 ? "{}}," : "{`n`:%u,`s`:`t%u`}},", n, n % 5);
  }
  trace = load_as ("chrome", text->str);
  view = get_view (trace, "threads");
  g_assert_cmpuint (view->lanes[0].n_spans, ==, n_spans);

  for (guint n = 0; n < n_spans; n += 7) {
    g_autofree char *name = g_strdup_printf ("%u", n);
    g_autofree char *details = g_strdup_printf ("n|%u|s|t%u", n, n % 5);

    assert_details (trace, view, name, n % 3 == 0 ? NULL : details);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/chrome/nesting", test_nesting);
  g_test_add_func ("/chrome/begin-and-end", test_begin_and_end);
  g_test_add_func ("/chrome/metadata", test_metadata);
  g_test_add_func ("/chrome/instants", test_instants);
  g_test_add_func ("/chrome/counters", test_counters);
  g_test_add_func ("/chrome/async", test_async);
  g_test_add_func ("/chrome/many-open-operations", test_many_open_operations);
  g_test_add_func ("/chrome/flows", test_flows);
  g_test_add_func ("/chrome/bind-id", test_bind_id);
  g_test_add_func ("/chrome/args", test_args);
  g_test_add_func ("/chrome/long-args", test_long_args);
  g_test_add_func ("/chrome/too-many-args", test_too_many_args);
  g_test_add_func ("/chrome/many-spans", test_many_spans);
  return g_test_run ();
}
