/* Finds the events in the JSON, whichever container holds them, and hands them on one by one. */
#pragma once

#include "ch-args.h"

/* The members that are kept as text. */
typedef enum {
  CH_TEXT_NAME,
  CH_TEXT_CATEGORY,
  CH_TEXT_PID, /* with CH_NUMBER_PREFIX or CH_STRING_PREFIX first, since 1 and "1" differ */
  CH_TEXT_TID, /* likewise */
  CH_TEXT_ID,
  CH_TEXT_ID_SCOPE,
  CH_TEXT_BIND_ID,
  CH_N_TEXTS,
} ChText;

#define CH_NUMBER_PREFIX "#"
#define CH_STRING_PREFIX "$"

#define CH_NO_TIME G_MININT64

typedef struct {
  char phase;         /* 0 if there is none, and '?' if it is not one visible character */
  char instant_scope; /* 't', 'p' or 'g' */
  gboolean has_members;
  gboolean id_is_local;
  gboolean binds_to_enclosing;
  gboolean flows_in;
  gboolean flows_out;
  gint64 time; /* nanoseconds, or CH_NO_TIME */
  gint64 duration;
  GString *texts[CH_N_TEXTS]; /* empty where the member is missing */
  ChArgs *args;
} ChEvent;

/* An element of the list that is no object comes as an event with members but no phase. */
typedef gboolean (*ChEventFunc) (const ChEvent *event, gpointer data, GError **error);

/* A file that is damaged or cut short fails with TL_ERROR_INVALID, after its whole events. */
gboolean ch_decode (TlInput *input, ChEventFunc func, gpointer data, GError **error);

/* Returns: a score for TlReader.probe() */
int ch_probe (const TlProbe *probe);
