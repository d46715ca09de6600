/* Pieces of a statistics block. */
#pragma once

#define TITLE "SystemDS Statistics:\n"

#define TOTALS \
  "Total elapsed time:\t\t12.500 sec.\n" \
  "Total compilation time:\t\t2.250 sec.\n" \
  "Total execution time:\t\t10.250 sec.\n"

#define SPARK \
  "Spark trans counts (par,bc,col):0/4/2.\n" \
  "Spark trans times (par,bc,col):\t0.000/1.000/30.000 secs.\n"

#define TABLE_HEAD \
  "Heavy hitter instructions:\n" \
  "  #  Instruction    Time(s)  Count\n"

#define TABLE \
  TABLE_HEAD "  1  m_fit        1,200.500      1\n" \
             "  2  -                8.000   4000\n"

#define BLOCK TITLE TOTALS SPARK TABLE "\n"
