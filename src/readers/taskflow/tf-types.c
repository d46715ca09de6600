#include "tf-types.h"

#include <glib/gi18n-lib.h>

const TfTypeTable tf_type_tables[TF_N_TYPE_TABLES] = {
  { "3.0",
    "3.0.0",
    TF_RELEASE (3, 0),
    TF_RELEASE (3, 0),
    { "placeholder", "cudaflow", "static", "subflow", "condition", "module", "async" } },
  { "3.1–3.2",
    "3.2.0",
    TF_RELEASE (3, 1),
    TF_RELEASE (3, 2),
    { "placeholder", "cudaflow", "syclflow", "static", "subflow", "condition", "module",
      "async" } },
  { "3.3",
    "3.3.0",
    TF_RELEASE (3, 3),
    TF_RELEASE (3, 3),
    { "placeholder", "cudaflow", "syclflow", "static", "subflow", "condition", "multi_condition",
      "module", "async", "runtime" } },
  { "3.5",
    "3.5.0",
    TF_RELEASE (3, 5),
    TF_RELEASE (3, 5),
    { "placeholder", "cudaflow", "syclflow", "static", "subflow", "condition", "module", "async",
      "runtime" } },
  { "3.6–3.8",
    "3.8.0",
    TF_RELEASE (3, 6),
    TF_RELEASE (3, 8),
    { "placeholder", "static", "subflow", "condition", "module", "async" } },
  { "3.9–4.0",
    "4.0.0",
    TF_RELEASE (3, 9),
    TF_RELEASE (4, 0),
    { "placeholder", "static", "runtime", "subflow", "condition", "module", "async" },
    .unwritten_codes = 1 << 5 },
};

gboolean
tf_parse_release (const char *text, guint *release, GError **error)
{
  const char *number = text + (*text == 'v' || *text == 'V');
  char *point;
  guint major;

  if (!g_regex_match_simple ("^[1-9]\\d?\\.\\d{1,2}(\\.\\d+)?$", number, G_REGEX_RAW, 0)) {
    g_set_error (error, TL_ERROR, TL_ERROR_USAGE,
                 _ ("“%s” is not a Taskflow release; give one such as %s=3.7.0"), text,
                 TF_VERSION_OPTION);
    return FALSE;
  }
  major = g_ascii_strtoull (number, &point, 10);
  *release = TF_RELEASE (major, g_ascii_strtoull (point + 1, NULL, 10));
  return TRUE;
}

const TfTypeTable *
tf_type_table_for_release (guint release, GError **error)
{
  for (guint i = 0; i < TF_N_TYPE_TABLES; i++)
    if (release >= tf_type_tables[i].first_release && release <= tf_type_tables[i].last_release)
      return &tf_type_tables[i];

  g_set_error (
      error, TL_ERROR, TL_ERROR_USAGE,
      _ ("Taskflow %u.%u cannot have written this file: only 3.0 to 3.3 and 3.5 to 4.0 write legacy binary profiles"),
      release / TF_RELEASE (1, 0), release % TF_RELEASE (1, 0));
  return NULL;
}

TlKindInfo
tf_describe_kind (const char *word)
{
  static const struct {
    const char *word;
    guint32 colour;
  } colours[] = {
    { "static", 0x4c8bd9 },    { "subflow", 0xf29a38 },         { "condition", 0x4fae6b },
    { "module", 0xa678d1 },    { "async", 0xe0607e },           { "runtime", 0x3db5b8 },
    { "cudaflow", 0xc9463d },  { "syclflow", 0xb5835a },        { "untyped", 0x4c8bd9 },
    { "undefined", 0x8c8c8c }, { "multi_condition", 0xa3ad35 }, { "placeholder", 0x7f93ad },
  };
  TlKindInfo info = { .size = sizeof info, .name = word, .useful = TRUE };

  for (gsize i = 0; i < G_N_ELEMENTS (colours); i++) {
    if (g_str_equal (word, colours[i].word)) {
      info.has_colour = TRUE;
      info.colour = colours[i].colour;
    }
  }
  return info;
}

char *
tf_name_unknown_code (guint code)
{
  return g_strdup_printf ("type_%u", code);
}
