/* What a command needs in order to examine toolchains: its options as a stack and a workload, and a workspace.
 *
 *     Session session;
 *     if (!session_open(&session, invocation))
 *         return error_status(invocation);
 *     const Examination *examination = session_examine(&session);
 *     session_report(&session, examination);
 *     return session_close(&session, session_conclude(&session, examination));
 */
#pragma once

#include "check/trial.h"
#include "cli/subcommand.h"

enum { DEFAULT_TIMEOUT = 60 };

typedef struct {
    Invocation *invocation;
    Workspace workspace;
    Examiner examiner;
    Trial *trial; /* the workload, on the stack with its modules loaded */
    double started;
    struct Fetcher *fetcher; /* of a command that takes --fetch, once session_fetch has run */
} Session;

/* On failure the invocation has the error, and there is nothing to close. */
bool session_open(Session *session, Invocation *invocation);
/* Examines the session's own stack. */
const Examination *session_examine(Session *session);
const Examination *session_examine_at(Session *session, Depth depth);
/* Adds an examination to the report, with the `fix` commands in its remedies, and honours --keep. */
void session_report(Session *session, const Examination *examination);
/* The same, where those commands are to name another nvcc than the one that was examined. */
void session_report_as(Session *session, const Examination *examination, const char *nvcc);
/* The options that those `fix` commands repeat, except --nvcc. */
StrList session_options_to_repeat(const Session *session);
/* Both set the verdict. */
Status conclude_examination(Invocation *invocation, const Examination *examination);
Status session_conclude(Session *session, const Examination *examination);
/* Removes the scratch folder, and dies of any signal that came meanwhile. Returns `status`, or that of an error. */
Status session_close(Session *session, Status status);

/* What these options ask for, before any project is read. */
bool workload_of_options(Invocation *invocation, const Options *options, Workload *workload);
/* Reads an option's value. With NULL for `text`, `*seconds` stays. */
bool seconds_read(const char *option, const char *text, double *seconds, Error *error);
