/* Counts what is wrong with the lines of the body, by cause. */
#pragma once

#include <tracelane/reader.h>

typedef enum {
  PRV_FAULT_NONE,
  PRV_FAULT_UNKNOWN_RECORD,
  PRV_FAULT_MISSING_FIELD,
  PRV_FAULT_NEGATIVE,
  PRV_FAULT_UNKNOWN_THREAD,
  PRV_FAULT_UNKNOWN_CPU,
  PRV_FAULT_FOREIGN_CPU,
  PRV_FAULT_LATE_TIME,
  PRV_FAULT_BROKEN_PAIR, /* the events before it are kept */
  PRV_FAULT_IRREGULAR,   /* the line is kept */
  PRV_N_FAULTS,
} PrvFault;

typedef struct {
  guint64 counts[PRV_N_FAULTS];
  guint64 first_lines[PRV_N_FAULTS];
} PrvFaults;

void prv_faults_add (PrvFaults *self, PrvFault fault, guint64 line);

/* Adds the faults of a later part of the file, which has @lines_before lines before it. */
void prv_faults_merge (PrvFaults *self, const PrvFaults *later, guint64 lines_before);

/* Returns: (transfer full): a message for each cause that was met */
GStrv prv_faults_describe (const PrvFaults *self);
