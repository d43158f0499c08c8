/* What a rehearsal remembers from step to step, in the tracer's process, and its decisions for each kind of call. */
#pragma once

#include "search/rehearsal/sources.h"

typedef struct {
    SourceNotes notes;
    json_t *kinds;           /* that were run, each with its output */
    json_t *libraries_found; /* each kind of link, with the libraries that it found in relative folders */
    json_t *left_out;        /* sources */
    json_t *decided;         /* the Handling of calls that a shell is about to start */
    json_t *build_logs;      /* the files to which build tools send their errors */
    json_t *without_pic;     /* objects that were compiled without -fPIC */
    bool links_device_code;  /* nvcc has been asked to link */
    int spares_used;
} RehearsalState;

/* compilations.c */
/* True only once for each kind. */
bool is_first_of_its_kind(RehearsalState *state, const CompilerCall *call);
/* Writes stand-ins for the call's outputs, marked as lacking these sources. */
bool write_stand_ins(const RehearsalState *state, const CompilerCall *call, StrList sources);
/* Returns whether it gets a stand-in. If a shell has yet to start the call (`in_shell`), it can only be left out. Any
 * other decision is kept until the compiler itself starts. */
bool leave_out_compilation(RehearsalState *state, const CompilerCall *call, StrList lacking, bool in_shell);

/* links.c */
void decide_for_link(RehearsalState *state, const CompilerCall *call);
