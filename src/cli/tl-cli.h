/* What the commands share: their common options, and the trace that these select. */
#pragma once

#include <stdio.h>

#include "tl-scope.h"
#include "tl-trace.h"

#define TL_EXIT_USAGE 2
#define TL_EXIT_EXCEEDED 3

/* What an integer option holds until the user gives it. */
#define TL_CLI_NOT_GIVEN G_MININT

/* The domain of an error that only says that a figure is past the limit that the user set. */
#define TL_CLI_EXCEEDED (g_quark_from_static_string ("tl-cli-exceeded"))

typedef enum {
  TL_CLI_FILE = 1 << 0,   /* FILE, --reader, --set and --no-cache */
  TL_CLI_WINDOW = 1 << 1, /* --view, --rows, --from and --to */
  TL_CLI_JSON = 1 << 2,
  TL_CLI_CSV = 1 << 3,
  TL_CLI_PAIR = 1 << 4,          /* two FILEs */
  TL_CLI_OPTIONAL_FILE = 1 << 5, /* FILE may be left out */
  TL_CLI_OVERLAY = 1 << 6,       /* further FILEs */
} TlCliFlags;

typedef struct {
  GOptionContext *context;
  GStrv arguments;

  GStrv files;
  char *reader;
  GStrv side_files; /* (nullable): of the first file, from a saved view */
  GStrv options;
  GStrv views;
  GStrv rows;
  char *from;
  char *to;
  gboolean json;
  gboolean csv;
  TlCacheUse cache;

  TlTrace *trace;
} TlCli;

/* @argv starts at the command's name. */
void tl_cli_init (TlCli *self, char **argv, const char *summary);
void tl_cli_clear (TlCli *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TlCli, tl_cli_clear)

/* @entries: (nullable): the command's own options */
gboolean tl_cli_parse (TlCli *self, TlCliFlags flags, const GOptionEntry *entries, GError **error);

/* Finds @value, given for @option, among @ids. A NULL @value leaves @choice as it is. */
gboolean tl_cli_choose (const char *option, const char *value, const char *const *ids,
                        guint *choice, GError **error);

/* The same for --table, which --json rules out. */
gboolean tl_cli_choose_table (const TlCli *self, const char *value, const char *const *ids,
                              guint *choice, GError **error);

/* Checks that @value, given for @option, is not negative. */
gboolean tl_cli_check_count (const char *option, int value, GError **error);

/* Reads the file into the trace. Unless the output is JSON, its warnings go to standard error. */
gboolean tl_cli_load (TlCli *self, GError **error);

/* The same for any @path. Returns: (transfer full) */
TlTrace *tl_cli_read (TlCli *self, const char *path, GError **error);

/* Applies --view, --rows, --from and --to to the trace. Returns: (transfer full) */
TlScope *tl_cli_select (TlCli *self, TlRange *window, GError **error);

/* Applies --rows to the view @id (nullable), for a command that takes several.
 * @sibling: (nullable): the index of one that was selected before */
TlScope *tl_cli_select_view (TlCli *self, const char *id, TlIndex *sibling, GError **error);

/* These two print a line on standard error. */
void tl_cli_complain (const char *message);
void tl_cli_warn (const char *warning);

gboolean tl_command_diff (TlCli *cli, GError **error);

gboolean tl_command_export (TlCli *cli, GError **error);
gboolean tl_command_index (TlCli *cli, GError **error);
gboolean tl_command_info (TlCli *cli, GError **error);
gboolean tl_command_path (TlCli *cli, GError **error);
gboolean tl_command_readers (TlCli *cli, GError **error);
gboolean tl_command_skew (TlCli *cli, GError **error);
gboolean tl_command_stats (TlCli *cli, GError **error);
gboolean tl_command_tables (TlCli *cli, GError **error);
