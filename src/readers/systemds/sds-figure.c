#include "sds-figure.h"

#include <math.h>

#include "sds-text.h"

char *
sds_figure_get_label (const char *line)
{
  const char *colon = strchr (line, ':');
  GString *label;

  if (colon == NULL || colon - line > SDS_MAX_LABEL_LENGTH || !g_ascii_isalpha (*line))
    return NULL;

  label = g_string_new (NULL);
  for (const char *at = line; at < colon; at++)
    if (!g_ascii_isspace (*at))
      g_string_append_c (label, *at);
    else if (!g_ascii_isspace (at[1]) && at[1] != ':')
      g_string_append_c (label, ' ');
  return g_string_free (label, FALSE);
}

SdsTotal
sds_figure_get_total (const char *line)
{
  static const char *const labels[] = { "Total elapsed time:", "Total compilation time:",
                                        "Total execution time:" };
  SdsTotal total = 0;

  while (total < SDS_N_TOTALS && !g_str_has_prefix (line, labels[total]))
    total++;
  return total;
}

gboolean
sds_figure_is_known (const char *line)
{
  static const char *const starts[] = {
    "Allocation time",
    "Async. OP",
    "Basic Compilation",
    "CLA ",
    "CPU usage",
    "CUDA/",
    "Cache ",
    "Codegen ",
    "Decompression ",
    "Fed ",
    "Federated ",
    "Functions recompile",
    "GPU ",
    "HE PS ",
    "HOP DAGs ",
    "LinCache ",
    "MatrixBlock ",
    "Max size of live",
    "Memory usage",
    "Native ",
    "Number of compiled",
    "Number of exec",
    "PS fed ",
    "ParFor ",
    "Paramserv ",
    "Plan Enum",
    "Plan Selection",
    "Privacy Prop",
    "Spark ",
    "Total JIT",
    "Total JVM",
    "Total Privacy",
    "Transferred bytes",
    "TransformEncode",
  };

  for (guint i = 0; i < G_N_ELEMENTS (starts); i++)
    if (g_str_has_prefix (line, starts[i]))
      return TRUE;
  return sds_figure_get_total (line) != SDS_N_TOTALS;
}

static gboolean
is_about_time (const char *label)
{
  return strstr (label, " time") != NULL || strstr (label, " Time") != NULL ||
         strstr (label, "FStimes") != NULL || strstr (label, "Computetime") != NULL;
}

gboolean
sds_figure_is_whole (const char *line)
{
  return g_str_has_suffix (line, "sec.") || g_str_has_suffix (line, "secs.") ||
         (g_str_has_suffix (line, ".") && !is_about_time (line));
}

/* Returns: (transfer full): the items of a list such as “a(b/c) / d”, flattened */
static GPtrArray *
split_list (const char *text, const char *marks)
{
  g_auto (GStrv) pieces = g_strsplit_set (text, marks, -1);
  GPtrArray *items = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; pieces[i] != NULL; i++)
    if (*g_strstrip (pieces[i]) != '\0')
      g_ptr_array_add (items, g_strdup (pieces[i]));
  return items;
}

/* Returns: (transfer full): the names in the label's parentheses */
static GPtrArray *
list_captions (const char *label)
{
  const char *open = strchr (label, '(');
  GPtrArray *captions = split_list (open != NULL ? open : "", "/,()");

  /* “ACQr/m” is short for ACQr and ACQm. */
  for (guint i = 1; i < captions->len; i++) {
    const char *previous = captions->pdata[i - 1];
    char *caption = captions->pdata[i];

    if (g_ascii_islower (caption[0]) && caption[1] == '\0' && g_ascii_isupper (previous[0])) {
      captions->pdata[i] =
          g_strdup_printf ("%.*s%s", (int) strlen (previous) - 1, previous, caption);
      g_free (caption);
    }
  }
  return captions;
}

