/* Findings about the machines that code must run on. */
#pragma once

#include "diagnose/finding.h"
#include "probe/node.h"

/* Adds a line of evidence to the one finding of this id, however many nodes share the fault. */
Finding *add_for_node(Findings *findings, FindingId id, Severity severity, const char *format, ...) PRINTF_LIKE(4);
/* Says so if the node has no GPU, a GPU of unknown architecture, or a driver that may be older than `toolkit`. */
void judge_unknowns(Findings *findings, Severity severity, const RunNode *node, Version toolkit);
