#include "harness.h"

#include <glib/gstdio.h>
#include <locale.h>
#include <sys/wait.h>

static const char run_json[] =
    "[{\"executor\":\"0\",\"data\":["
    "{\"worker\":0,\"level\":0,\"data\":["
    "{\"span\":[100,300],\"name\":\"load\",\"type\":\"static\"},"
    "{\"span\":[400,500],\"name\":\"solve\",\"type\":\"static\"}]},"
    "{\"worker\":0,\"level\":1,\"data\":["
    "{\"span\":[120,180],\"name\":\"solve\",\"type\":\"static\"}]},"
    "{\"worker\":1,\"level\":0,\"data\":["
    "{\"span\":[200,400],\"name\":\"check\",\"type\":\"condition\"}]}]}]";

static GStringChunk *texts;
static const char *locale;

static void
run_test (gconstpointer data)
{
  g_autofree char *folder = g_dir_make_tmp ("tracelane-cli-XXXXXX", NULL);
  g_autoptr (GDir) files = NULL;
  const char *name;

  g_assert_no_errno (g_chdir (folder));
  texts = g_string_chunk_new (4096);
  locale = "C.UTF-8";
  write_file ("run.json", run_json);

  (*(const GTestFunc *) data) ();

  g_clear_pointer (&texts, g_string_chunk_free);
  files = g_dir_open (".", 0, NULL);
  while ((name = g_dir_read_name (files)) != NULL)
    g_assert_no_errno (g_remove (name));
  g_assert_no_errno (g_chdir ("/"));
  g_assert_no_errno (g_rmdir (folder));
}

void
harness_add_test (const char *path, GTestFunc test)
{
  g_test_add_data_func_full (path, g_memdup2 (&test, sizeof test), run_test, g_free);
}

const char *
run_program (int status, const char *command_line)
{
  g_auto (GStrv) environment = g_environ_setenv (g_get_environ (), "LC_ALL", locale, TRUE);
  g_auto (GStrv) argv = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *output = NULL;
  g_autofree char *errors = NULL;
  int wait_status = 0;

  environment = g_environ_setenv (environment, "G_DEBUG", "fatal-warnings", TRUE);
  environment = g_environ_setenv (environment, "LANGUAGE", "en", TRUE);
  g_assert_true (g_shell_parse_argv (command_line, NULL, &argv, NULL));
  g_spawn_sync (NULL, argv, environment, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, &errors,
                &wait_status, &error);
  g_assert_no_error (error);
  if (!WIFEXITED (wait_status) || WEXITSTATUS (wait_status) != status)
    g_error ("%s: wait status %#x, not exit status %d\n%s", command_line, wait_status, status,
             errors);
  /* Only a limit that is exceeded comes with results. */
  if (status != 0) {
    g_assert_cmpint (*output != '\0', ==, status == 3);
    g_assert_cmpstr (errors, !=, "");
  }
  return g_string_chunk_insert (texts, status == 0 ? output : errors);
}

const char *
run_cli (int status, const char *format, ...)
{
  g_autofree char *program = g_shell_quote (CLI_PATH);
  g_autoptr (GString) command_line = g_string_new (program);
  va_list arguments;

  va_start (arguments, format);
  g_string_append_vprintf (g_string_append_c (command_line, ' '), format, arguments);
  va_end (arguments);
  return run_program (status, command_line->str);
}

gboolean
use_german (void)
{
  gboolean installed = setlocale (LC_NUMERIC, GERMAN) != NULL;

  setlocale (LC_NUMERIC, "C");
  if (installed)
    locale = GERMAN;
  else
    g_test_skip ("The locale " GERMAN " is not installed");
  return installed;
}

const char *
read_file (const char *path)
{
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return g_string_chunk_insert (texts, text);
}

void
write_file (const char *path, const char *text)
{
  g_assert_true (
      g_file_set_contents_full (path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
}

void
write_names (const char *path, const char *const *names)
{
  g_autoptr (GString) json =
      g_string_new ("[{\"executor\":\"0\",\"data\":[{\"worker\":0,\"level\":0,\"data\":[");

  for (guint i = 0; names[i] != NULL; i++)
    g_string_append_printf (json, "%s{\"span\":[%u,%u],\"name\":\"%s\",\"type\":\"static\"}",
                            i > 0 ? "," : "", i * 100, i * 100 + 90, names[i]);
  write_file (path, g_string_append (json, "]}]}]")->str);
}

guint
count_files (void)
{
  g_autoptr (GDir) files = g_dir_open (".", 0, NULL);
  guint count = 0;

  while (g_dir_read_name (files) != NULL)
    count++;
  return count;
}
