/* Files that real releases wrote. The figures come from an independent decoder. */

#include "support.h"

#include "tl-registry.h"

typedef struct {
  const char *file;
  const char *form;
  guint n_groups;
  guint n_rows;
  guint n_lanes;
  gint64 wall;
  gint64 total;
  const char *kinds; /* (nullable) */
} Recording;

static const Recording recordings[] = {
  { "v2.2.0-sparse.chrome.json", "Chrome observer JSON", 1, 2, 2, 843000, 1010000, "untyped=3" },
  { "v3.7.0-subflow.chrome.json", "Chrome observer JSON", 1, 4, 12, 19701000, 98081000,
    "untyped=42" },
  { "v3.11.0-names.chrome.json", "Chrome observer JSON", 1, 4, 4, 11632000, 35090000,
    "untyped=14" },
  { "v2.5.0-mixed.tfp", "Profiler JSON", 1, 4, 4, 24459000, 60806000,
    "condition=5 module=2 static=72 subflow=14" },
  { "v3.11.0-names.json", "Profiler JSON", 1, 4, 4, 9259000, 31608000, "static=14" },
  { "v3.11.0-executors.json", "Profiler JSON", 3, 5, 5, 37762000, 46679000 },
  { "v3.0.0-mixed.tfp", "Legacy binary", 1, 4, 10, 35407967, 164411162,
    "async=6 condition=5 module=2 static=72 subflow=14" },
  { "v3.2.0-mixed.tfp", "Legacy binary", 1, 4, 11, 16849194, 125550676,
    "async=6 condition=5 module=2 static=72 subflow=14" },
  { "v3.3.0-mixed.tfp", "Legacy binary", 1, 4, 12, 29943233, 196619044,
    "async=6 condition=6 module=3 multi_condition=1 runtime=6 static=74 subflow=14" },
  { "v3.5.0-mixed.tfp", "Legacy binary", 1, 4, 11, 27736190, 148406789,
    "async=6 condition=7 module=3 runtime=6 static=74 subflow=14" },
  { "v3.7.0-mixed.tfp", "Legacy binary", 1, 4, 12, 26208631, 166573960,
    "async=9 condition=7 module=3 static=80 subflow=14" },
  { "v3.11.0-mixed.tfp", "Legacy binary", 1, 4, 9, 45664623, 121593668,
    "async=9 condition=7 runtime=6 static=74 subflow=14" },
  { "v3.11.0-executors.tfp", "Legacy binary", 3, 7, 5, 21529607, 74832329 },
  { "v3.11.0-empty.tfp", "Legacy binary", 1, 4, 0, 0, 0, "" },
  { "v4.1.0-mixed.tfp", "TFPX binary", 1, 4, 9, 30990000, 119077000,
    "async=9 condition=7 static=80 subflow=14" },
  { "v4.1.0-executors.tfp", "TFPX binary", 3, 5, 5, 15961000, 39872000 },
  { "v4.1.0-static.observer.tfp", "TFPX binary without a header", 1, 4, 4, 19832000, 59211000,
    "static=64" },
};

static void
test_figures (gconstpointer data)
{
  const Recording *expected = data;
  g_autoptr (TlTrace) trace = load_fixture (expected->file, NULL);
  const TlView *view = get_view (trace);
  gint64 total = 0;

  for (guint32 lane = 0; lane < view->n_lanes; lane++)
    for (guint32 i = 0; i < view->lanes[lane].n_spans; i++)
      total += tl_range_length (tl_view_get_span_range (view, (TlSpanRef){ lane, i }));

  assert_fact (trace, "Form", expected->form);
  g_assert_cmpuint (view->n_groups, ==, expected->n_groups);
  g_assert_cmpuint (view->n_rows, ==, expected->n_rows);
  g_assert_cmpuint (view->n_lanes, ==, expected->n_lanes);
  g_assert_cmpint (tl_range_length (view->extent), ==, expected->wall);
  g_assert_cmpint (total, ==, expected->total);
  g_assert_cmpuint (trace->options->len, ==, g_str_equal (expected->form, "Legacy binary"));
  if (expected->kinds != NULL)
    assert_kinds (trace, expected->kinds);
}

static void
test_names (void)
{
  static const char *const files[] = { "v3.11.0-names.json", "v3.11.0-names.chrome.json",
                                       "v3.11.0-names.tfp", "v4.1.0-names.tfp" };

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++) {
    g_autoptr (TlTrace) trace = load_fixture (files[i], NULL);
    g_autofree char *tasks = describe_tasks (trace);

    assert_contains (tasks, " C:\\dir\\new\n");
    assert_contains (tasks, " say \"hi\"\n");
    assert_contains (tasks, " line\nbreak\ttab\n");
    assert_contains (tasks, " caf\uFFFD latin1\n");
    assert_contains (tasks, " größe-任务-🚀\n");
    if (g_str_has_suffix (files[i], ".tfp"))
      assert_contains (tasks, " static \n");
    assert_warning (trace, NULL);
  }
}

