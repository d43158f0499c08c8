/* --fetch, for the commands that take it. */
#pragma once

#include "cli/session.h"
#include "repair/build.h"

/* Call this before delivering the job. It gives the job a fetcher, the store entries that its fix folder recorded, and
 * whatever --fetch gets. */
bool session_fetch(Session *session, DeliveryJob *job, RepairGoal goal);
/* The same command with --fetch, where that would download something; otherwise it has no command. */
ProposedLine session_fetch_proposal(const Session *session);
/* Adds that command to the first error, or says there why nothing was fetched. */
void session_advise_fetch(Session *session, const Examination *remaining);
