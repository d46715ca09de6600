/* Wherever the chunks split, the result is that of one chunk, which one worker parses in order. */
#include "fixture.h"

#include "prv-catalogue.h"
#include "prv-read.h"

#define N_TASKS 3
#define N_THREADS 2
#define N_TIMES 300

typedef struct {
  guint row;
  int time;
  int value;
} Mark;

/* A random trace, and the marks that its states and MPI events make, in file order. */
typedef struct {
  GRand *rand;
  GString *text;
  GArray *states;
  GArray *calls;
} Sample;

static int
roll (Sample *self, int limit)
{
  return g_rand_int_range (self->rand, 0, limit);
}

static guint
append_thread (Sample *self, const char *before)
{
  guint row = roll (self, N_TASKS * N_THREADS);

  g_string_append_printf (self->text, "%s:0:1:%u:%u", before, row / N_THREADS + 1,
                          row % N_THREADS + 1);
  return row;
}

static void
append_state (Sample *self)
{
  guint row = append_thread (self, "1");
  Mark begin = { row, roll (self, N_TIMES), roll (self, 4) };
  Mark end = { row, begin.time + roll (self, 12) - 2, 0 };

  end.time = CLAMP (end.time, -1, N_TIMES);
  g_string_append_printf (self->text, ":%d:%d:%d", begin.time, end.time, begin.value);
  g_array_append_val (self->states, begin);
  if (end.time >= 0)
    g_array_append_val (self->states, end);
}

static void
append_events (Sample *self)
{
  static const int types[] = { 50000001, 50000002, 50000003, 7, 42000050, 42000059, 60000019 };
  guint row = append_thread (self, "2");
  int time = roll (self, N_TIMES);

  g_string_append_printf (self->text, ":%d", time);
  for (int n_left = 1 + roll (self, 6); n_left > 0; n_left--) {
    int type = roll (self, G_N_ELEMENTS (types));
    Mark mark = { row, time, roll (self, 2) * roll (self, 1 << roll (self, 31)) };

    g_string_append_printf (self->text, ":%d:%d", types[type], mark.value);
    if (type < 3)
      g_array_append_val (self->calls, mark);
  }
}

static void
append_message (Sample *self)
{
  for (guint end = 0; end < 2; end++) {
    append_thread (self, end == 0 ? "3" : "");
    g_string_append_printf (self->text, ":%d:%d", roll (self, N_TIMES), roll (self, N_TIMES));
  }
  g_string_append_printf (self->text, ":%d:1", roll (self, 100000));
}

static void
fill_sample (Sample *self, guint n_lines)
{
  static const char *const others[] = { "",      "# note",       "junk", "1:0:1:9:1:0:1:1",
                                        "1:0:1", "2:0:1:1:1:5:7" };

  g_string_append (self->text, DATE "300_ns:0:1:3(2:1,2:1,2:1),1\nc:1:1:1:1");
  for (guint i = 0; i < n_lines; i++) {
    int choice = roll (self, 10);

    g_string_append (self->text, roll (self, 5) == 0 ? "\r\n" : "\n");
    if (choice < 4)
      append_state (self);
    else if (choice < 8)
      append_events (self);
    else if (choice < 9)
      append_message (self);
    else
      g_string_append (self->text, others[roll (self, G_N_ELEMENTS (others))]);
  }
}

/* Applies the rule directly: at each time, the last mark in the file holds until the next time. */
static char *
describe_marks (const GArray *marks)
{
  GString *text = g_string_new (NULL);

  for (guint row = 0; row < N_TASKS * N_THREADS; row++) {
    const Mark *last_at[N_TIMES + 1] = { NULL };
    const Mark *open = NULL;

    for (const Mark *mark = (Mark *) marks->data; mark < (Mark *) marks->data + marks->len; mark++)
      if (mark->row == row)
        last_at[mark->time] = mark;
    g_string_append (text, row > 0 ? " |" : "");
    for (int time = 0; time <= N_TIMES; time++) {
      if (last_at[time] == NULL && time < N_TIMES)
        continue;
      if (open != NULL && open->value != 0)
        g_string_append_printf (text, " %d-%d:%d", open->time, time, open->value);
      open = last_at[time];
    }
  }
  return g_strchug (g_string_free (text, FALSE));
}

static TlTrace *
read_in_chunks (const char *path, gsize chunk_size)
{
  TlInputContext context = { 0 };
  g_autoptr (GError) error = NULL;
  g_autoptr (TlInput) input = tl_input_open (path, &context, NULL);
  TlTrace *trace = tl_trace_new (path, "paraver", prv_build_view);

  if (prv_read (input, trace, chunk_size, &error))
    tl_trace_freeze (trace, &error);
  g_assert_no_error (error);
  return trace;
}

static void
assert_same (const TlTrace *trace, const TlTrace *serial)
{
  g_autoptr (TlView) states = load_view (trace, "states");
  g_autoptr (TlView) serial_states = load_view (serial, "states");

  g_assert_cmpmem (states->links, states->n_links * sizeof (TlLink), serial_states->links,
                   serial_states->n_links * sizeof (TlLink));
  g_assert_cmpuint (trace->warnings->len, ==, serial->warnings->len);
  for (guint i = 0; i < serial->warnings->len; i++)
    g_assert_cmpstr (trace->warnings->pdata[i], ==, serial->warnings->pdata[i]);

  g_assert_cmpuint (trace->views->len, ==, serial->views->len);
  for (guint i = 0; i < serial->views->len; i++) {
    const TlViewInfo *info = &g_array_index (serial->views, TlViewInfo, i);
    g_autofree char *spans = info->unlisted ? NULL : describe_spans (serial, info->id);

    g_assert_cmpstr (g_array_index (trace->views, TlViewInfo, i).id, ==, info->id);
    if (spans != NULL)
      assert_spans (trace, info->id, spans);
  }
}

/* Tries chunk sizes from 1 byte to the whole file, each @growth times the last or at least 1 more.
 */
static void
check_sample (guint32 seed, guint n_lines, double growth)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GArray) states = g_array_new (FALSE, FALSE, sizeof (Mark));
  g_autoptr (GArray) calls = g_array_new (FALSE, FALSE, sizeof (Mark));
  g_autofree char *path = NULL;
  g_autofree char *expected_states = NULL;
  g_autofree char *expected_calls = NULL;
  g_autoptr (TlTrace) serial = NULL;

  fill_sample (&(Sample){ rand, text, states, calls }, n_lines);
  path = write_bytes ("run.prv", text->str, (gssize) text->len);
  serial = read_in_chunks (path, text->len);
  expected_states = describe_marks (states);
  expected_calls = describe_marks (calls);
  assert_spans (serial, "states", expected_states);
  assert_spans (serial, "mpi", expected_calls);

  for (gsize size = 1; size < text->len; size = MAX (size + 1, (gsize) ((double) size * growth))) {
    g_autoptr (TlTrace) trace = read_in_chunks (path, size);

    assert_same (trace, serial);
  }
}

static void
test_every_split (void)
{
  check_sample (1, 10, 1);
}

static void
test_larger_traces (void)
{
  for (guint32 seed = 2; seed < 6; seed++)
    check_sample (seed, 1000, 4.3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/paraver/chunks/every-split", test_every_split);
  g_test_add_func ("/paraver/chunks/larger-traces", test_larger_traces);
  return g_test_run ();
}
