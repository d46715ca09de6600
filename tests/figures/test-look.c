/* The saved view's format, and how its names find their rows. */
#include <math.h>

#include "stage.h"
#include "tl-look-file.h"
#include "tl-look-members.h"

#define FOLDER "/nowhere/paper"
#define START "{\"tracelane-view\":1,\"trace\":\"a\","

/* Every member, none at its default. */
static const char everything[] =
    "{'tracelane-view':1,'trace':'../runs/a b.prv','options':{'levels':'x=y'},"
    "'option-files':{'filter':'cut.xml'},'side-files':['../labels'],"
    "'views':['states','mpi'],'active-view':1,"
    "'compared':'after.prv','correct-clocks':true,"
    "'window':{'from-ns':9007199254740993,'to-ns':4611686018427387902},"
    "'rows':{'hidden':['é\\n'],'zoomed-past':['b'],'pinned':['c #2'],'collapsed':['d'],"
    "'hidden-levels':[0,65535],'sort-by-load':true,'fit':true,'lane-height':12.5},"
    "'compared-rows':{'hidden':['e'],'zoomed-past':['f'],'pinned':['g'],'collapsed':['h'],"
    "'hidden-levels':[1]},"
    "'colours':{'by':'row','palette':'grey','kinds':{'a':'#000000','b':'#0a0b0c'}},'search':'s',"
    "'highlight':{'kind':'k','name':'','name-in-all':'w','critical-path':true,"
    "'row':'r','more-rows':2,'chain':7,'at-least':-0.25,"
    "'less-than':2.5e30},'detail':{'mode':'cluster','limit':9},'links':'physical',"
    "'charts':{'top':3,'bytes':true},'markers':[{'name':'m','at-ns':0},{'name':'n','at-ns':5}],"
    "'plot':'mosaic','overlays':['logs/b.log'],'figure':{'panes':['load','counters'],'title':'T',"
    "'unit':'in','width':3.3,'height':2,'font-size':7,'scale':3,'dpi':300,'dark':true,"
    "'legend':false}}";

static char *
to_json (const char *text)
{
  return g_strdelimit (g_strdup (text), "'", '"');
}

static TlLook *
parse (const char *text)
{
  g_autoptr (GError) error = NULL;
  TlLook *look = tl_look_parse (text, strlen (text), FOLDER, &error);

  g_assert_no_error (error);
  return look;
}

static void
assert_refused (const char *text, const char *cause)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (tl_look_parse (text, strlen (text), FOLDER, &error));
  g_assert_cmpstr (strstr (error->message, cause) != NULL ? cause : error->message, ==, cause);
}

static char *
read_fixture (void)
{
  char *text = NULL;

  g_assert_true (g_file_get_contents (
      g_test_get_filename (G_TEST_DIST, "figures", "version-1.tlview", NULL), &text, NULL, NULL));
  return text;
}

static void
test_round_trip (void)
{
  g_autofree char *text = to_json (everything);
  g_autoptr (TlLook) look = parse (text);
  g_autofree char *printed = tl_look_print (look, FOLDER, NULL);
  g_autoptr (JsonNode) before = json_from_string (text, NULL);
  g_autoptr (JsonNode) after = json_from_string (printed, NULL);
  g_autofree char *expected = json_to_string (before, FALSE);
  g_autofree char *actual = json_to_string (after, FALSE);
  g_auto (GStrv) options = tl_look_dup_options (look, (char *[]){ "levels=z", NULL });

  g_assert_cmpstr (actual, ==, expected);
  g_assert_cmpstr (look->trace, ==, "/nowhere/runs/a b.prv");
  g_assert_cmpstrv (options, ((const char *[]){ "filter=" FOLDER "/cut.xml", "levels=z", NULL }));

  /* A new member has to join this test. */
  for (const TlMember *member = tl_look_members; member->name != NULL; member++) {
    JsonObject *root = json_node_get_object (before);

    g_assert_true (json_object_has_member (
        member->section != NULL ? json_object_get_object_member (root, member->section) : root,
        member->name));
  }
}

static void
test_round_numbers (void)
{
  for (int power = -300; power <= 300; power++) {
    g_autoptr (TlLook) look = parse (START "\"views\":[]}");
    g_autoptr (TlLook) again = NULL;
    g_autofree char *printed = NULL;

    look->highlight.low = pow (10, power);
    printed = tl_look_print (look, FOLDER, NULL);
    again = parse (printed);
    g_assert_cmpfloat_with_epsilon (again->highlight.low / look->highlight.low, 1, 1e-15);
  }
}

static void
test_fixture (void)
{
  g_autofree char *text = read_fixture ();
  g_autoptr (GString) windows = g_string_new (text);
  g_autoptr (TlLook) look = NULL;
  g_autofree char *printed = NULL;

  g_string_replace (g_string_prepend (windows, "\xef\xbb\xbf\n"), "\n", "\r\n", 0);
  look = parse (windows->str);
  g_assert_cmpint (look->from, ==, 10000);
  g_assert_cmpstr (look->rows.pinned[0], ==, "E0.W1");
  g_assert_cmphex (tl_colours_find (look->colours, "condition"), ==, 0xaa00ff);
  g_assert_cmpint (tl_colours_get_scheme (look->colours), ==, TL_SCHEME_COLOUR_BLIND);
  g_assert_cmpstr (tl_markers_get (look->markers, 0)->name, ==, "halfway");
  g_assert_cmpfloat (look->figure.font_size, ==, 7.5);

  printed = tl_look_print (look, FOLDER, NULL);
  g_assert_true (g_str_has_prefix (printed, "{\n  \"tracelane-view\" : 1,"));
}

