/* Building and reading the one Jansson tree that every format is written from. */
#pragma once

#include "base/json.h"
#include "diagnose/finding.h"
#include "probe/compiler.h"

enum { REPORT_SCHEMA = 1 };

/* Holds "schema", "version", "command", "host" and a null "verdict". */
json_t *report_new(const char *command, const char *host);
void report_set_verdict(json_t *report, bool passed);

/* New references. */
json_t *tree_answer(Answer answer);              /* true, false, or null when unknown */
json_t *tree_compiler(const Compiler *compiler); /* null when there is none */
json_t *tree_culprit(Cause cause);               /* null unless it is a setting of the environment */
json_t *tree_finding(const Finding *finding);
json_t *tree_findings(const Findings *findings);

typedef struct {
    const char *from, *to;
    bool whole_word; /* not inside a longer name */
} Substitution;

/* Returns `text` itself to leave it. */
typedef const char *TextRewriter(Arena *arena, const char *text, const void *context);

/* These rewrite every string value in the tree. */
void tree_rewrite(json_t *tree, TextRewriter *rewrite, const void *context);
void tree_substitute(json_t *tree, Substitution substitution);
