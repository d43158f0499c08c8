/* Settles a log's cause against what examining a machine found. */
#pragma once

#include "diagnose/finding.h"
#include "diagnose/log/explanation.h"
#include "probe/observation.h"

enum { SHOWN_LINE_LIMIT = 400 };

typedef struct {
    Finding finding;
    StrList alternatives; /* none once the machine has settled it */
    bool confirmed;
} LogFinding;

/* The machine's finding that accounts for the cause: the same fault, one of its alternatives, or one that it folds
 * under. NULL when there is none; an unrelated fault of the machine is not blamed. */
const Finding *confirm_cause(const LogCause *cause, const Findings *machine);
/* The cause as a finding: the machine's fault if that accounts for it, and else the log's own. `machine` may be NULL.
 */
LogFinding confirm_finding(Arena *arena, const LogCause *cause, const Findings *machine);
/* Writes the remedies again, with what this machine tells where the log is silent: the release, the installer, root. */
void confirm_remedies(Arena *arena, Explanation *explanation, const Observation *machine);
