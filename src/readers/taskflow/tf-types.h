/* Task types: their colours, and the codes that each release gave them in legacy binary files. */
#pragma once

#include <tracelane/reader.h>

#define TF_VERSION_OPTION "taskflow-version"

/* Legacy type codes are below this in every release. */
#define TF_N_CODES 11
#define TF_N_TYPE_TABLES 6

/* A release as one number that sorts. */
#define TF_RELEASE(major, minor) (1000 * (major) + (minor))

typedef struct {
  const char *releases; /* for people */
  const char *version;  /* a value of the option that selects this table */
  guint first_release;
  guint last_release;
  const char *words[TF_N_CODES]; /* by code, then NULL */
  guint unwritten_codes;         /* bits: types that these releases have but never record */
} TfTypeTable;

/* Oldest first. */
extern const TfTypeTable tf_type_tables[TF_N_TYPE_TABLES];

/* Parses “3.7.0”, “3.7” or “v3.7.0” into a TF_RELEASE(). */
gboolean tf_parse_release (const char *text, guint *release, GError **error);

/* Returns: (transfer none): the table, or NULL with an error if @release wrote no legacy binary */
const TfTypeTable *tf_type_table_for_release (guint release, GError **error);

/* Returns: a kind that borrows @word, in that word's own colour if it has one */
TlKindInfo tf_describe_kind (const char *word);

/* Returns: (transfer full): the word for a code that has no known meaning */
char *tf_name_unknown_code (guint code);
