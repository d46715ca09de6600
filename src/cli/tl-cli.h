/* What the commands share: their common options, and the trace that these select. */
#pragma once

#include <stdio.h>

#include "tl-scope.h"
#include "tl-trace.h"

#define TL_EXIT_USAGE 2

typedef enum {
  TL_CLI_FILE = 1 << 0,   /* FILE, --reader, --set and --no-cache */
  TL_CLI_WINDOW = 1 << 1, /* --view, --rows, --from and --to */
  TL_CLI_JSON = 1 << 2,
  TL_CLI_OPTIONAL_FILE = 1 << 7, /* FILE may be left out */
  TL_CLI_OVERLAY = 1 << 8,       /* further FILEs */
} TlCliFlags;

typedef struct {
  GOptionContext *context;
  GStrv arguments;

  GStrv files;
  char *reader;
  GStrv options;
  GStrv views;
  GStrv rows;
  char *from;
  char *to;
  gboolean json;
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

/* Reads the file into the trace. Unless the output is JSON, its warnings go to standard error. */
gboolean tl_cli_load (TlCli *self, GError **error);

/* The same for any @path. Returns: (transfer full) */
TlTrace *tl_cli_read (TlCli *self, const char *path, GError **error);

/* Applies --view, --rows, --from and --to to the trace. Returns: (transfer full) */
TlScope *tl_cli_select (TlCli *self, TlRange *window, GError **error);

/* The same for the view @id (nullable), for a command that takes several.
 * @sibling: (nullable): the index of one that was selected before */
TlScope *tl_cli_select_view (TlCli *self, const char *id, TlIndex *sibling, TlRange *window,
                             GError **error);

/* Prints a line on standard error. */
void tl_cli_complain (const char *message);

gboolean tl_command_export (TlCli *cli, GError **error);
gboolean tl_command_index (TlCli *cli, GError **error);
gboolean tl_command_info (TlCli *cli, GError **error);
gboolean tl_command_readers (TlCli *cli, GError **error);
gboolean tl_command_skew (TlCli *cli, GError **error);
gboolean tl_command_stats (TlCli *cli, GError **error);
gboolean tl_command_tables (TlCli *cli, GError **error);
