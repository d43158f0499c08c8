/* Releases of other projects that have a known build fault, from the embedded rules in project/upstream/. */
#pragma once

#include "base/yaml.h"
#include "project/source.h"

typedef struct {
    const SourceRelease *release;
    const Node *rule;
} UpstreamFault;
typedef VEC(UpstreamFault) UpstreamFaults;

/* The known faults of the tree's release. Reads no file. */
UpstreamFaults upstream_faults(Arena *arena, const SourceFacts *source);
/* Fills in `source->mended`, by looking for each fault's patch in the tree. */
void upstream_find_mended(Arena *arena, SourceFacts *source);
