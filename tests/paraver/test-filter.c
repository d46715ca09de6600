#include "fixture.h"

#include "tl-registry.h"

#define CUTTER(settings) "<config><cutter>" settings "</cutter></config>"
#define FILTER(settings) "<config><filter>" settings "</filter></config>"
#define WINDOW "<by_time>1</by_time><minimum_time>25</minimum_time><maximum_time>70</maximum_time>"
#define SHIFTED "<original_time>0</original_time>"

#define RECORDS \
  "1:0:1:1:1:0:20:1\n" \
  "1:0:1:1:1:20:40:5\n" \
  "1:0:1:1:1:40:45:1\n" \
  "1:0:1:1:1:45:100:1\n" \
  "1:0:1:3:1:30:60:5\n" \
  "2:0:1:1:1:10:7:1:8:1\n" \
  "2:0:1:1:1:50:7:2:9:1\n" \
  "2:0:1:1:1:80:7:3\n" \
  "3:0:1:1:1:30:31:0:1:3:1:28:35:1024:1\n" \
  "3:0:1:1:1:60:61:0:1:2:1:62:75:8:2\n"

static const char run[] = DATE "100_ns:0:1:3(1:1,1:1,1:1)\n" RECORDS;

static TlTrace *
load_filtered (const char *xml)
{
  return load_with (run, PLAIN_PCF, xml);
}

static void
assert_messages (const TlTrace *trace, const char *expected)
{
  g_autoptr (TlView) view = load_view (trace, "states");
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint32 i = 0; i < view->n_links; i++)
    g_string_append_printf (text, "%s%u@%d>%u@%d", i > 0 ? " " : "", view->links[i].from_row,
                            (int) view->links[i].logical_send, view->links[i].to_row,
                            (int) view->links[i].physical_receive);
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_cut_on_original_clock (void)
{
  g_autoptr (TlTrace) trace = load_filtered (CUTTER (WINDOW));

  assert_spans (trace, "states", "20-40:5 40-45:1 45-100:1 | | 30-60:5");
  assert_spans (trace, "event:7", "50-100:2 | |");
  assert_messages (trace, "0@30>2@35");
  assert_extent (trace, 20, 100);
  assert_warnings (trace, "");
}

static void
test_cut_and_shift (void)
{
  g_autoptr (TlTrace) broken = load_filtered (CUTTER (WINDOW SHIFTED));
  g_autoptr (TlTrace) whole =
      load_filtered (CUTTER (WINDOW SHIFTED "<break_states>0</break_states>"));

  assert_spans (broken, "states", "0-15:5 15-20:1 20-45:1 | | 5-35:5");
  assert_spans (broken, "event:7", "25-45:2 | |");
  assert_messages (broken, "0@5>2@10");
  assert_extent (broken, 0, 45);
  assert_spans (whole, "states", "0-20:5 20-25:1 25-80:1 | | 10-40:5");
  assert_messages (whole, "0@10>2@15");
}

static void
test_cut_without_crossing_states (void)
{
  g_autoptr (TlTrace) trace =
      load_filtered (CUTTER (WINDOW "<remove_first_states>1</remove_first_states>"
                                    "<remove_last_states>1</remove_last_states>"));

  assert_spans (trace, "states", "40-45:1 | | 30-60:5");
  assert_extent (trace, 25, 70);
}

static void
test_cut_by_percentage (void)
{
  g_autoptr (TlTrace) trace =
      load_filtered (CUTTER (SHIFTED "<by_time>0</by_time><maximum_time>5</maximum_time>"
                                     "<minimum_time_percentage>50</minimum_time_percentage>"
                                     "<maximum_time_percentage>100</maximum_time_percentage>"));

  assert_spans (trace, "states", "0-50:1 | | 0-10:5");
}

static void
test_tasks (void)
{
  g_autoptr (TlTrace) trace = load_filtered (CUTTER ("<tasks>1, 3-9</tasks>"));

  assert_rows (trace, "THREAD 1.1.1, THREAD 1.3.1");
  assert_messages (trace, "0@30>1@35");
  assert_warnings (trace, "");
}

