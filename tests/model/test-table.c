#include <math.h>

#include "tl-table.h"

static const TlTableColumn columns[] = {
  { "name", "Name", TL_CELL_TEXT },
  { "count", "Count", TL_CELL_COUNT },
  { "id", "Id", TL_CELL_ID },
  { "total_ns", "Total", TL_CELL_DURATION },
  { "share", "Share", TL_CELL_FRACTION },
};

/* Returns: (transfer full): a row of small cells, one of large cells, and one of nulls */
static TlTable *
new_table (void)
{
  TlTable *table = tl_table_new (columns, G_N_ELEMENTS (columns));
  char name[8] = "W9";
  TlCell small[] = {
    { name }, { .integer = 2 }, { .integer = 7 }, { .integer = 40 }, { .real = 0.25 }
  };
  TlCell large[] = {
    { name }, { .integer = 12000 }, { .integer = 50000001 }, { .integer = 1500000 }, { .real = 1 }
  };
  TlCell null = { .integer = TL_NO_INTEGER };

  tl_table_append (table, small);
  g_strlcpy (name, "W10\n", sizeof name);
  tl_table_append (table, large);
  tl_table_append (table, (TlCell[]){ { NULL }, null, null, null, { .real = NAN } });
  return table;
}

static void
test_format (void)
{
  static const char *const expected[][G_N_ELEMENTS (columns)] = {
    { "W9", "2", "7", "40 ns", "25.0 %" },
    { "W10\\n", "12,000", "50000001", "1.50 ms", "100.0 %" },
    { "–", "–", "–", "–", "–" },
  };
  g_autoptr (TlTable) table = new_table ();

  g_assert_cmpuint (table->n_rows, ==, G_N_ELEMENTS (expected));
  for (guint row = 0; row < G_N_ELEMENTS (expected); row++) {
    for (guint column = 0; column < G_N_ELEMENTS (columns); column++) {
      g_autofree char *text = tl_table_format (table, row, column);

      g_assert_cmpstr (text, ==, expected[row][column]);
      g_assert_cmpint (tl_table_is_null (table, row, column), ==, row == 2);
    }
  }
}

static void
test_compare (void)
{
  g_autoptr (TlTable) table = new_table ();

  for (guint column = 0; column < table->n_columns; column++) {
    g_assert_cmpint (tl_table_compare (table, 0, 1, column), <, 0);
    g_assert_cmpint (tl_table_compare (table, 1, 0, column), >, 0);
    g_assert_cmpint (tl_table_compare (table, 1, 1, column), ==, 0);
    g_assert_cmpint (tl_table_compare (table, 2, 0, column), <, 0);
    g_assert_cmpint (tl_table_compare (table, 2, 2, column), ==, 0);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/table/format", test_format);
  g_test_add_func ("/table/compare", test_compare);
  return g_test_run ();
}
