/* Writes traces of any shape, in each format that has a timeline, and long logs in the others. */
#pragma once

#include <glib.h>

/* Each row has @n_stacks one after another, and each of those a span on every level. The spans
 * take @n_names in turn. */
typedef struct {
  guint n_rows;
  guint n_levels;
  guint n_stacks;
  guint n_names;
} BenchShape;

typedef void (*BenchWriteFunc) (GString *text, const BenchShape *shape);

void bench_write_chrome (GString *text, const BenchShape *shape);
void bench_write_csv (GString *text, const BenchShape *shape);
void bench_write_dagger (GString *text, const BenchShape *shape);
void bench_write_profile (GString *text, const BenchShape *shape);
void bench_write_profile_json (GString *text, const BenchShape *shape);

/* Its spans are in this view. */
#define BENCH_PARAVER_VIEW "event:7:stacked"
void bench_write_paraver (GString *text, const BenchShape *shape);

/* It has one row. */
void bench_write_systemds (GString *text, const BenchShape *shape);

/* These have no timeline: a heavy hitter for each name, and a benchmark for each row. */
void bench_write_hitters (GString *text, const BenchShape *shape);
void bench_write_madmpi (GString *text, const BenchShape *shape);