/* Reads “NUMBER” or “NUMBER UNIT”, and changes @item. */
static gboolean
parse_value (char *item, GStringChunk *strings, SdsMetric *metric)
{
  char *end = item + (*item == '-');
  const char *unit;

  end += strspn (end, "0123456789.,");
  unit = sds_skip_blanks (end);
  if (*unit != '\0' &&
      (unit == end || strlen (unit) > SDS_MAX_LABEL_LENGTH || strpbrk (unit, "0123456789") != NULL))
    return FALSE;

  if (g_str_equal (unit, "sec") || g_str_equal (unit, "secs"))
    metric->unit = "s";
  else if (*unit != '\0')
    metric->unit = g_string_chunk_insert_const (strings, unit);
  *end = '\0';
  metric->value = sds_parse_number (item);
  return !isnan (metric->value);
}

/* Returns: the length of the values, without the final point or any output that ran into it */
static gsize
measure_list (const char *text)
{
  const char *unit = strstr (text, " sec");
  const char *point = unit != NULL ? strchr (unit, '.') : NULL;

  if (point != NULL && point - unit <= (int) strlen (" secs"))
    return point - text;
  return strlen (text) - g_str_has_suffix (text, ".");
}

/* Returns: (transfer full): an SdsMetric with value and unit for each item; none if any is text */
static GArray *
parse_values (const char *text, GStringChunk *strings)
{
  g_autofree char *list = g_strndup (text, measure_list (text));
  g_autoptr (GPtrArray) items = split_list (list, "/()");
  GArray *values = g_array_new (FALSE, TRUE, sizeof (SdsMetric));
  const char *last = items->len > 0 ? items->pdata[items->len - 1] : "";

  /* A nested list leaves its unit on its own, after the parenthesis. */
  g_array_set_size (values, items->len - g_str_has_prefix (last, "sec"));
  for (guint i = 0; i < values->len; i++)
    if (!parse_value (items->pdata[i], strings, &g_array_index (values, SdsMetric, i)))
      return g_array_set_size (values, 0);
  return values;
}

static const char *
find_common_unit (const char *label, const GArray *values)
{
  const char *last = g_array_index (values, SdsMetric, values->len - 1).unit;

  if (last != NULL)
    return last;
  if (is_about_time (label))
    return "s";
  return g_str_has_suffix (label, "%") ? "%" : NULL;
}

static void
add_metrics (SdsRun *run, GStringChunk *strings, const GArray *values, const SdsMetric *common)
{
  g_autoptr (GPtrArray) captions = list_captions (common->label);
  const char *unit = find_common_unit (common->label, values);

  for (guint i = 0; i < values->len; i++) {
    SdsMetric metric = g_array_index (values, SdsMetric, i);
    g_autofree char *position = g_strdup_printf ("%u", i + 1);

    metric.label = common->label;
    metric.within = common->within;
    if (metric.unit == NULL)
      metric.unit = unit;
    if (values->len > 1)
      metric.part = g_string_chunk_insert_const (
          strings, captions->len == values->len ? captions->pdata[i] : position);
    g_array_append_val (run->metrics, metric);
  }
}

static gboolean
copy_values (const GArray *values, double *to, guint n_wanted)
{
  for (guint i = 0; values->len == n_wanted && i < n_wanted; i++)
    to[i] = g_array_index (values, SdsMetric, i).value;
  return values->len == n_wanted;
}

gboolean
sds_figure_add (SdsRun *run, GStringChunk *strings, const char *line, const char *label,
                const char *within)
{
  const char *text = sds_skip_blanks (strchr (line, ':') + 1);
  g_autoptr (GArray) values = parse_values (text, strings);
  SdsMetric metric = { .label = label, .within = within, .value = NAN };
  SdsTotal total = sds_figure_get_total (line);

  if (values->len > 0) {
    add_metrics (run, strings, values, &metric);
  } else {
    metric.text = *text != '\0' ? g_string_chunk_insert (strings, text) : NULL;
    g_array_append_val (run->metrics, metric);
  }

  if (total != SDS_N_TOTALS)
    return copy_values (values, &run->totals[total], 1);
  if (g_str_has_prefix (label, "Spark trans counts"))
    return copy_values (values, run->transfer_counts, SDS_N_TRANSFERS);
  if (g_str_has_prefix (label, "Spark trans times"))
    return copy_values (values, run->transfer_times, SDS_N_TRANSFERS);
  return TRUE;
}
