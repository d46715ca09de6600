#include "reader-checks.h"

/* One element of each column; NULL is null. */
typedef struct {
  int time;
  const char *category; /* with + for a start, or - for a finish, first */
  const char *id;
  const char *function;
  const char *handle;
  const char *dependencies;
} Event;

#define TASK(number) "{`thunk_id`:" #number "}"
#define ON(number, processor) "{`thunk_id`:" #number ",`processor`:{" processor "}}"
#define THREAD(worker, thread) "`owner`:" #worker ",`tid`:" #thread
#define NAME(handle, kind, name) \
  "{`objectid`:{`objid`:" #handle ",`kind`:`" kind "`},`name`:`" name "`}"

#define APPEND_COLUMN(text, title, events, member) \
  for (const Event *event = (events); event->category != NULL; event++) \
  g_string_append_printf (text, "%s%s%s", event == (events) ? "`" title "`:[" : "", \
                          event->member != NULL ? event->member : "null", \
                          event[1].category != NULL ? "," : "],")

/* @events end in one without a category. */
static void
append_worker (GString *text, int worker, const Event *events)
{
  g_string_append_printf (text, "%s`%d`:{`mem`:[[1],{}],", text->len == 0 ? "{" : ",", worker);
  APPEND_COLUMN (text, "taskdeps", events, dependencies);
  APPEND_COLUMN (text, "id", events, id);
  APPEND_COLUMN (text, "taskfuncnames", events, function);
  APPEND_COLUMN (text, "taskuidtotid", events, handle);
  g_string_append (text, "`core`:[");
  for (const Event *event = events; event->category != NULL; event++)
    g_string_append_printf (text, "%s{`timestamp`:%d,`category`:`%s`,`kind`:`%s`}",
                            event == events ? "" : ",", event->time, event->category + 1,
                            event->category[0] == '+' ? "start" : "finish");
  g_string_append (text, "]}");
}

static TlTrace *
load_worker (const Event *events)
{
  g_autoptr (GString) text = g_string_new (NULL);

  append_worker (text, 1, events);
  return load_as ("dagger", g_string_append (text, ",`2`:{`core`:[],`id`:[]}}")->str);
}

/* Returns: (transfer full): a log whose tasks are submitted after the workers that run them */
static GString *
make_graph (void)
{
  GString *text = g_string_new (NULL);

  append_worker (text, 10,
                 (Event[]){ { 30, "+compute", ON (8, THREAD (10, 1)) },
                            { 40, "-compute", ON (8, THREAD (10, 1)) },
                            { 0 } });
  append_worker (text, 2,
                 (Event[]){ { 10, "+compute", ON (6, THREAD (2, 10)) },
                            { 11, "+compute", ON (7, THREAD (2, 9)) },
                            { 20, "-compute", ON (6, THREAD (2, 10)) },
                            { 21, "-compute", ON (7, THREAD (2, 9)) },
                            { 0 } });
  append_worker (text, 1,
                 (Event[]){ { 1, "+add_thunk", TASK (6), "`load`", "{`5`:6}", "{`6`:[]}" },
                            { 2, "+add_thunk", TASK (7), "`load`", "{`6`:7}" },
                            { 3, "+add_thunk", TASK (8), "`sum`", "{`7`:8}" },
                            { 4, "-add_thunk", TASK (8), NULL, NULL, "{`8`:[7,6,7,1]}" },
                            { 5, "+data_annotation", NAME (6, "task", "first") },
                            { 6, "+data_annotation", NAME (6, "task", "right") },
                            { 7, "+data_annotation", NAME (5, "chunk", "data") },
                            { 8, "+data_annotation", NAME (18446744073709551615, "task", "far") },
                            { 0 } });
  return g_string_append (text, "}");
}

static void
test_graph (void)
{
  g_autoptr (GString) text = make_graph ();
  g_autoptr (TlTrace) trace = load_as ("dagger", text->str);
  const TlView *view = get_view (trace, NULL);

  assert_rows (view, "Worker 2/W: 2, TID: 9|Worker 2/W: 2, TID: 10|Worker 10/W: 10, TID: 1");
  assert_spans (view, "W: 2, TID: 9/0 11-21 load:right\nW: 2, TID: 10/0 10-20 load:load\n"
                      "W: 10, TID: 1/0 30-40 sum:sum\n");
  assert_links (view, "load@20 → sum@30\nright@21 → sum@30\n");
  assert_details (trace, view, "right", "Task|right [7]|Function|load|Needed by|sum [8]");
  assert_details (trace, view, "sum",
                  "Task|sum [8]|Function|sum|Depends on|unknown [1], load [6], right [7]");
  assert_spans (get_view (trace, "scheduler"), "add_thunk/0 3-4 add_thunk:add_thunk\n");
  assert_warnings (trace, "");
}

