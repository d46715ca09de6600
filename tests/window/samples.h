/* Traces that the tests write. Each function returns a path in the temporary folder, to free. */
#pragma once

#include <glib.h>

#define US G_GINT64_CONSTANT (1000)
#define MS (1000 * US)

/* The time at which every Taskflow sample starts. */
#define ORIGIN (5000 * MS)

char *write_text (const char *name, const char *text);

/* A legacy binary profile of two executors, each with @n_workers. Every worker starts @n_tasks, one
 * each millisecond. Those of row r last 400 + 100 × (r mod 4) µs. The third of every five is named
 * “solve”, and the others “step”. The exception is the fifth of row 0: the subflow “assemble”, of
 * 900 µs, which holds “inner”, of 300 µs. */
char *write_profile (const char *name, guint n_workers, guint n_tasks);

/* Two threads that run for 1,000 ns, but for one MPI call each. */
char *write_paraver_trace (void);
char *write_paraver_trace_as (const char *name);

/* For that trace's side files. */
#define SAMPLE_PCF "STATES\n1 Working hard\n"
#define SAMPLE_ROW "LEVEL THREAD SIZE 2\nleft\nright\n"

#define N_ROUNDS 40
#define ROUND (100 * US)
#define WIRE (2 * US)

/* In each round two nodes pass a message there and back, and only one of them is at work. The
 * second one's clock is off by @offset. */
char *write_rally (const char *name, gint64 offset);

/* A SystemDS log whose heavy hitters are tsmm (2.5 s), rand (1.25 s) and solve (0.5 s). */
char *write_statistics (void);

/* A MadMPI log with a latency curve, of 0.5 µs at size 0, and an overlap map. */
char *write_benchmark (void);
