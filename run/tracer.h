#pragma once

/* For a child that is about to exec. It forks once more: the new process returns, and the old one follows it and all
 * that it starts, writes `trace_file`, and ends as it did. `unwanted` is a descriptor for the follower to close. */
void tracer_start(const char *trace_file, int unwanted);
