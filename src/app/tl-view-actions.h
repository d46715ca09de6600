/* The named actions that change how a trace is looked at. */
#pragma once

#include "tl-session.h"

/* Adds them to @map, and keeps their states in step with @session. */
void tl_view_actions_add (GActionMap *map, TlSession *session);