static void
test_unknown_members (void)
{
  g_autoptr (TlLook) look = parse (START "\"new\":[{}],\"figure\":{\"new\":1,\"width\":null},"
                                         "\"search\":\"\\ud83d\\ude00\"}");

  g_assert_cmpstr (look->search, ==, "😀");
  g_assert_cmpuint (look->figure.panes, ==, TL_DEFAULT_PANES);
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "", "JSON" },
    { "[]", "JSON" },
    { "{}", "not a saved view" },
    { "{\"tracelane-view\":2,\"trace\":7}", "newer Tracelane" },
    { "{\"tracelane-view\":1}", "no trace" },
    { START, "JSON" },
    { START "\"search\":\"\xff\"}", "UTF-8" },
    { START "\"search\":\"\\ud800\\u0041\"}", "JSON" },
    { START "\"search\":'a'}", "JSON" },
    { START "\"figure\":[]}", "“figure”" },
    { START "\"figure\":{\"width\":1e999}}", "figure.width" },
    { START "\"charts\":{\"top\":4294967297}}", "charts.top" },
    { START "\"window\":{\"from-ns\":9,\"to-ns\":1}}", "window.to-ns" },
    { START "\"active-view\":1}", "active-view" },
    { START "\"views\":[\"a\",null]}", "views" },
    { START "\"colours\":{\"kinds\":{\"a\":\"red\"}}}", "colours.kinds" },
    { START "\"markers\":[{\"name\":\"a\"}]}", "markers" },
  };
  g_autofree char *brackets = g_strnfill (1000000, '[');
  g_autofree char *deep = g_strconcat (START "\"new\":", brackets, NULL);
  g_autofree char *huge = g_strnfill (9 << 20, ' ');

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_refused (cases[i][0], cases[i][1]);
  assert_refused (deep, "levels");
  assert_refused (huge, "MiB");
}

/* Whatever is damaged, the result is an error, or a look that survives being saved. */
static void
test_damage (void)
{
  static const char *const pieces[] = { "null",
                                        "[]",
                                        "{}",
                                        "-1",
                                        "1e999",
                                        "\"",
                                        "\\u",
                                        "\\ud800",
                                        ",",
                                        ":",
                                        "}",
                                        "[",
                                        "true",
                                        "",
                                        "0x1",
                                        "\\u0000",
                                        "99999999999999999999" };
  g_autofree char *whole = to_json (everything);

  for (guint round = 0; round < 5000; round++) {
    g_autoptr (GString) text = g_string_new (whole);
    g_autoptr (GError) error = NULL;
    g_autoptr (TlLook) look = NULL;
    g_autofree char *printed = NULL;

    for (int edits = g_test_rand_int_range (1, 3); edits > 0; edits--) {
      int at = g_test_rand_int_range (0, (int) text->len - 8);

      g_string_erase (text, at, g_test_rand_int_range (0, 8));
      g_string_insert (text, at, pieces[g_test_rand_int_range (0, G_N_ELEMENTS (pieces))]);
    }
    look = tl_look_parse (text->str, text->len, FOLDER, &error);
    g_assert_true ((look == NULL) == (error != NULL));
    if (look != NULL) {
      printed = tl_look_print (look, FOLDER, NULL);
      tl_look_free (parse (printed));
    }
  }
}

static void
test_rows_of_one_name (void)
{
  static const char *const names[] = { "a", "a #2", "a", "b", "a" };
  TlViewBuilder *builder = stage_begin (0, 0, 10);
  g_auto (TlScene) scene = { NULL };

  for (guint32 i = 0; i < G_N_ELEMENTS (names); i++)
    tl_view_builder_add_row (builder, &(TlRowInfo){ sizeof (TlRowInfo), names[i], TL_NONE, i });
  scene = stage_finish (builder);

  for (guint32 i = 0; i < G_N_ELEMENTS (names); i++) {
    g_autoptr (GBytes) flags = stage_flag (G_N_ELEMENTS (names), i);
    g_auto (GStrv) named = tl_look_name_flags (scene.scope->view, TL_NAMES_OF_ROWS, flags);
    g_autoptr (GBytes) found = tl_look_find_flags (scene.scope->view, TL_NAMES_OF_ROWS, named);

    g_assert_true (g_bytes_equal (found, flags));
  }
}

static void
test_trace_changes_length (void)
{
  g_autoptr (TlLook) look = tl_look_new ();

  tl_look_set_window (look, (TlRange){ 100, 200 }, (TlRange){ 150, 200 });
  g_assert_true (
      tl_range_equal (tl_look_get_window (look, (TlRange){ 0, 900 }), (TlRange){ 50, 900 }));
  g_assert_true (tl_range_equal (tl_look_get_window (look, (TlRange){ 0, 9 }), (TlRange){ 0, 9 }));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/look/round-trip", test_round_trip);
  g_test_add_func ("/look/round-numbers", test_round_numbers);
  g_test_add_func ("/look/fixture", test_fixture);
  g_test_add_func ("/look/unknown-members", test_unknown_members);
  g_test_add_func ("/look/refusals", test_refusals);
  g_test_add_func ("/look/damage", test_damage);
  g_test_add_func ("/look/rows-of-one-name", test_rows_of_one_name);
  g_test_add_func ("/look/trace-changes-length", test_trace_changes_length);
  return g_test_run ();
}
