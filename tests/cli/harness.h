/* Runs programs in a temporary folder of each test's own, which starts with “run.json” in it:
 *
 *   µs        100       200       300       400       500
 *   E0.W0     [ load (static)     ]         [ solve   ]
 *               [ solve ]  from 120 to 180, on level 1
 *   E0.W1               [ check (condition) ]                    */
#pragma once

#include <gio/gio.h>

#define GERMAN "de_DE.UTF-8"

void harness_add_test (const char *path, GTestFunc test);

/* Runs @command_line, split as a shell would, and asserts its exit status.
 * Returns: (transfer none): its output, or its errors if it failed, until the test ends */
const char *run_program (int status, const char *command_line);

/* The same for tracelane-cli. */
const char *run_cli (int status, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Makes this test's programs run in German. Returns: FALSE, and skips the test, if they cannot */
gboolean use_german (void);

/* Returns: (transfer none): the contents, until the test ends */
const char *read_file (const char *path);
void write_file (const char *path, const char *text);

/* Writes one worker with a long task for each of @names, which are the insides of JSON strings. */
void write_names (const char *path, const char *const *names);

guint count_files (void);

#define assert_contains(text, part) \
  g_assert_cmpstr (strstr (text, part) != NULL ? (part) : (text), ==, part)
#define assert_lacks(text, part) g_assert_cmpstr (strstr (text, part), ==, NULL)
