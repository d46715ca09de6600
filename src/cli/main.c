#include "config.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <locale.h>

#include "tl-cli.h"

typedef struct {
  const char *name;
  const char *summary;
  gboolean (*run) (TlCli *cli, GError **error);
} Command;

static const Command commands[] = {
  { "info", N_ ("Show a trace’s format, views, tables, plots and warnings"), tl_command_info },
  { "stats", N_ ("Show where the time went"), tl_command_stats },
  { "export", N_ ("Write a figure as PNG, SVG or PDF"), tl_command_export },
  { "tables", N_ ("Print the tables of a log that holds figures"), tl_command_tables },
  { "skew", N_ ("Find how the nodes’ clocks differ, and correct them"), tl_command_skew },
  { "path", N_ ("Show the critical path through tasks or messages"), tl_command_path },
  { "diff", N_ ("Compare two runs by name"), tl_command_diff },
  { "index", N_ ("Build a large trace’s cache ahead of time"), tl_command_index },
  { "readers", N_ ("List the formats that can be read, and their options"), tl_command_readers },
};

static void
print_usage (FILE *stream)
{
  fprintf (stream, "%s\n  tracelane-cli %s\n\n%s\n", _ ("Usage:"), _ ("COMMAND [OPTION…] FILE"),
           _ ("Commands:"));
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    fprintf (stream, "  %-9s %s\n", commands[i].name, _ (commands[i].summary));
  fprintf (stream, "\n%s\n", _ ("“tracelane-cli COMMAND --help” lists a command’s options."));
}

static gboolean
run (char **argv, GError **error)
{
  if (g_strv_contains ((const char *[]){ "--help", "-h", "help", NULL }, argv[1])) {
    print_usage (stdout);
    return TRUE;
  }
  if (g_str_equal (argv[1], "--version")) {
    puts ("tracelane-cli " TL_VERSION);
    return TRUE;
  }

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++) {
    if (g_str_equal (argv[1], commands[i].name)) {
      g_auto (TlCli) cli = { 0 };

      tl_cli_init (&cli, argv + 1, _ (commands[i].summary));
      return commands[i].run (&cli, error);
    }
  }
  g_set_error (error, TL_ERROR, TL_ERROR_USAGE,
               _ ("There is no command “%s”; “tracelane-cli --help” lists them"), argv[1]);
  return FALSE;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, TL_LOCALE_DIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);

  if (argc < 2) {
    print_usage (stderr);
    return TL_EXIT_USAGE;
  }

  run (argv, &error);
  if ((fflush (stdout) != 0 || ferror (stdout)) && error == NULL)
    g_set_error (&error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("Cannot write the output: %s"),
                 g_strerror (errno));
  if (error == NULL)
    return EXIT_SUCCESS;

  tl_cli_complain (error->message);
  if (error->domain == TL_CLI_EXCEEDED)
    return TL_EXIT_EXCEEDED;
  return error->domain == G_OPTION_ERROR || g_error_matches (error, TL_ERROR, TL_ERROR_USAGE)
             ? TL_EXIT_USAGE
             : EXIT_FAILURE;
}
