#include "prv-parser.h"

#include "prv-fields.h"

typedef struct {
  PrvFields fields;
  PrvFault fault; /* the first that a field's value showed */
} Line;

PrvParser *
prv_parser_new (const PrvHeader *header, const PrvFilter *filter)
{
  PrvParser *self = g_new0 (PrvParser, 1);

  self->header = header;
  self->filter = filter;
  self->max_time = TL_MAX_TIME / header->unit;
  self->cuts = g_ptr_array_new_with_free_func (g_free);
  prv_event_block_init (&self->events);
  return self;
}

void
prv_parser_free (PrvParser *self)
{
  prv_bytes_clear (&self->states);
  prv_bytes_clear (&self->messages);
  g_ptr_array_unref (self->cuts);
  prv_event_block_clear (&self->events);
  g_free (self);
}

/* Returns: 0, to stand in for the field */
PRV_INLINE guint32
reject_field (Line *line, PrvFault fault)
{
  if (line->fault == PRV_FAULT_NONE)
    line->fault = fault;
  return 0;
}

/* Returns: why the line must be dropped, from the fields read so far */
PRV_INLINE PrvFault
find_fault (const Line *line)
{
  if (G_UNLIKELY (line->fields.flaws & (PRV_FIELD_MISSING | PRV_FIELD_NEGATIVE)))
    return line->fields.flaws & PRV_FIELD_MISSING ? PRV_FAULT_MISSING_FIELD : PRV_FAULT_NEGATIVE;
  return line->fault;
}

/* Returns: what there is to say of a line that is not dropped */
PRV_INLINE PrvFault
find_doubt (const Line *line)
{
  return line->fields.flaws & PRV_FIELD_IRREGULAR ? PRV_FAULT_IRREGULAR : PRV_FAULT_NONE;
}

/* Reads a CPU, application, task and thread. Returns: the row, or TL_NONE if it is filtered out */
PRV_INLINE guint32
read_row (const PrvParser *self, Line *line)
{
  const PrvHeader *header = self->header;
  /* These count from 0, so that a 0 in the file is out of every range. */
  guint64 cpu = prv_fields_next_small_count (&line->fields) - 1;
  guint64 application_index = prv_fields_next_small_count (&line->fields) - 1;
  guint64 task_index = prv_fields_next_small_count (&line->fields) - 1;
  guint64 thread = prv_fields_next_small_count (&line->fields) - 1;
  const PrvApplication *application;
  const PrvTask *task;

  if (G_UNLIKELY (application_index >= header->applications->len))
    return reject_field (line, PRV_FAULT_UNKNOWN_THREAD);
  application = &g_array_index (header->applications, PrvApplication, application_index);
  if (G_UNLIKELY (task_index >= application->n_tasks))
    return reject_field (line, PRV_FAULT_UNKNOWN_THREAD);
  task = prv_header_get_task (header, application->first_task + task_index);
  if (G_UNLIKELY (thread >= task->n_threads))
    return reject_field (line, PRV_FAULT_UNKNOWN_THREAD);

  /* CPU 0 stands for none. */
  if (cpu - task->cpus_before >= task->n_cpus && G_UNLIKELY (cpu != G_MAXUINT64))
    return reject_field (line,
                         cpu < header->n_cpus ? PRV_FAULT_FOREIGN_CPU : PRV_FAULT_UNKNOWN_CPU);
  return task->first_row == TL_NONE ? TL_NONE : task->first_row + thread;
}

PRV_INLINE gint64
read_time (const PrvParser *self, Line *line)
{
  guint64 time = prv_fields_next_count (&line->fields);

  if (G_UNLIKELY (time > self->max_time))
    return reject_field (line, PRV_FAULT_LATE_TIME);
  return (gint64) time * self->header->unit;
}