static void
test_states (void)
{
  g_autoptr (TlTrace) named = load_filtered (FILTER ("<states>Waiting, Asleep</states>"));
  g_autoptr (TlTrace) lengthy =
      load_filtered (FILTER ("<states>Running\n<min_state_time>20</min_state_time>\n</states>"));
  g_autoptr (TlTrace) all = load_filtered (FILTER ("<states>All</states>"));

  assert_spans (named, "states", "20-40:5 | | 30-60:5");
  assert_warnings (named, "*“Asleep”*");
  assert_spans (lengthy, "states", "0-20:1 45-100:1 | |");
  assert_spans (all, "states", "0-20:1 20-40:5 40-45:1 45-100:1 | | 30-60:5");
}

static void
test_types (void)
{
  g_autoptr (TlTrace) kept = load_filtered (
      FILTER ("<types><type>7 <value>1</value><value>3</value></type><type>9-12</type></types>"));
  g_autoptr (TlTrace) discarded =
      load_filtered (FILTER ("<types use='discard'><type>7</type></types>"));

  assert_spans (kept, "event:7", "10-80:1 80-100:3 | |");
  g_assert_null (tl_trace_find_view (kept, "event:8"));
  assert_spans (kept, "event:9", "50-100:1 | |");
  g_assert_null (tl_trace_find_view (discarded, "event:7"));
  assert_spans (discarded, "event:8", "10-100:1 | |");
}

static void
test_message_size (void)
{
  g_autoptr (TlTrace) trace = load_filtered (FILTER ("<comms>1024</comms>"));

  assert_messages (trace, "0@30>2@35");
}

static void
test_discard_everything (void)
{
  g_autoptr (TlTrace) trace =
      load_filtered (FILTER ("<discard_states>1</discard_states><discard_events>1</discard_events>"
                             "<discard_communications>1</discard_communications>"));

  assert_spans (trace, "states", "| |");
  assert_messages (trace, "");
  g_assert_cmpuint (trace->views->len, ==, 1);
  assert_warnings (trace, "The filter keeps no record*");
}

static void
test_unapplied (void)
{
  g_autoptr (TlTrace) trace = load_filtered (
      "<config><cutter><max_trace_size>100</max_trace_size>"
      "<keep_events>1</keep_events></cutter><software_counters/>"
      "<filter><colour/><types><type min_time='5'>7</type></types></filter></config>");

  assert_warnings (
      trace, "*not applied: max_trace_size, keep_events, software_counters, colour, min_time.");
}

