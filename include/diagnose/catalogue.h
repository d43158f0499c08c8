/* The catalogue of faults, read from the embedded diagnose/rules/ files. Each entry starts with a line
 * "- id: NAME", from which the build makes the FindingId enum: cudadevrt-missing is FINDING_CUDADEVRT_MISSING.
 * It is read on first use and lives as long as the program. */
#pragma once

#include "base/yaml.h"
#include "diagnose/layer.h"
#include "finding_ids.h"

typedef struct {
    FindingId id;
    const char *name;        /* the id as users see it */
    const char *title;       /* one line: the summary when nothing more exact is known */
    const char *explanation; /* how it shows and why */
    const char *remedy;      /* what to do, when nothing more exact is known */
    StrList folds_under;     /* names of the causes that can produce this fault's messages too */
    Layer layer;             /* where it strikes; LAYER_NONE when that depends on who reports it */
    Layer usual_layer;       /* that of its file, for a message that shows no layer */
    bool is_broad;           /* it names a kind of failure, and any rule that names a cause says more */
    const Node *signatures;  /* how it shows in a log, as diagnose/log/signatures.h reads it; or NULL */
    /* Its detector sees every case, so a canary's output that only looks like this fault has another cause. */
    bool settled_by_facts;
    bool is_header_clash;     /* nvcc's front end rejects a header of the host compiler or of the C library */
    bool depends_on_compiler; /* the choice of host compiler alone can bring it about */
    StrList shown_by;         /* canaries that must pass without its fix before that counts as needless */
} Rule;

const Rule *catalogue_rule(FindingId id);
/* NULL for an unknown name. */
const Rule *catalogue_find(const char *name);
bool catalogue_folds_under(FindingId consequence, FindingId cause);