/* An end before time 0 can end nothing, whether it is the usual -1 or not. */
PRV_INLINE gint64
read_state_end (const PrvParser *self, Line *line)
{
  if (G_UNLIKELY (*line->fields.at == '-' && line->fields.at < line->fields.end))
    return prv_fields_next_value (&line->fields) == 0 ? 0 : PRV_NO_END;
  return read_time (self, line);
}

PRV_INLINE void
note_kept (PrvTally *tally, gint64 earliest, gint64 latest)
{
  tally->earliest_kept = MIN (tally->earliest_kept, earliest);
  tally->latest_kept = MAX (tally->latest_kept, latest);
}

static PrvFault
parse_state (PrvParser *self, const char *at, const char *end)
{
  Line line = { { at, end } };
  PrvState *state = (PrvState *) prv_bytes_reserve (&self->states, sizeof *state);

  state->row = read_row (self, &line);
  state->begin = read_time (self, &line);
  state->end = read_state_end (self, &line);
  state->value = prv_fields_next_code (&line.fields);
  if (G_UNLIKELY (find_fault (&line) != PRV_FAULT_NONE))
    return find_fault (&line);

  self->tally.n_records++;
  self->tally.latest = MAX (self->tally.latest, MAX (state->begin, state->end));
  if (state->row != TL_NONE &&
      (self->filter == NULL || prv_filter_cut_state (self->filter, state))) {
    note_kept (&self->tally,
               state->end == PRV_NO_END ? state->begin : MIN (state->begin, state->end),
               MAX (state->begin, state->end));
    self->states.size += sizeof *state;
  }
  return find_doubt (&line);
}

/* Returns: (transfer none) (nullable): the run of the next field's type, if it is one */
PRV_INLINE PrvRun *
read_type (PrvParser *self, PrvFields *fields)
{
  const char *text = fields->at;
  PrvRun *run = prv_event_block_recognise_run (&self->events, text);
  guint32 type;

  if (G_LIKELY (run != NULL)) {
    fields->at += sizeof run->text + 1;
    return run;
  }
  type = prv_fields_next_code (fields);
  if (fields->flaws & PRV_FIELD_NEGATIVE)
    return NULL;
  return prv_event_block_ensure_run (&self->events, type, text, fields->at - text - 1);
}

/* Returns: the number of events that were kept, up to the line's end or a broken pair */
PRV_INLINE gsize
read_pairs (PrvParser *self, Line *line, const PrvFilter *filter)
{
  gsize first = self->events.n_events;
  gsize number = first;

  while (line->fields.at < line->fields.end) {
    PrvRun *run = read_type (self, &line->fields);
    gint64 value;

    if (G_UNLIKELY (run == NULL || line->fields.at >= line->fields.end)) {
      reject_field (line, PRV_FAULT_BROKEN_PAIR);
      break;
    }
    value = prv_fields_next_value (&line->fields);
    if (filter == NULL || prv_filter_keeps_event (filter, run->type, value))
      prv_event_block_add_event (&self->events, run, number++, value);
  }
  return number - first;
}

static PrvFault
parse_events (PrvParser *self, const char *at, const char *end)
{
  const PrvFilter *filter = self->filter;
  Line line = { { at, end } };
  guint32 row = read_row (self, &line);
  gint64 time = read_time (self, &line);
  gboolean wanted;
  gsize n_events = 0;

  if (line.fields.at >= end)
    line.fields.flaws |= PRV_FIELD_MISSING;
  if (G_UNLIKELY (find_fault (&line) != PRV_FAULT_NONE))
    return find_fault (&line);

  /* Two calls, so that the usual one is compiled without the filter. */
  wanted = row != TL_NONE && (filter == NULL || prv_filter_keeps_events_at (filter, time));
  if (wanted)
    n_events = filter == NULL ? read_pairs (self, &line, NULL) : read_pairs (self, &line, filter);

  if (n_events > 0) {
    prv_event_block_add_point (&self->events, row, time, n_events);
    note_kept (&self->tally, time, time);
  }
  if (n_events > 0 || line.fault == PRV_FAULT_NONE) {
    self->tally.n_records++;
    self->tally.latest = MAX (self->tally.latest, time);
  }
  return line.fault != PRV_FAULT_NONE ? line.fault : find_doubt (&line);
}

