#include "bench-shapes.h"

#define TASKFLOW_ORIGIN G_GUINT64_CONSTANT (1000000000000)

/* Times are microseconds. */
typedef struct {
  guint row;
  guint level;
  guint stack;
  guint number;
  guint name;
  guint start;
  guint end;
} Span;

static guint
count_spans (const BenchShape *shape)
{
  return shape->n_rows * shape->n_levels * shape->n_stacks;
}

/* Spans are numbered by row, then level, then time. Rows are out of step with each other. */
static Span
get_span (const BenchShape *shape, guint number)
{
  guint row = number / shape->n_stacks / shape->n_levels;
  guint level = number / shape->n_stacks % shape->n_levels;
  guint stack = number % shape->n_stacks;
  guint length = 2 * shape->n_levels + 100;
  guint start = stack * (length + 20) + row * 7 % 97;

  return (Span){
    row, level, stack, number, number % shape->n_names, start + level, start + length - level
  };
}

void
bench_write_chrome (GString *text, const BenchShape *shape)
{
  g_string_append_c (text, '[');
  for (guint i = 0; i < count_spans (shape); i++) {
    Span span = get_span (shape, i);

    g_string_append_printf (
        text, "{\"ph\":\"X\",\"name\":\"task %u\",\"pid\":%u,\"tid\":%u,\"ts\":%u,\"dur\":%u},\n",
        span.name, span.row / 8, span.row, span.start, span.end - span.start);
  }
}

void
bench_write_csv (GString *text, const BenchShape *shape)
{
  g_string_append (text, "row,name,start_us,end_us\n");
  for (guint i = 0; i < count_spans (shape); i++) {
    Span span = get_span (shape, i);

    g_string_append_printf (text, "row %u,task %u,%u,%u\n", span.row, span.name, span.start,
                            span.end);
  }
}

static void
end_list (GString *text, const char *next)
{
  g_string_append (g_string_truncate (text, text->len - 1), next);
}

/* Each name is a function, and so a kind too. */
void
bench_write_dagger (GString *text, const BenchShape *shape)
{
  guint n_events = 3 * count_spans (shape);

  g_string_append (text, "{\"1\":{\"core\":[");
  for (guint i = 0; i < n_events; i++) {
    Span span = get_span (shape, i / 3);

    g_string_append_printf (text, "{\"timestamp\":%u000,\"category\":\"%s\",\"kind\":\"%s\"},",
                            1 + (i % 3 == 2 ? span.end : span.start),
                            i % 3 == 0 ? "add_thunk" : "compute", i % 3 == 2 ? "finish" : "start");
  }
  end_list (text, "],\"id\":[");
  for (guint i = 0; i < n_events; i++)
    g_string_append_printf (text, "{\"thunk_id\":%u,\"processor\":{\"owner\":1,\"tid\":%u}},",
                            i / 3, get_span (shape, i / 3).row);
  end_list (text, "],\"taskfuncnames\":[");
  for (guint i = 0; i < count_spans (shape); i++)
    g_string_append_printf (text, "\"task %u\",null,null,", get_span (shape, i).name);
  end_list (text, "]}}");
}

static void
put_number (GString *text, guint64 number, gssize size)
{
  number = GUINT64_TO_LE (number);
  g_string_append_len (text, (const char *) &number, size);
}

/* The binary form of the releases up to 3.11. */
void
bench_write_profile (GString *text, const BenchShape *shape)
{
  const guint64 header[] = { 1, 0, TASKFLOW_ORIGIN, shape->n_rows };

  for (guint i = 0; i < G_N_ELEMENTS (header); i++)
    put_number (text, header[i], 8);
  for (guint i = 0; i < count_spans (shape); i++) {
    Span span = get_span (shape, i);
    g_autofree char *name = g_strdup_printf ("task %u", span.name);

    if (span.stack == 0 && span.level == 0)
      put_number (text, shape->n_levels, 8);
    if (span.stack == 0)
      put_number (text, shape->n_stacks, 8);
    put_number (text, strlen (name), 8);
    g_string_append (text, name);
    put_number (text, 1, 4);
    put_number (text, TASKFLOW_ORIGIN + (guint64) span.start * 1000, 8);
    put_number (text, TASKFLOW_ORIGIN + (guint64) span.end * 1000, 8);
  }
}

void
bench_write_profile_json (GString *text, const BenchShape *shape)
{
  g_string_append (text, "[{\"executor\":\"0\",\"data\":[");
  for (guint i = 0; i < count_spans (shape); i++) {
    Span span = get_span (shape, i);

    if (span.stack == 0)
      g_string_append_printf (text, "{\"worker\":%u,\"level\":%u,\"data\":[", span.row, span.level);
    g_string_append_printf (text, "{\"span\":[%u,%u],\"name\":\"task %u\",\"type\":\"static\"},",
                            span.start, span.end, span.name);
    if (span.stack + 1 == shape->n_stacks)
      end_list (text, "]},");
  }
  end_list (text, "]}]");
}

void
bench_write_paraver (GString *text, const BenchShape *shape)
{
  g_string_append_printf (text, "#Paraver (01/02/2026 at 10:30):1:0:1:%u(", shape->n_rows);
  for (guint row = 0; row < shape->n_rows; row++)
    g_string_append (text, "1:1,");
  end_list (text, ")\n");

  for (guint i = 0; i < count_spans (shape); i++) {
    Span span = get_span (shape, i);

    if (span.level == 0)
      g_string_append_printf (text, "1:0:1:%u:1:%u:%u:1\n", span.row + 1, span.start, span.end);
    g_string_append_printf (text, "2:0:1:%u:1:%u:7:%u\n2:0:1:%u:1:%u:7:0\n", span.row + 1,
                            span.start, span.name + 1, span.row + 1, span.end);
  }
}

/* An instruction is logged as it ends, so the innermost comes first. */
void
bench_write_systemds (GString *text, const BenchShape *shape)
{
  for (guint i = 0; i < count_spans (shape); i++) {
    guint level = shape->n_levels - 1 - i % shape->n_levels;
    Span span = get_span (shape, level * shape->n_stacks + i / shape->n_levels);
    guint seconds = span.end / G_USEC_PER_SEC;

    g_string_append_printf (text,
                            "26/01/02 03:%02u:%02u.%06u TRACE c.ProgramBlock: Instruction: "
                            "CP°fcall°ns°task%u (executed in 0.%06us).\n",
                            seconds / 60, seconds % 60, span.end % G_USEC_PER_SEC, span.name,
                            span.end - span.start);
  }
}

void
bench_write_hitters (GString *text, const BenchShape *shape)
{
  g_string_append (text, "Heavy hitter instructions:\n  #  Instruction  Time(s)  Count\n");
  for (guint i = 1; i <= shape->n_names; i++)
    g_string_append_printf (text, "%7u  task%-7u  %7u.000  1\n", i, i, shape->n_names + 1 - i);
}

/* Every other one is an overlap, which has to find its reference among the rest. */
void
bench_write_madmpi (GString *text, const BenchShape *shape)
{
  g_string_append (text, "# MadMPI benchmark\n# size | latency | median\n");
  for (guint i = 0; i < shape->n_rows; i += 2)
    g_string_append (text, "# bench: mpi_bench_sendrecv begin\n0 2 3\n4096 40 41\n"
                           "# bench: mpi_bench_sendrecv end\n"
                           "# bench: mpi_bench_overlap_sender%100 begin\n4096 122 123\n"
                           "# bench: mpi_bench_overlap_sender%100 end\n");
}
