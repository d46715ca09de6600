/* Exact conversion of decimal text. A double would move a time in Unix microseconds by 100 ns. */
#pragma once

#include <tracelane/reader.h>

/* Converts a number such as -1.25 or 1.45e9, times ten to the @power, to the nearest integer, with
 * halves away from zero. @power is not negative. Fails on other text, and beyond TL_MAX_TIME on
 * either side of zero. */
gboolean rs_decimal_parse (const char *text, gsize length, int power, gint64 *result);
