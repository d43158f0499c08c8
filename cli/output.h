/* Writes a command's report, or its error, where and how the options say. */
#pragma once

#include "cli/subcommand.h"

/* Comes before any output. Remarks and errors are masked and redacted as this invocation's report is. */
void output_start(const Invocation *invocation);
/* Refuses a bad --format, --color or --output before any work is done. */
bool output_check_options(Invocation *invocation);
/* Returns `status`, unless there is an error to print or the write fails. */
Status output_report(Invocation *invocation, Status status);
Status output_text(Invocation *invocation, const char *text);
/* The columns of the terminal that gets the report, or 0. */
size_t output_width(const Invocation *invocation);
/* Writes a line to standard error, wrapped to its terminal. */
void output_remark(const char *prefix, const char *line);
/* Whether live progress belongs on standard error. */
bool output_wants_progress(const Invocation *invocation);
/* Whether to say on standard error what is going on: a person reads it, or the report goes there as text anyway. */
bool output_wants_commentary(const Invocation *invocation);
bool output_to_file(Arena *arena, const char *path, const char *text, Error *error);
void output_lock_wait(const char *path, int longest_seconds);