static void
test_refused (void)
{
  static const char *const cases[][2] = {
    { "", "*is empty" },
    { "<config>\n<cutter></config>", "*line 2 is not well-formed*" },
    { "<settings/>", "*not <config>" },
    { CUTTER ("\n<minimum_time>1e3</minimum_time>"), "*line 2: <minimum_time> has “1e3”*" },
    { CUTTER ("<by_time>yes</by_time>"), "*0 or 1" },
    { CUTTER ("<maximum_time_percentage>120</maximum_time_percentage>"), "*0 to 100" },
    { CUTTER ("<tasks>3-1</tasks>"), "*<tasks> has “3-1”*" },
    { CUTTER ("<tasks>7</tasks>"), "*none of the tasks*" },
    { CUTTER ("<minimum_time>9</minimum_time><maximum_time>2</maximum_time>"), "*range is empty" },
    { CUTTER ("<minimum_time>500</minimum_time>"), "*after the end of the trace" },
    { FILTER ("<types><type/></types>"), "*<type> has “”*" },
    { "<!DOCTYPE config [<!ENTITY one '1'>]>" CUTTER ("<tasks>&one;</tasks>"), "*“&one;”*" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_refused (run, cases[i][0], TL_ERROR_USAGE, cases[i][1]);
}

/* Returns: (transfer full) */
static char *
write_cutter (const TlTrace *trace, TlRange range, const guint32 *rows, gsize n_rows,
              GError **error)
{
  const TlReader *reader = tl_registry_find (trace->format);
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  GMemoryOutputStream *memory = G_MEMORY_OUTPUT_STREAM (stream);
  TlWriteRequest request = { sizeof request, "cutter", range.from, range.to, rows, n_rows };

  g_assert_cmpstr (tl_reader_find_output (reader, "cutter")->suffix, ==, ".xml");
  if (!reader->write (trace, &request, stream, NULL, error))
    return NULL;
  return g_strndup (g_memory_output_stream_get_data (memory),
                    g_memory_output_stream_get_data_size (memory));
}

static void
test_round_trip (void)
{
  g_autoptr (TlTrace) whole = load (run);
  g_autofree char *xml = write_cutter (whole, (TlRange){ 25, 70 }, (guint32[]){ 2, 0 }, 2, NULL);
  g_autoptr (TlTrace) cut = load_filtered (xml);

  assert_spans (cut, "states", "0-15:5 15-20:1 20-45:1 | 5-35:5");
  assert_warnings (cut, "");
}

static void
test_cut_of_a_cut (void)
{
  g_autoptr (TlTrace) cut = load_with (DATE "100:0:1:3(1:1,1:1,1:1)\n" RECORDS, PLAIN_PCF,
                                       CUTTER (WINDOW SHIFTED "<tasks>2-3</tasks>"));
  g_autofree char *one = write_cutter (cut, (TlRange){ 5500, 9500 }, (guint32[]){ 1 }, 1, NULL);
  g_autofree char *all = write_cutter (cut, (TlRange){ -5, 900000 }, NULL, 0, NULL);

  g_assert_true (g_pattern_match_simple ("*<tasks>3<*<minimum_time>30<*<maximum_time>35<*", one));
  g_assert_true (g_pattern_match_simple ("*<tasks>2-3<*<minimum_time>25<*<maximum_time>70<*", all));
}

static void
test_cut_that_paraver_cannot_take (void)
{
  g_autoptr (GString) text = g_string_new (DATE "100_ns:0:1:80(1:1");
  g_autoptr (TlTrace) trace = NULL;
  g_autoptr (GError) scattered = NULL;
  g_autoptr (GError) outside = NULL;
  guint32 rows[40];

  for (guint i = 1; i < 80; i++)
    g_string_append (text, ",1:1");
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    rows[i] = 2 * i;
  trace = load (g_string_append (text, ")\n" RECORDS)->str);

  g_assert_null (write_cutter (trace, (TlRange){ 0, 50 }, rows, G_N_ELEMENTS (rows), &scattered));
  g_assert_error (scattered, TL_ERROR, TL_ERROR_USAGE);
  g_assert_null (write_cutter (trace, (TlRange){ 200, 300 }, NULL, 0, &outside));
  g_assert_error (outside, TL_ERROR, TL_ERROR_USAGE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/paraver/filter/cut-on-original-clock", test_cut_on_original_clock);
  g_test_add_func ("/paraver/filter/cut-and-shift", test_cut_and_shift);
  g_test_add_func ("/paraver/filter/cut-without-crossing-states", test_cut_without_crossing_states);
  g_test_add_func ("/paraver/filter/cut-by-percentage", test_cut_by_percentage);
  g_test_add_func ("/paraver/filter/tasks", test_tasks);
  g_test_add_func ("/paraver/filter/states", test_states);
  g_test_add_func ("/paraver/filter/types", test_types);
  g_test_add_func ("/paraver/filter/message-size", test_message_size);
  g_test_add_func ("/paraver/filter/discard-everything", test_discard_everything);
  g_test_add_func ("/paraver/filter/unapplied", test_unapplied);
  g_test_add_func ("/paraver/filter/refused", test_refused);
  g_test_add_func ("/paraver/filter/round-trip", test_round_trip);
  g_test_add_func ("/paraver/filter/cut-of-a-cut", test_cut_of_a_cut);
  g_test_add_func ("/paraver/filter/cut-that-paraver-cannot-take",
                   test_cut_that_paraver_cannot_take);
  return g_test_run ();
}