static void
test_executors (void)
{
  g_autoptr (TlTrace) legacy = load_fixture ("v3.11.0-executors.tfp", NULL);
  g_autoptr (TlTrace) json = load_fixture ("v3.11.0-executors.json", NULL);

  assert_rows (legacy, "E0.W0 E0.W1 E1.W0 E1.W1 E2.W0 E2.W1 E2.W2");
  assert_warning (legacy, NULL);
  assert_rows (json, "E0.W0 E0.W1 E2.W0 E2.W1 E2.W2");
  assert_warning (json, "cannot be aligned");
  g_assert_cmpstr (get_view (json)->groups[get_view (json)->rows[2].group].name, ==, "Executor 2");
}

static void
test_uncertain_guess (void)
{
  g_autoptr (TlTrace) trace = load_fixture ("v3.11.0-condition.tfp", NULL);

  assert_kinds (trace, "condition=21 static=24");
  assert_fact (trace, "Task types", "As in Taskflow 3.9–4.0 (guessed)");
  assert_warning (trace, "3.6–3.8 (condition → module)");
  assert_warning (trace, "taskflow-version");
}

static void
test_chosen_version (void)
{
  static const char *const spellings[] = { "3.7.0", "3.7", "v3.7.0", "3.6", "3.8.1" };
  g_autoptr (TlTrace) misfit = load_fixture ("v3.5.0-mixed.tfp", "3.7");
  g_autoptr (TlTrace) ignored = load_fixture ("v4.1.0-static.observer.tfp", "4.1.0");

  for (gsize i = 0; i < G_N_ELEMENTS (spellings); i++) {
    g_autoptr (TlTrace) trace = load_fixture ("v3.11.0-condition.tfp", spellings[i]);

    assert_kinds (trace, "module=21 static=24");
    assert_fact (trace, "Task types", "As in Taskflow 3.6–3.8 (chosen)");
    assert_warning (trace, NULL);
  }
  assert_kinds (misfit, "async=7 condition=74 module=14 type_7=6 type_8=6 undefined=3");
  assert_warning (misfit, "another release");
  assert_kinds (ignored, "static=64");
}

static void
test_wrong_version (void)
{
  static const char *const nonsense[] = { "", "latest", "3", "3.", "3.7.x", "-3.7" };
  static const char *const not_legacy[] = { "2.7.0", "3.4.0", "4.1" };
  g_autoptr (GString) bytes = read_fixture ("v3.11.0-condition.tfp");

  for (gsize i = 0; i < G_N_ELEMENTS (nonsense); i++)
    assert_refused (bytes->str, bytes->len, nonsense[i], TL_ERROR_USAGE, "not a Taskflow release");
  for (gsize i = 0; i < G_N_ELEMENTS (not_legacy); i++)
    assert_refused (bytes->str, bytes->len, not_legacy[i], TL_ERROR_USAGE, "3.5 to 4.0");
}

static void
test_choices (void)
{
  const TlReaderOption *option =
      tl_reader_find_option (tl_registry_find ("taskflow"), "taskflow-version");
  guint n_choices = 0;

  for (; option->choices[n_choices] != NULL; n_choices++) {
    const TlReaderChoice *choice = option->choices[n_choices];
    g_autoptr (TlTrace) trace = load_fixture ("v3.11.0-empty.tfp", choice->value);
    g_autofree char *fact = g_strdup_printf ("As in Taskflow %s (chosen)", choice->title);

    assert_fact (trace, "Task types", fact);
  }
  g_assert_cmpuint (n_choices, ==, 6);
}

static void
test_colours (void)
{
  static const char *const files[] = { "v2.5.0-mixed.tfp", "v3.3.0-mixed.tfp", "v4.1.0-mixed.tfp" };

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++) {
    g_autoptr (TlTrace) trace = load_fixture (files[i], NULL);
    const TlView *view = get_view (trace);

    for (guint32 kind = 0; kind < view->n_kinds; kind++) {
      const TlKindInfo *info = &view->kinds[kind];

      g_assert_true (info->has_colour);
      g_assert_cmpint (info->colour == 0xf29a38, ==, g_str_equal (info->name, "subflow"));
    }
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (recordings); i++) {
    g_autofree char *path = g_strconcat ("/taskflow/figures/", recordings[i].file, NULL);

    g_test_add_data_func (path, &recordings[i], test_figures);
  }
  g_test_add_func ("/taskflow/names", test_names);
  g_test_add_func ("/taskflow/executors", test_executors);
  g_test_add_func ("/taskflow/colours", test_colours);
  g_test_add_func ("/taskflow/version/uncertain", test_uncertain_guess);
  g_test_add_func ("/taskflow/version/chosen", test_chosen_version);
  g_test_add_func ("/taskflow/version/wrong", test_wrong_version);
  g_test_add_func ("/taskflow/version/choices", test_choices);
  return g_test_run ();
}
