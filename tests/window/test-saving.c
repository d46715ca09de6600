/* Files that are written while the window goes on, or goes away. */
#include "fixture.h"
#include "tl-saving.h"

typedef struct {
  const char *text; /* NULL for a file that cannot be written */
  int may_write;    /* atomic */
  gboolean is_freed;
} Letter;

static gboolean
write_letter (gpointer data, const char *path, GError **error)
{
  Letter *letter = data;

  while (!g_atomic_int_get (&letter->may_write))
    g_usleep (1000);
  if (letter->text != NULL)
    return g_file_set_contents (path, letter->text, -1, error);
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE, "The disk is full");
  return FALSE;
}

static void
free_letter (gpointer letter)
{
  ((Letter *) letter)->is_freed = TRUE;
}

static const TlSaver saver = { write_letter, free_letter };

static void
name_window (gpointer window, const char *path, gpointer letter)
{
  gtk_window_set_title (window, ((Letter *) letter)->text);
}

static void
send_letter (Fixture *fixture, const char *path, Letter *letter)
{
  tl_save_in_background (fixture->window, path, &saver, letter, "Not Written", name_window);
}

static void
assert_contents (const char *path, const char *expected)
{
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, expected);
}

static void
test_in_turn (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = write_text ("letter", "");
  g_autofree char *other_path = write_text ("other-letter", "");
  Letter slow = { "first" };
  Letter quick = { "second", TRUE };
  Letter other = { "other", TRUE };

  send_letter (fixture, path, &slow);
  send_letter (fixture, path, &quick);
  send_letter (fixture, other_path, &other);
  wait_until (other.is_freed);
  assert_contents (path, "");

  g_atomic_int_set (&slow.may_write, TRUE);
  wait_until (slow.is_freed && quick.is_freed);
  assert_contents (path, "second");
  g_assert_cmpstr (gtk_window_get_title (GTK_WINDOW (fixture->window)), ==, "second");
}

static void
test_window_closed (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = write_text ("letter", "");
  Letter good = { "late" };
  Letter bad = { NULL, TRUE };
  GtkWindow *message;

  send_letter (fixture, path, &good);
  send_letter (fixture, path, &bad);
  gtk_window_destroy (GTK_WINDOW (fixture->window));
  wait_until (fixture->window == NULL);

  g_atomic_int_set (&good.may_write, TRUE);
  message = await_window (ADW_TYPE_MESSAGE_DIALOG);
  await_text (message, "The disk is full");
  assert_contents (path, "late");
  gtk_window_destroy (message);
}

/* What was to be saved may hold a whole trace. */
static void
test_no_file_chosen (Fixture *fixture, gconstpointer data)
{
  Letter declined = { "declined" };
  Letter abandoned = { "abandoned" };

  tl_window_ask_to_save (fixture->window, "Save", ".txt", &saver, &declined);
  gtk_dialog_response (await_window (GTK_TYPE_FILE_CHOOSER_DIALOG), GTK_RESPONSE_CANCEL);
  wait_until (declined.is_freed);

  tl_window_ask_to_save (fixture->window, "Save", ".txt", &saver, &abandoned);
  await_window (GTK_TYPE_FILE_CHOOSER_DIALOG);
  gtk_window_destroy (GTK_WINDOW (fixture->window));
  wait_until (abandoned.is_freed);
  g_assert_null (find_window (GTK_TYPE_WINDOW));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_test ("/saving/in-turn", test_in_turn);
  add_test ("/saving/window-closed", test_window_closed);
  add_test ("/saving/no-file-chosen", test_no_file_chosen);
  return run_tests ();
}