static PrvFault
parse_message (PrvParser *self, const char *at, const char *end)
{
  Line line = { { at, end } };
  TlLink *link = (TlLink *) prv_bytes_reserve (&self->messages, sizeof *link);
  gint64 earliest;
  gint64 latest;

  *link = (TlLink){ .from_row = read_row (self, &line) };
  link->logical_send = read_time (self, &line);
  link->physical_send = read_time (self, &line);
  link->to_row = read_row (self, &line);
  link->logical_receive = read_time (self, &line);
  link->physical_receive = read_time (self, &line);
  link->bytes = prv_fields_next_value (&line.fields);
  link->tag = prv_fields_next_value (&line.fields);
  if (G_UNLIKELY (find_fault (&line) != PRV_FAULT_NONE))
    return find_fault (&line);

  earliest = MIN (MIN (link->logical_send, link->physical_send),
                  MIN (link->logical_receive, link->physical_receive));
  latest = MAX (link->logical_receive, link->physical_receive);
  self->tally.n_records++;
  self->tally.latest_message = MAX (self->tally.latest_message, latest);
  if (link->from_row != TL_NONE && link->to_row != TL_NONE &&
      (self->filter == NULL || prv_filter_keeps_message (self->filter, link))) {
    note_kept (&self->tally, earliest, 0);
    self->messages.size += sizeof *link;
  }
  return find_doubt (&line);
}

static PrvFault
parse_line (PrvParser *self, const char *start, const char *end)
{
  PrvFault fault;

  switch (*start) {
  case '1':
    fault = parse_state (self, start + 2, end);
    break;
  case '2':
    fault = parse_events (self, start + 2, end);
    break;
  case '3':
    fault = parse_message (self, start + 2, end);
    break;
  case '4': /* collectives, which Paraver no longer shows */
    return PRV_FAULT_NONE;
  case '#':
    if (g_strstr_len (start, end - start, ":CUTTER:") != NULL)
      g_ptr_array_add (self->cuts, g_strndup (start, end - start));
    return PRV_FAULT_NONE;
  default:
    return PRV_FAULT_UNKNOWN_RECORD;
  }
  return fault == PRV_FAULT_NONE && start[1] != ':' ? PRV_FAULT_IRREGULAR : fault;
}

void
prv_parser_parse (PrvParser *self, PrvBytes *chunk)
{
  char *start = (char *) chunk->data;
  char *stop = start + chunk->size;

  self->tally = PRV_EMPTY_TALLY;
  self->states.size = self->messages.size = 0;
  g_ptr_array_set_size (self->cuts, 0);
  prv_event_block_reset (&self->events);

  *stop = '\n';
  while (start < stop) {
    char *newline = memchr (start, '\n', stop + 1 - start);
    char *end = newline;
    PrvFault fault;

    while (end > start && G_UNLIKELY (g_ascii_isspace (end[-1])))
      end--;
    *end = ':';
    fault = end > start ? parse_line (self, start, end) : PRV_FAULT_NONE;
    self->tally.n_lines++;
    if (G_UNLIKELY (fault != PRV_FAULT_NONE))
      prv_faults_add (&self->tally.faults, fault, self->tally.n_lines);
    start = newline + 1;
  }
}

void
prv_tally_merge (PrvTally *self, const PrvTally *next)
{
  prv_faults_merge (&self->faults, &next->faults, self->n_lines);
  self->n_lines += next->n_lines;
  self->n_records += next->n_records;
  self->latest = MAX (self->latest, next->latest);
  self->latest_message = MAX (self->latest_message, next->latest_message);
  note_kept (self, next->earliest_kept, next->latest_kept);
}