static void
test_pairing (void)
{
  g_autoptr (TlTrace) trace = load_worker ((Event[]){
      { 1, "+fire", "{`uid`:1,`worker`:2}" },
      { 2, "+fire", "{`uid`:1,`worker`:2}" },
      { 3, "+fire", "{`uid`:2,`worker`:1}" },
      { 4, "-fire", "{`worker`:2,`uid`:1}" },
      { 5, "-fire", "{`uid`:1,`worker`:2}" },
      { 6, "-take", "{`uid`:1,`worker`:2}" },
      { 7, "+schedule" },
      { 8, "-schedule" },
      { 9, "+take", "{`uid`:1}" },
      { 10, "-take", "{`uid`:1}" },
      { 0 },
  });
  const TlView *view = get_view (trace, "scheduler");

  assert_spans (view, "fire/0 2-5 fire:fire\nfire/1 2-4 fire:fire\ntake/0 9-10 take:take\n");
  g_assert_true (view->kinds[0].useful);
  g_assert_false (view->kinds[1].useful);
  assert_details (trace, view, "take", NULL);
}

static void
test_processors (void)
{
  static const char *const cases[][2] = {
    { "`pid`:2", "W: 2" },
    { "`owner`:1,`device`:0,`device_uuid`:{`value`:7}", "W: 1, CUDA: 0" },
    { "`owner`:1,`device`:3", "W: 1, CL: 3" },
    { "`owner`:1,`device_id`:1", "W: 1, GPU: 1" },
    { "`innerProc`:{`owner`:1,`tid`:2},`comm`:{`val`:5},`rank`:3", "(MPI: 3, W: 1, TID: 2)" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *id = g_strdup_printf (ON (1, "%s"), cases[i][0]);
    g_autoptr (TlTrace) trace =
        load_worker ((Event[]){ { 1, "+storage_wait", id }, { 2, "-storage_wait", id }, { 0 } });
    const TlView *view = get_view (trace, "processor");

    assert_rows (view, cases[i][1]);
    g_assert_false (view->kinds[0].useful);
    assert_spans (get_view (trace, "execution"), "");
  }
}

static void
test_split_fetch (void)
{
  g_autoptr (TlTrace) trace = load_worker ((Event[]){
      { 1, "+compute", ON (1, THREAD (1, 1)) },
      { 2, "-compute", ON (2, THREAD (1, 1)) },
      { 3, "+compute", ON (3, THREAD (1, 1)) },
      { 4, "-compute", ON (3, THREAD (1, 1)) },
      { 5, "+add_thunk", TASK (4), "`slow`" },
      { 6, "+compute", ON (4, THREAD (1, 1)) },
      { 5, "-compute", ON (4, THREAD (1, 1)) },
      { 0 },
  });

  assert_spans (get_view (trace, "execution"), "W: 1, TID: 1/0 3-4 unknown:unknown\n");
  assert_warnings (trace, "1 task * its end.|1 task has no name*|1 task * its start.|1 event *");
}

static void
test_every_cut (void)
{
  g_autoptr (GString) text = make_graph ();
  gsize first_worker_end = strstr (text->str, ",`2`:{") - text->str;

  while (text->len > 1) {
    g_autoptr (GError) error = NULL;
    g_autoptr (TlTrace) trace =
        try_load (g_string_truncate (text, text->len - 1)->str, NULL, &error);

    if (trace != NULL) {
      assert_warnings (trace, "The file is cut short*");
    } else {
      g_assert_error (error, TL_ERROR, TL_ERROR_INVALID);
      g_assert_cmpuint (text->len, <, first_worker_end);
    }
  }
}

static void
test_refusals (void)
{
  assert_refused ("7JL\x18\x04", NULL, TL_ERROR_INVALID,
                  "*: using Dagger, JSON3; JSON3.write(\"run.json\", Dagger.fetch_logs!()) *"
                  ": using Dagger, JSON3, Serialization; jls = \"/*/tracelane-??????\"; "
                  "JSON3.write(jls * \".json\", deserialize(jls))");
  assert_refused ("{`1`:{`core`:[{`timestamp`:1}],`id`:[]}}", NULL, TL_ERROR_INVALID,
                  "Worker 1 *different lengths");
  assert_refused ("{`1`:{`taskdeps`:[null]}}", NULL, TL_ERROR_INVALID, "Worker 1 lacks*");
  assert_refused ("{`1`:{`scores`:[1,2]}}", NULL, TL_ERROR_INVALID, "*none of the formats*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/dagger/graph", test_graph);
  g_test_add_func ("/dagger/pairing", test_pairing);
  g_test_add_func ("/dagger/processors", test_processors);
  g_test_add_func ("/dagger/split-fetch", test_split_fetch);
  g_test_add_func ("/dagger/every-cut", test_every_cut);
  g_test_add_func ("/dagger/refusals", test_refusals);
  return g_test_run ();
}
