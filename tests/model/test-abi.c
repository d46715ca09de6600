/* What built readers rely on. A struct may gain members at its end, and only then does its line
 * here change, to name the new last one. */
#include "tracelane/reader.h"

/* The struct ends with @member, without padding, and nothing before that has moved it. */
#define ASSERT_LAST(type, member, offset) \
  G_STMT_START \
  { \
    g_assert_cmpint (G_STRUCT_OFFSET (type, member), ==, offset); \
    g_assert_cmpuint (sizeof (type), ==, \
                      (offset) + sizeof (__typeof__ (((type *) NULL)->member))); \
  } \
  G_STMT_END

static void
test_structs (void)
{
  if (sizeof (gpointer) != 8) {
    g_test_skip ("The offsets are those of 64-bit machines");
    return;
  }
  ASSERT_LAST (TlViewInfo, reserved, 100);
  ASSERT_LAST (TlRowInfo, reserved, 36);
  ASSERT_LAST (TlClockSkew, drift, 8);
  ASSERT_LAST (TlKindInfo, value, 32);
  ASSERT_LAST (TlSpanBatch, reserved, 68);
  ASSERT_LAST (TlLink, to_span, 60);
  ASSERT_LAST (TlTableInfo, title, 16);
  ASSERT_LAST (TlTableColumnInfo, reserved, 28);
  ASSERT_LAST (TlAxisInfo, max, 56);
  ASSERT_LAST (TlPlotInfo, ranked, 92);
  ASSERT_LAST (TlSeriesInfo, reserved, 84);
  ASSERT_LAST (TlProbe, reserved, 36);
  ASSERT_LAST (TlReaderChoice, title, 16);
  ASSERT_LAST (TlReaderOption, choices, 32);
  ASSERT_LAST (TlReaderOutput, suffix, 24);
  ASSERT_LAST (TlWriteRequest, copy, 80);
  ASSERT_LAST (TlReader, has_side_file, 104);
}

static void
test_enums (void)
{
  g_assert_cmpint (TL_ERROR_USAGE, ==, 2);
  g_assert_cmpint (TL_NOUN_PROCESSOR, ==, 10);
  g_assert_cmpint (TL_MEASURE_VALUE, ==, 2);
  g_assert_cmpint (TL_CELL_REAL, ==, 6);
  g_assert_cmpint (TL_PLOT_HEAT_MAP, ==, 4);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/abi/structs", test_structs);
  g_test_add_func ("/abi/enums", test_enums);
  return g_test_run ();
}
