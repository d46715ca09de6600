#include "tl-interner.h"

static void
test_against_hash_table (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  TlInterner interner = { 0 };
  GHashTableIter iter;
  gpointer key;
  gpointer id;

  /* Two letters make many keys that repeat, or differ in one place. */
  for (guint round = 0; round < 50000; round++) {
    char text[32] = "";
    gsize length = g_rand_int_range (random, 0, sizeof text);

    for (gsize i = 0; i < length; i++)
      text[i] = g_rand_int_range (random, 0, 5) == 0 ? 'a' : 'b';
    if (!g_hash_table_contains (ids, text)) {
      g_assert_cmpuint (tl_interner_find (&interner, text, length), ==, TL_NONE);
      g_hash_table_insert (ids, g_strdup (text), GUINT_TO_POINTER (g_hash_table_size (ids)));
    }
    id = g_hash_table_lookup (ids, text);
    g_assert_cmpuint (tl_interner_add (&interner, text, length, NULL), ==, GPOINTER_TO_UINT (id));
    g_assert_cmpuint (tl_interner_find (&interner, text, length), ==, GPOINTER_TO_UINT (id));
  }

  tl_interner_freeze (&interner);
  g_assert_cmpuint (interner.n_keys, ==, g_hash_table_size (ids));
  g_hash_table_iter_init (&iter, ids);
  while (g_hash_table_iter_next (&iter, &key, &id))
    g_assert_cmpstr (tl_interner_get (&interner, GPOINTER_TO_UINT (id)), ==, key);
  tl_interner_clear (&interner);
}

static void
test_zero_bytes (void)
{
  static const char zeroes[20] = { 0 };
  TlInterner interner = { 0 };

  for (guint round = 0; round < 2; round++)
    for (gsize length = 0; length <= sizeof zeroes; length++)
      g_assert_cmpuint (tl_interner_add (&interner, zeroes, length, NULL), ==, length);
  tl_interner_clear (&interner);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/interner/against-hash-table", test_against_hash_table);
  g_test_add_func ("/interner/zero-bytes", test_zero_bytes);
  return g_test_run ();
}
