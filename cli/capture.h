/* check --capture and --replay. */
#pragma once

#include "cli/session.h"

/* Puts the capture in the report, since only the report comes back from inside --root. */
void capture_attach(const Session *session, const Examination *examination);
/* Takes it out again, redacts it and writes it. Returns `status`, or that of an error. */
Status capture_write(Invocation *invocation, Status status);
Status capture_replay(Invocation *invocation);
