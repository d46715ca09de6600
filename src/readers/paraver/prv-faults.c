#include "prv-faults.h"

#include <glib/gi18n-lib.h>

void
prv_faults_add (PrvFaults *self, PrvFault fault, guint64 line)
{
  if (self->counts[fault]++ == 0)
    self->first_lines[fault] = line;
}

void
prv_faults_merge (PrvFaults *self, const PrvFaults *later, guint64 lines_before)
{
  for (PrvFault fault = 0; fault < PRV_N_FAULTS; fault++) {
    if (self->counts[fault] == 0)
      self->first_lines[fault] = lines_before + later->first_lines[fault];
    self->counts[fault] += later->counts[fault];
  }
}

static char *
describe (PrvFault fault, unsigned long long count, unsigned long long line)
{
  static const char *const causes[PRV_N_FAULTS] = {
    [PRV_FAULT_UNKNOWN_RECORD] = N_ ("it is not a state, an event or a message"),
    [PRV_FAULT_MISSING_FIELD] = N_ ("fields are missing"),
    [PRV_FAULT_NEGATIVE] = N_ ("a field that cannot be negative has a minus sign"),
    [PRV_FAULT_UNKNOWN_THREAD] = N_ ("the application, task or thread is not in the header"),
    [PRV_FAULT_UNKNOWN_CPU] = N_ ("the CPU is not in the header"),
    [PRV_FAULT_FOREIGN_CPU] = N_ ("the CPU is not on the node that the header gives for the task"),
    [PRV_FAULT_LATE_TIME] = N_ ("a time is more than 146 years"),
    [PRV_FAULT_BROKEN_PAIR] = N_ ("an event type is negative or has no value"),
    [PRV_FAULT_IRREGULAR] = N_ (
        "a field is empty, or has a character that is not a digit and that therefore starts the next field"),
  };
  const char *cause = _ (causes[fault]);

  if (fault == PRV_FAULT_BROKEN_PAIR)
    return g_strdup_printf (
        g_dngettext (GETTEXT_PACKAGE, "The end of %llu line was left out (line %llu): %s.",
                     "The ends of %llu lines were left out (the first is line %llu): %s.", count),
        count, line, cause);
  if (fault == PRV_FAULT_IRREGULAR)
    return g_strdup_printf (
        g_dngettext (GETTEXT_PACKAGE, "%llu line may have been misread (line %llu): %s.",
                     "%llu lines may have been misread (the first is line %llu): %s.", count),
        count, line, cause);
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%llu line was left out (line %llu): %s.",
                                       "%llu lines were left out (the first is line %llu): %s.",
                                       count),
                          count, line, cause);
}

GStrv
prv_faults_describe (const PrvFaults *self)
{
  GStrv messages = g_new0 (char *, PRV_N_FAULTS);
  guint n_messages = 0;

  for (PrvFault fault = PRV_FAULT_NONE + 1; fault < PRV_N_FAULTS; fault++)
    if (self->counts[fault] > 0)
      messages[n_messages++] = describe (fault, self->counts[fault], self->first_lines[fault]);
  return messages;
}
